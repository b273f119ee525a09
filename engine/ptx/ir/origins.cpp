#include "engine/ptx/ir/origins.h"

#include "engine/ptx/ir/instruction.h"
#include "engine/ptx/passes/kernel_copy.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

// The value owes nothing to any variable's address.
const QByteArray unrelated = "-";
// It may owe something to one, but does not simply point into it.
const QByteArray tangled = "?";

QByteArray eitherOf(const QByteArray& one, const QByteArray& other) {
    return one == other ? one : tangled;
}

QByteArray sumOf(const QByteArray& one, const QByteArray& other) {
    if (one == unrelated)
        return other;
    return other == unrelated ? one : tangled;
}

// In a debug build, these are functions.
bool isAddressConversion(const QByteArray& function) {
    return function.contains("__cvta_generic_to_") || function.contains("__cvta_shared_to_generic");
}

// The compiler uses this name in many small scopes.
bool isScratch(const QByteArray& name) {
    return name == "%tmp";
}

} // namespace

Origins::Origins(const Module& module, const Function& function) {
    for (const Variable& variable : module.variables)
        if (!isNeverWritten(variable))
            declare(variable.declaration.first(variable.declaration.size() - variable.initializer().size()));
    QList<Statement> instructions;
    QByteArray argument;
    bool convertsAddress = false;
    for (const Statement& statement : function.body) {
        if (statement.kind == Statement::Kind::Directive)
            declare(statement.text);
        // Inline assembly may give a register the name of a variable.
        if (statement.text.startsWith(".reg"))
            for (const QByteArrayView name : namesIn(statement.text))
                extents_.remove(name.toByteArray());
        if (statement.kind != Statement::Kind::Instruction || statement.isInserted)
            continue;
        instructions << statement;
        if (statement.is(Opcode::St, Space::Parameter))
            argument = operandsOf(statement).value(1);
        else if (convertsAddress && statement.is(Opcode::Ld, Space::Parameter))
            instructions.last().text = "mov.b64 " + operandsOf(statement).first() + ", " + argument;
        convertsAddress = isAddressConversion(calleeOf(statement));
        for (const QByteArray& result : resultsOf(statement))
            assigned_ << result;
    }
    for (bool hasChanged = !extents_.isEmpty(); hasChanged;) {
        hasChanged = false;
        for (const Statement& instruction : std::as_const(instructions))
            hasChanged |= follow(instruction);
    }
}

void Origins::declare(const QByteArray& declaration) {
    static const QRegularExpression form(
        R"(\.(shared|local|global|const)\s+(?:\.attribute\S+\s+)?(?:\.align\s+\d+\s+)?)"
        R"(\.[busf](\d+)\s+([\w$]+)\s*(?:\[(\d*)\])?\s*=?$)");
    static const QHash<QString, Space> spaces{
        {"shared", Space::Shared}, {"local", Space::Local}, {"global", Space::Global}, {"const", Space::Constant}};
    const QRegularExpressionMatch match = form.match(QString::fromLatin1(declaration));
    if (!match.hasMatch())
        return;
    const qint64 count = match.hasCaptured(4) ? match.captured(4).toLongLong() : 1;
    const Extent extent{match.captured(3).toLatin1(), spaces[match.captured(1)], count * match.captured(2).toInt() / 8};
    // Another file defines such an array, and only that knows its length.
    if (extent.size > 0 || !extent.isOfModule())
        extents_[extent.symbol] = extent;
}

const Extent* Origins::of(const QByteArray& registerOrSymbol) const {
    const auto found =
        extents_.find(isScratch(registerOrSymbol) ? tangled : origins_.value(registerOrSymbol, registerOrSymbol));
    return found == extents_.end() ? nullptr : &*found;
}

std::optional<QByteArray> Origins::originOfOperand(const QByteArray& operand) const {
    QByteArray sum = unrelated;
    for (const QByteArray& name : registersIn(operand)) {
        if (assigned_.contains(name) && !origins_.contains(name))
            return std::nullopt;
        sum = sumOf(sum, extents_.contains(name) ? name : origins_.value(name, unrelated));
    }
    return sum;
}

std::optional<QByteArray> Origins::originOfResult(const Statement& instruction) const {
    const Opcode opcode = instruction.mnemonic().opcode;
    // What is read from an address, or decided about one, is none.
    if (opcode == Opcode::Ld || opcode == Opcode::Atom || opcode == Opcode::Setp || opcode == Opcode::Call)
        return unrelated;
    QByteArrayList inputs;
    for (const QByteArray& operand : operandsOf(instruction).mid(1)) {
        const std::optional<QByteArray> origin = originOfOperand(operand);
        if (!origin)
            return std::nullopt;
        inputs << *origin;
    }
    const qsizetype related = inputs.size() - inputs.count(unrelated);
    if (related == 0)
        return unrelated;
    if (opcode == Opcode::Selp)
        return eitherOf(inputs.value(0), inputs.value(1));
    if (related > 1 || instruction.operands().contains('{'))
        return tangled;
    if (opcode == Opcode::Mov || opcode == Opcode::Cvt || opcode == Opcode::Cvta || opcode == Opcode::Add)
        return sumOf(inputs[0], inputs.value(1, unrelated));
    const qsizetype addend = opcode == Opcode::Sub || opcode == Opcode::Mapa ? 0 : opcode == Opcode::Mad ? 2 : -1;
    return inputs.value(addend, unrelated) == unrelated ? tangled : inputs[addend];
}

bool Origins::follow(const Statement& instruction) {
    const std::optional<QByteArray> origin = originOfResult(instruction);
    bool hasChanged = false;
    for (const QByteArray& result : resultsOf(instruction)) {
        if (isScratch(result)) {
            origins_[result] = origin.value_or(tangled);
        } else if (origin) {
            const QByteArray known = origins_.value(result);
            origins_[result] = known.isEmpty() ? *origin : eitherOf(known, *origin);
            hasChanged |= origins_[result] != known;
        }
    }
    return hasChanged;
}

} // namespace warplight::ptx
