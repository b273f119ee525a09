// The time that ptxas takes depends above all on the length of its text, and hardly on the level of optimisation. So a
// call is one line with its arguments in it, and pasted routines share one set of registers.
#include "engine/ptx/checks/check_writer.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/ptx/ir/instruction.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace warplight::ptx {
namespace {

const QByteArray routinePrefix = "warplight_";

QByteArray callOf(const QByteArray& function, const QByteArrayList& arguments, const QByteArray& result) {
    return "call (" + result + "), " + function + ", (" + arguments.join(", ") + ')';
}

// The statements within the scope of one call. An argument may be computed there too.
QList<Statement> shortCallOf(const QList<Statement>& scope) {
    QList<Statement> before;
    QList<Statement> after;
    QByteArrayList arguments;
    QByteArray callee;
    QByteArray result;
    for (const Statement& statement : scope) {
        if (statement.is(Opcode::Call))
            callee = calleeOf(statement);
        else if (statement.is(Opcode::St, Space::Parameter))
            arguments << operandsOf(statement).last();
        else if (statement.is(Opcode::Ld, Space::Parameter) && !callee.isEmpty())
            result = operandsOf(statement).first();
        else if (statement.kind != Statement::Kind::Directive)
            (callee.isEmpty() ? before : after) << statement;
    }
    before << Statement{Statement::Kind::Instruction, callOf(callee, arguments, result)};
    return before + after;
}

// nvcc passes each argument and the result through a variable, in a scope around the call.
QList<Statement> withShortCalls(const QList<Statement>& body) {
    QList<Statement> shortened;
    qsizetype open = 0;
    bool hasCall = false;
    for (const Statement& statement : body) {
        if (statement.kind == Statement::Kind::Close && hasCall) {
            const QList<Statement> call = shortCallOf(shortened.sliced(open + 1));
            shortened.resize(open);
            shortened << call;
            hasCall = false;
            continue;
        }
        if (statement.kind == Statement::Kind::Open)
            open = shortened.size();
        hasCall |= statement.is(Opcode::Call);
        shortened << statement;
    }
    return shortened;
}

// Each stands after those that it calls.
const QList<Function>& routines() {
    static const QList<Function> functions = [] {
        const QByteArray text = contentsOf(":/checks/routines.ptx");
        QList<Function> parsed = text.isEmpty() ? QList<Function>() : Module::parse(text).functions;
        for (Function& routine : parsed)
            routine.body = withShortCalls(routine.body);
        return parsed;
    }();
    return functions;
}

const Function& routineNamed(const QByteArray& name) {
    const auto found = std::ranges::find(routines(), routinePrefix + name, &Function::name);
    if (found == routines().end())
        throw Failure(Tr::tr("This Warplight was built without nvcc, and so has no checks."));
    return *found;
}

// ".b32" or ".b64", for one of its parameters or its result.
QByteArray typeOfParameter(const Function& routine, const QByteArray& parameter) {
    const QByteArray before = routine.header.left(routine.header.indexOf(parameter)).trimmed();
    return before.mid(before.lastIndexOf('.'));
}

// A routine's body, with names that cannot hide those of the function around it.
struct Template {
    QList<Statement> body;
    QHash<qsizetype, qsizetype> readsOfParameters; // By the statement, whose text lacks its last operand.
    QSet<qsizetype> resultsAt;                     // Their text is only the value.
    QByteArray resultType;
    QMap<QByteArray, int> registers; // How many of each declaration, such as ".reg .b32 %wl_r".
    bool needsScope = false;
};

// A parameter may be read as a narrower type than it has.
QByteArray readOfParameter(const Function& routine, const Statement& load, qsizetype parameter) {
    const QByteArray bits = QByteArray::number(load.mnemonic().type().bits);
    const QByteArray given = typeOfParameter(routine, routine.parameters()[parameter]).sliced(2);
    const QByteArray operation = bits == given ? "mov.b" + bits : "cvt.u" + bits + ".u" + given;
    return operation + ' ' + operandsOf(load).first() + ", ";
}

Template templateOf(const Function& routine) {
    static const QRegularExpression ownRegister(R"(%((?:p|rs|r|rd|f|fd)[\d<]))");
    static const QRegularExpression declaration(R"(^(\.reg[^<]*)<(\d+)>$)");
    const QByteArrayList parameters = routine.parameters();
    const QByteArray end = "$wl_returned";
    Template result{.resultType = typeOfParameter(routine, "func_retval0")};
    for (Statement statement : routine.body) {
        statement.text =
            QString::fromLatin1(statement.text).replace(ownRegister, "%wl_\\1").toLatin1().replace("$L__", "$wl_");
        if (const QRegularExpressionMatch match = declaration.match(QString::fromLatin1(statement.text));
            match.hasMatch()) {
            result.registers[match.captured(1).toLatin1()] = match.captured(2).toInt();
            continue;
        }
        const qsizetype parameter =
            statement.is(Opcode::Ld, Space::Parameter) ? parameters.indexOf(inputsOf(statement).value(0)) : -1;
        if (parameter >= 0) {
            result.readsOfParameters[result.body.size()] = parameter;
            statement.text = readOfParameter(routine, statement, parameter);
        } else if (statement.is(Opcode::St, Space::Parameter)) {
            result.resultsAt << result.body.size();
            statement.text = operandsOf(statement).last();
        } else if (statement.is(Opcode::Ret)) {
            statement.text = "bra " + end;
        }
        result.body << statement;
    }
    if (result.body.last().text == "bra " + end)
        result.body.removeLast();
    if (std::ranges::count(result.body, "bra " + end, &Statement::text) > 0)
        result.body << Statement{Statement::Kind::Label, end};
    // Labels are local to their scope.
    result.needsScope = std::ranges::count(result.body, Statement::Kind::Label, &Statement::kind) > 0;
    return result;
}

} // namespace

