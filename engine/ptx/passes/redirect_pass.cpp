// A copy has no variables of its own. It takes the address of each of the original's from a table, and reads
// __constant__ ones as the global memory that they lie in. So nothing is copied before a launch, and a write by the
// host, a graph's node or another kernel is seen at once.
// The table and the debug information hold placeholders, which are replaced in the finished machine code.
#include "engine/api/text.h"
#include "engine/protocol/checks.h"
#include "engine/ptx/passes/kernel_copy.h"

#include <QtEndian>

namespace warplight::ptx {
namespace {

constexpr const char* tableName = "warplight_addresses";
// No address, and unlikely to be any other number in a module. The variable's index is added to it.
constexpr quint64 firstPlaceholder = 0x57a7c0de00000000;

QByteArray placeholderText(qsizetype index) {
    return "0x" + QByteArray::number(firstPlaceholder + quint64(index), 16);
}

// In a debug section, ptxas keeps only the lower half of a 64-bit number.
QByteArray halvesOf(quint64 number) {
    return QByteArray::number(quint32(number)) + ", " + QByteArray::number(number >> 32) + ' ';
}

bool isInGpuMemory(const Variable& variable) {
    return variable.space != Variable::Space::Other;
}

void readConstantsAsGlobal(Statement& statement) {
    const QByteArrayView opcode = statement.opcode();
    if (statement.mnemonic().space() != Space::Constant || statement.text.contains(agent::boundsSymbol))
        return;
    const qsizetype space = opcode.indexOf(".const");
    if (!statement.is(Opcode::Ld) && !statement.is(Opcode::Cvta))
        throw Failure(Tr::tr("The kernel uses constant memory in a way that a copy cannot follow (%1).")
                          .arg(QString::fromLatin1(opcode)));
    statement.text.replace(opcode.data() - statement.text.constData() + space, qsizetype(strlen(".const")), ".global");
}

class UnitRedirection {
public:
    UnitRedirection(Module& module, const QByteArrayList& names) : module_(module) {
        for (const Variable& variable : std::as_const(module.variables))
            if (isInGpuMemory(variable))
                slots_[variable.name] = -1;
        for (qsizetype slot = 0; slot < names.size(); ++slot)
            if (slots_.contains(names[slot]))
                slots_[names[slot]] = slot;
        tableSize_ = names.size();
    }

    void apply() {
        for (Function& function : module_.functions)
            redirectIn(function);
        replaceDeclarations();
        for (Entry& entry : module_.dwarf)
            redirectIn(entry);
    }

private:
    void redirectIn(Function& function) {
        QList<Statement> body;
        // Inline assembly may give a register the name of a variable.
        QList<QSet<QByteArray>> hidden{{}};
        for (const Statement& statement : std::as_const(function.body)) {
            if (statement.kind == Statement::Kind::Open)
                hidden << hidden.last();
            if (statement.kind == Statement::Kind::Close && hidden.size() > 1)
                hidden.removeLast();
            if (statement.kind == Statement::Kind::Directive)
                for (const QByteArrayView name : namesIn(statement.text))
                    if (slots_.contains(name.toByteArray()))
                        hidden.last() << name.toByteArray();
            if (statement.kind == Statement::Kind::Instruction)
                body << redirected(statement, hidden.last());
            else
                body << statement;
        }
        function.body = body;
    }

    QList<Statement> redirected(Statement instruction, const QSet<QByteArray>& hidden) {
        readConstantsAsGlobal(instruction);
        for (const QByteArrayView view : namesIn(instruction.operands())) {
            const QByteArray name = view.toByteArray();
            if (!slots_.contains(name) || hidden.contains(name))
                continue;
            if (slots_[name] < 0) {
                ownVariables_ << name;
                continue;
            }
            QByteArray changed = instruction.text;
            changed.replace(view.data() - instruction.text.constData(), view.size(), "%wl_variable");
            const QByteArray entry = tableName + ('+' + QByteArray::number(slots_[name] * addressSize));
            QList<Statement> statements = parseStatements("{\n.reg .b64 %wl_variable;\nld.global.u64 %wl_variable, [" +
                                                          entry + "];\n" + changed + ";\n}");
            for (Statement& statement : statements)
                statement.position = instruction.position;
            return statements;
        }
        return {instruction};
    }

    void replaceDeclarations() {
        QList<Variable> variables;
        for (Variable variable : std::as_const(module_.variables)) {
            if (isInGpuMemory(variable) && !ownVariables_.contains(variable.name))
                continue;
            if (isInGpuMemory(variable) && !isNeverWritten(variable))
                throw Failure(warplight::Tr::tr("The driver does not say where the module's variable %1 is.")
                                  .arg(QString::fromUtf8(variable.name)));
            if (variable.space == Variable::Space::Constant)
                variable.declaration.replace(".const ", ".global ");
            variables << variable;
        }
        QByteArrayList placeholders;
        for (qsizetype slot = 0; slot < tableSize_; ++slot)
            placeholders << placeholderText(slot);
        if (tableSize_ > 0)
            variables << Variable{tableName, QByteArray(".global .align 8 .u64 ") + tableName + '[' +
                                                 QByteArray::number(tableSize_) + "] = {" + placeholders.join(", ") +
                                                 '}'};
        module_.variables = variables;
    }

    void redirectIn(Entry& entry) const {
        const QByteArray name = entry.data(Attribute::Location).symbol();
        if (!slots_.contains(name))
            return;
        if (slots_[name] < 0 && !ownVariables_.contains(name))
            return entry.remove(Attribute::Location);
        for (AttributeValue& value : entry.values) {
            if (value.attribute == Attribute::AddressClass)
                value.number = quint64(AddressClass::Global);
            if (value.attribute != Attribute::Location || slots_[name] < 0)
                continue;
            // An offset must not become part of the placeholder.
            if (value.data.mentions[0].offset != 0) {
                value.data = {};
                continue;
            }
            value.data.mentions[0].symbol = halvesOf(firstPlaceholder + quint64(slots_[name]));
            value.data.mentions[0].isInHalves = true;
        }
    }

    Module& module_;
    QHash<QByteArray, qsizetype> slots_; // For each of the unit's variables: its place in the table, or -1.
    QSet<QByteArray> ownVariables_;
    qsizetype tableSize_ = 0;
};

} // namespace

void redirectVariables(KernelCopy& copy, const QByteArrayList& names) {
    for (Module& unit : copy.program.units)
        UnitRedirection(unit, names).apply();
}

void fillInAddresses(QByteArray& code, const QList<quint64>& addresses) {
    if (!code.startsWith("\177ELF")) {
        for (qsizetype slot = 0; slot < addresses.size(); ++slot) {
            code.replace(placeholderText(slot), hexAddress(addresses[slot]).toLatin1());
            code.replace(' ' + halvesOf(firstPlaceholder + quint64(slot)), ' ' + halvesOf(addresses[slot]));
        }
        return;
    }
    const auto upperHalf = quint32(firstPlaceholder >> 32);
    const QByteArrayView mark(reinterpret_cast<const char*>(&upperHalf), sizeof upperHalf);
    for (qsizetype at = code.indexOf(mark, mark.size()); at >= 0; at = code.indexOf(mark, at + 1)) {
        char* number = code.data() + at - mark.size();
        const quint64 slot = qFromUnaligned<quint64>(number) - firstPlaceholder;
        if (slot < quint64(addresses.size()))
            qToUnaligned(addresses[qsizetype(slot)], number);
    }
}

} // namespace warplight::ptx
