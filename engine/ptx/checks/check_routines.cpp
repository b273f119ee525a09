#include "engine/ptx/checks/check_writer.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

const QByteArray routinePrefix = "warplight_";

// Each stands after those that it calls.
const QList<Function>& routines() {
    static const QList<Function> functions = [] {
        const QByteArray text = contentsOf(":/checks/routines.ptx");
        return text.isEmpty() ? QList<Function>() : Module::parse(text).functions;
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

QByteArray argumentRegister(qsizetype index) {
    return "%wl_argument" + QByteArray::number(index);
}

// A parameter may be read as a narrower type than it has.
QByteArray pastedRead(const Function& routine, const Statement& load, qsizetype index) {
    const QByteArray bits = QByteArray::number(load.mnemonic().type().bits);
    const QByteArray given = typeOfParameter(routine, routine.parameters()[index]).sliced(2);
    const QByteArray operation = bits == given ? "mov.b" + bits : "cvt.u" + bits + ".u" + given;
    return operation + ' ' + operandsOf(load).first() + ", " + argumentRegister(index);
}

QByteArray bodyToPaste(const Function& routine) {
    const QByteArrayList parameters = routine.parameters();
    QByteArray code;
    for (Statement statement : routine.body) {
        const qsizetype parameter =
            statement.is(Opcode::Ld, Space::Parameter) ? parameters.indexOf(inputsOf(statement).value(0)) : -1;
        if (parameter >= 0)
            statement.text = pastedRead(routine, statement, parameter);
        else if (statement.is(Opcode::St, Space::Parameter) && statement.text.contains("func_retval0"))
            statement.text =
                "mov" + typeOfParameter(routine, "func_retval0") + " %wl_result, " + operandsOf(statement)[1];
        else if (statement.is(Opcode::Ret))
            statement.text = "bra $L__returned";
        statement.printTo(code);
    }
    // Labels are local to their scope, but must not hide those of the function around it.
    return (code + "$L__returned:\n").replace("$L__", "$wl_");
}

} // namespace

void requireRoutines() {
    routineNamed("report");
}

QByteArray routineCall(const QByteArray& name, const QByteArrayList& arguments, const QByteArray& result) {
    const Function& routine = routineNamed(name);
    const QByteArrayList parameters = routine.parameters();
    QByteArray code = "{\n";
    QByteArrayList passed;
    for (qsizetype index = 0; index < parameters.size(); ++index) {
        const QByteArray type = typeOfParameter(routine, parameters[index]);
        passed << "wl_parameter" + QByteArray::number(index);
        code += ".param " + type + ' ' + passed.last() + ";\n";
        code += "st.param" + type + " [" + passed.last() + "], " + arguments.value(index, "0") + ";\n";
    }
    const QByteArray type = typeOfParameter(routine, "func_retval0");
    code += ".param " + type + " wl_returned;\n";
    code += "call (wl_returned), " + routine.name + ", (" + passed.join(", ") + ");\n";
    return code + "ld.param" + type + ' ' + result + ", [wl_returned];\n}\n";
}

QByteArray pastedRoutine(const QByteArray& name, const QByteArrayList& arguments, const QByteArray& result) {
    static thread_local QHash<QByteArray, QByteArray> bodies;
    const Function& routine = routineNamed(name);
    if (!bodies.contains(name))
        bodies[name] = bodyToPaste(routine);
    const QByteArrayList parameters = routine.parameters();
    const QByteArray resultType = typeOfParameter(routine, "func_retval0");
    // The arguments are taken outside the body's scope, whose registers have the same names as the kernel's.
    QByteArray code = "{\n.reg " + resultType + " %wl_result;\n";
    for (qsizetype index = 0; index < parameters.size(); ++index) {
        const QByteArray type = typeOfParameter(routine, parameters[index]);
        code += ".reg " + type + ' ' + argumentRegister(index) + ";\n";
        code += "mov" + type + ' ' + argumentRegister(index) + ", " + arguments.value(index, "0") + ";\n";
    }
    return code + "{\n" + bodies[name] + "}\nmov" + resultType + ' ' + result + ", %wl_result;\n}\n";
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
        if (!routine->isDefined || !called.contains(routine->name))
            continue;
        noteCalls(*routine);
        Function own = *routine;
        own.header.replace(".visible ", "");
        own.linkage = Linkage::Local;
        unit.functions.prepend(own);
    }
}

void fillInConstants(Module& unit, const InsertedChecks& inserted, const QByteArray& architecture) {
    // From sm_90 on, the driver's part of shared memory comes first.
    constexpr int firstToReserve = 90;
    constexpr int reservedBytes = 1024;
    const QByteArray prefix = "%wl_constant_";
    const bool reserves = std::atoi(architecture.mid(strlen("sm_"))) >= firstToReserve;
    const QHash<QByteArray, int> numbers{{"traits", inserted.traits},
                                         {"granule_shift", inserted.needs.globalRaces.granuleShift},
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
