#include "engine/ptx/debug_info/line_values.h"

#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/ptx/ir/instruction.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

std::optional<Scalar> scalarNamed(const QByteArray& type) {
    static const QHash<QByteArray, Scalar> scalars{{"f32", Scalar::F32}, {"f64", Scalar::F64}, {"s32", Scalar::S32},
                                                   {"u32", Scalar::U32}, {"s64", Scalar::S64}, {"u64", Scalar::U64}};
    return scalars.contains(type) ? std::optional(scalars[type]) : std::nullopt;
}

std::optional<Scalar> scalarOfResult(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    if (instruction.is(Opcode::Setp) || instruction.is(Opcode::Test) || mnemonic.hasModifier("wide"))
        return std::nullopt;
    return scalarNamed(mnemonic.types.value(0).name);
}

// Triton loads and stores mere bits, so the arithmetic that makes or takes them has to tell what they are.
std::optional<Scalar> scalarOfRegister(const Function& function, const QByteArray& name) {
    for (const Statement& statement : function.body) {
        if (statement.kind != Statement::Kind::Instruction || statement.is(Opcode::Mov) ||
            !statement.text.contains(name))
            continue;
        const bool isData =
            !statement.is(Opcode::Ld) && !statement.is(Opcode::St) && inputsOf(statement).contains(name);
        const std::optional<Scalar> scalar = resultsOf(statement).contains(name) ? scalarOfResult(statement)
                                             : isData ? scalarNamed(statement.mnemonic().type().name)
                                                      : std::nullopt;
        if (scalar)
            return scalar;
    }
    return std::nullopt;
}

std::optional<Value> valueIn(const Function& function, const Statement& instruction, const QString& kind) {
    if (kind == "$result") {
        const QByteArray name = resultsOf(instruction).value(0);
        const std::optional<Scalar> scalar = name.startsWith('%') ? scalarOfRegister(function, name) : std::nullopt;
        return scalar && isFloat(*scalar) ? std::optional(Value{*scalar, name}) : std::nullopt;
    }
    if (!instruction.is(kind == "$loaded" ? Opcode::Ld : Opcode::St, Space::Global))
        return std::nullopt;
    const QByteArray name = registersIn(operandsOf(instruction).value(kind == "$loaded" ? 0 : 1)).value(0);
    const QByteArray type = instruction.mnemonic().type().name;
    if (name.isEmpty() || (!type.endsWith("32") && !type.endsWith("64")))
        throw Failure(
            Tr::tr("Only a value of 32 or 64 bits that is not a constant can be recorded in optimised code."));
    const Scalar bits = type.endsWith("32") ? Scalar::U32 : Scalar::U64;
    return Value{scalarOfRegister(function, name).value_or(scalarNamed(type).value_or(bits)), name};
}

bool callsInto(const QString& library, const QString& file, int line) {
    static const QRegularExpression call(R"((\w+)\s*\()");
    const QString definitions = QString::fromUtf8(contentsOf(library));
    for (const QRegularExpressionMatch& match : call.globalMatch(lineOfFile(file, line)))
        if (definitions.contains("def " + match.captured(1) + '('))
            return true;
    return false;
}

// Triton gives the code of tl.sum and the like to its own file, and does not say which line has called it. Such code
// between the user's lines `before` and `after` ends with that of the last line there that calls into that file.
bool endsWithCallOf(int line, const QString& file, int before, int after, const QString& library) {
    if (before > line || after <= line || !callsInto(library, file, line))
        return false;
    for (int later = line + 1; later <= after; ++later)
        if (callsInto(library, file, later))
            throw Failure(Tr::tr("The code of lines %1 and %2 cannot be told apart.").arg(line).arg(later));
    return true;
}

std::optional<LineValue> lineValueIn(const Survey& survey, FunctionId id, const RecordingPlan& plan,
                                     const QString& kind) {
    const Function& function = survey.functionOf(id);
    const QSet<int> files = survey.program().units[id.unit].filesNamed(plan.file);
    std::optional<LineValue> found;
    std::optional<LineValue> inLibrary;
    QString library;
    SourcePoint here;
    int usersLine = 0;
    for (const Statement& statement : function.body) {
        if (statement.kind == Statement::Kind::Location && statement.source.line > 0) {
            here = statement.source;
            if (!files.contains(here.file))
                continue;
            if (inLibrary &&
                endsWithCallOf(plan.line, survey.pathOf(id.unit, here.file), usersLine, here.line, library))
                found = inLibrary;
            inLibrary.reset();
            usersLine = here.line;
        }
        const bool isInLibrary = here.line > 0 && !files.contains(here.file) && kind == "$result";
        const bool isOnLine = here.line == plan.line && files.contains(here.file) && (!found || kind == "$result");
        if (statement.kind != Statement::Kind::Instruction || (!isInLibrary && !isOnLine))
            continue;
        const std::optional<Value> value = valueIn(function, statement, kind);
        if (!value)
            continue;
        const LineValue candidate{
            {id, statement.position + int(kind != "$stored")}, *value, statement.guard().toByteArray()};
        if (isOnLine) {
            found = candidate;
        } else {
            inLibrary = candidate;
            library = survey.pathOf(id.unit, here.file);
        }
    }
    return found;
}

} // namespace

LineValue lineValueOf(const KernelCopy& copy, const RecordingPlan& plan) {
    const QString kind = plan.expression.trimmed();
    if (!QStringList{"$loaded", "$stored", "$result"}.contains(kind))
        throw Failure(
            Tr::tr("This kernel is optimised, so its variables have no names. Record $loaded or $stored for the "
                   "line's first access to global memory, or $result for the last float that it computes."));
    for (const FunctionId id : copy.functionsInOrder())
        if (const std::optional<LineValue> found = lineValueIn(copy.survey, id, plan, kind))
            return *found;
    throw Failure(
        Tr::tr("The optimised code of %1 has no such value.").arg(Place{{}, plan.file, plan.line}.toString()));
}

} // namespace warplight::ptx