void requireRoutines() {
    routineNamed("report");
}

QByteArray routineCall(const QByteArray& name, QByteArrayList arguments, const QByteArray& result) {
    static thread_local QHash<QByteArray, qsizetype> counts;
    if (!counts.contains(name))
        counts[name] = routineNamed(name).parameters().size();
    arguments.resize(counts[name], "0");
    return callOf(routinePrefix + name, arguments, result) + ";\n";
}

void RoutinePaster::paste(const Statement& call, QList<Statement>& body) {
    static thread_local QHash<QByteArray, Template> templates;
    const QByteArrayList operands = operandsOf(call);
    const auto withoutBrackets = [](const QByteArray& list) { return list.sliced(1, list.size() - 2); };
    if (!templates.contains(operands[1]))
        templates[operands[1]] = templateOf(routineNamed(operands[1].sliced(routinePrefix.size())));
    const Template& routine = templates[operands[1]];
    const QByteArrayList arguments = withoutBrackets(operands[2]).split(',');
    for (const auto& [declaration, count] : routine.registers.asKeyValueRange())
        registers_[declaration] = std::max(registers_.value(declaration), count);
    const auto add = [&](Statement::Kind kind, const QByteArray& text) {
        body << Statement{.kind = kind, .text = text, .position = call.position, .isInserted = true};
    };
    if (routine.needsScope)
        add(Statement::Kind::Open, {});
    for (qsizetype index = 0; index < routine.body.size(); ++index) {
        const Statement& statement = routine.body[index];
        if (routine.readsOfParameters.contains(index))
            add(statement.kind, statement.text + arguments[routine.readsOfParameters[index]].trimmed());
        else if (routine.resultsAt.contains(index))
            add(statement.kind,
                "mov" + routine.resultType + ' ' + withoutBrackets(operands[0]) + ", " + statement.text);
        else
            add(statement.kind, statement.text);
    }
    if (routine.needsScope)
        add(Statement::Kind::Close, {});
}

QByteArray RoutinePaster::declarations() const {
    QByteArray code;
    for (const auto& [declaration, count] : registers_.asKeyValueRange())
        code += declaration + '<' + literal(count) + ">;\n";
    return code;
}

void addCalledRoutines(Module& unit) {
    QSet<QByteArray> called;
    const auto noteCalls = [&called](const Function& function) {
        for (const Statement& statement : function.body)
            if (statement.is(Opcode::Call))
                called << calleeOf(statement);
    };
    std::ranges::for_each(std::as_const(unit.functions), noteCalls);
    for (auto routine = routines().crbegin(); routine != routines().crend(); ++routine) {
        const bool isThere = std::ranges::count(unit.functions, routine->name, &Function::name) > 0;
        if (!routine->isDefined || !called.contains(routine->name) || isThere)
            continue;
        noteCalls(*routine);
        Function own = *routine;
        own.header.replace(".visible ", "");
        own.linkage = Linkage::Local;
        unit.functions.prepend(own);
    }
}

// CUDA 12 makes PTX for sm_52 unless it is told otherwise, and that lacks instructions which the routines use.
void allowRoutines(Module& unit) {
    constexpr const char* oldestTarget = "sm_70";
    const QVersionNumber oldestVersion(7, 7);
    const QByteArray target = unit.target();
    for (QByteArray& line : unit.preamble) {
        if (target.size() == strlen("sm_52") && target < oldestTarget)
            line.replace(target, oldestTarget);
        const QByteArrayList words = line.simplified().split(' ');
        if (words.first() == ".version" && QVersionNumber::fromString(words.value(1)) < oldestVersion)
            line = ".version " + oldestVersion.toString().toLatin1();
    }
}

void fillInConstants(Module& unit, const InsertedChecks& inserted, const QByteArray& architecture) {
    // From sm_90 on, the driver's part of shared memory comes first.
    constexpr int firstToReserve = 90;
    constexpr int reservedBytes = 1024;
    const QByteArray prefix = "%wl_constant_";
    const bool reserves = std::atoi(architecture.mid(strlen("sm_"))) >= firstToReserve;
    const QHash<QByteArray, int> numbers{{"traits", inserted.traits},
                                         {"granule_shift", inserted.needs.races.granuleShift},
                                         {"first_shared", reserves ? reservedBytes : 0}};
    const auto valueOf = [&](const QByteArray& name) -> QByteArray {
        if (numbers.contains(name))
            return literal(numbers[name]);
        return inserted.usesClusters ? '%' + name : literal(name == "cluster_ctarank" ? 0 : 1);
    };
    for (Function& function : unit.functions)
        for (Statement& statement : function.body)
            if (const qsizetype start = statement.text.indexOf(prefix); start >= 0)
                statement.text = statement.text.first(start) + valueOf(statement.text.sliced(start + prefix.size()));
}

} // namespace warplight::ptx
