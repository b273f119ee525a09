#include "engine/triton/debug_build.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/ptx/images/cubin.h"
#include "engine/ptx/ir/instruction.h"
#include "engine/triton/debug_entries.h"

namespace warplight::triton {
namespace {

using namespace ptx;
using Kind = Statement::Kind;

constexpr const char* barrier = "barrier.sync 0;\n";
constexpr const char* startLabel = "$wl_func_begin";
constexpr const char* endLabel = "$wl_func_end";
constexpr int slotSize = 8;

// As nvcc spells a path.
QByteArray escaped(const QString& path) {
    QByteArray spelling;
    for (const char letter : path.toUtf8()) {
        const bool isPlain = letter >= ' ' && letter != '"' && letter != '\\';
        spelling +=
            isPlain ? QByteArray(1, letter) : '\\' + QByteArray::number(uchar(letter), 8).rightJustified(3, '0');
    }
    return spelling;
}

class MarkExpander {
public:
    MarkExpander(const Description& description, Module& module)
        : description_(description), module_(module), entries_(description) {}

    void expand(Function& kernel) {
        const qsizetype slotsSize = (description_.variables.size() + 1) * slotSize;
        appendInserted(body_,
                       QByteArray(".local .align 8 .b8 ") + slotsSymbol + '[' + QByteArray::number(slotsSize) +
                           "];\n.reg .b64 %wl_frame, %wl_element, %wl_lease;\n.reg .pred %wl_leads;\n",
                       0);
        const Description::Statement& first = description_.statements.first();
        const Statement opening{.kind = Kind::Location, .source = {numberOfFile(first.file), first.firstLine, 0}};
        body_ << opening << Statement{Kind::Label, startLabel} << opening;
        calls_ << Call{.instance = first.instance, .scope = entries_.openKernel(kernel.name, startLabel)};
        for (const Statement& statement : std::as_const(kernel.body))
            take(statement);
        body_ << Statement{Kind::Label, endLabel};
        returnToDepth(0, endLabel);
        kernel.body = body_;
        module_.dwarf = entries_.dwarf();
    }

private:
    // The kernel, or a function that is inlined into it, with the statement that is open there.
    struct Call {
        QString instance;
        int scope = 0;
        const Description::Statement* statement = nullptr;
        int statementScope = 0;
    };

    void take(Statement statement) {
        const QByteArrayList operands = statement.is(Opcode::Mov) ? operandsOf(statement) : QByteArrayList();
        if (operands.value(0) == "%wl_stores") {
            appendInserted(body_, barrier, 0);
        } else if (operands.value(0) == "%wl_statement") {
            begin(statementNamedBy(operands.value(1)));
        } else if (operands.value(0) == "%wl_resumed_statement") {
            resume(statementNamedBy(operands.value(1)));
        } else if (statement.kind != Kind::Location) {
            statement.isInserted = statement.text.contains("%wl_element") || statement.text.contains(slotsSymbol);
            body_ << statement;
        }
    }

    auto statementNamedBy(const QByteArray& operand) const -> const Description::Statement& {
        const int number = operand.toInt();
        if (number < 0 || number >= description_.statements.size())
            throw Failure(Tr::tr("Its description cannot be read."));
        return description_.statements[number];
    }

    void begin(const Description::Statement& statement) {
        const QByteArray passed = "$wl_passed" + QByteArray::number(body_.size());
        appendInserted(body_, barrier + ("@!%wl_leads bra.uni " + passed + ";\n"), 0);
        const QByteArray label = addLocationOf(statement);
        const auto call = std::ranges::find(calls_, statement.instance, &Call::instance);
        if (call != calls_.end()) {
            returnToDepth(call - calls_.begin() + 1, label);
            closeStatement(label);
        } else {
            const Call caller = calls_.last();
            const SourcePoint site = pointOf(caller.statement ? *caller.statement : description_.statements.first());
            const int parent = caller.statement ? caller.statementScope : caller.scope;
            calls_ << Call{.instance = statement.instance, .scope = entries_.openCall(statement, site, parent, label)};
        }
        calls_.last().statement = &statement;
        calls_.last().statementScope = entries_.openStatement(statement, calls_.last().scope, label);
        // ptxas could drop an instruction that has no effect.
        body_ << parseStatements(QByteArray("st.local.u32 [") + slotsSymbol + "], 0;");
        appendInserted(body_, passed + ":\n" + barrier, 0);
    }

    void resume(const Description::Statement& statement) {
        const auto call = std::ranges::find(calls_, &statement, &Call::statement);
        if (call != calls_.end())
            returnToDepth(call - calls_.begin() + 1, addLocationOf(statement));
    }

    void closeStatement(const QByteArray& label) {
        if (calls_.last().statement)
            entries_.close(calls_.last().statementScope, label);
    }

    void returnToDepth(qsizetype depth, const QByteArray& label) {
        while (calls_.size() > depth) {
            closeStatement(label);
            entries_.close(calls_.takeLast().scope, label);
        }
    }

    // Returns a label at that place.
    QByteArray addLocationOf(const Description::Statement& statement) {
        QByteArray label = "$wl_tmp" + QByteArray::number(body_.size());
        body_ << Statement{Kind::Label, label} << Statement{.kind = Kind::Location, .source = pointOf(statement)};
        return label;
    }

    SourcePoint pointOf(const Description::Statement& statement) {
        return {numberOfFile(statement.file), statement.line, 1};
    }

    int numberOfFile(const QString& file) {
        const int number = module_.files.key(escaped(file), int(module_.files.size()) + 1);
        module_.files[number] = escaped(file);
        return number;
    }

    const Description& description_;
    Module& module_;
    DebugEntries entries_;
    QList<Statement> body_;
    QList<Call> calls_;
};

} // namespace

Program debugBuildOf(const Description& description, const QByteArray& text) {
    Module module = Module::parse(text);
    const QByteArray target = module.target();
    for (QByteArray& line : module.preamble)
        if (line.startsWith(".target"))
            line = ".target " + target + ", debug";
    module.assemblerOptions = debugBuildOptions();
    module.files.clear();
    if (std::ranges::count(module.functions, true, &Function::isKernel) != 1)
        throw Failure(Tr::tr("Its description cannot be read."));
    for (Function& function : module.functions) {
        if (function.isKernel)
            MarkExpander(description, module).expand(function);
        else
            function.body.removeIf([](const Statement& statement) { return statement.kind == Kind::Location; });
    }
    module.number();
    return {{module}, false, target};
}

} // namespace warplight::triton
