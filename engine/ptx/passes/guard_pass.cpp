#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/passes/flow.h"
#include "engine/ptx/passes/probe_code.h"

namespace warplight::ptx {
namespace {

// A copy that is told how much to read may be given any address with a size of 0.
bool canBeGuarded(const Access& access) {
    return access.kind == Access::Kind::Scalar && access.sizeOperand.isEmpty() && hasGenericAddress(access);
}

bool alwaysFails(const Statement& statement) {
    return statement.is(Opcode::Trap) || calleeOf(statement) == "__assertfail";
}

// Without an access, the instruction fails whenever it runs.
QByteArray guardCode(const DebugInfo& info, const Statement& instruction, const std::optional<Access>& access,
                     bool traps, bool usesClusters) {
    const QByteArray side = access && access->touch == agent::Touch::Read ? "r" : "w";
    Emitter out("wlg" + QByteArray::number(instruction.position) + side);
    const QByteArray done = out.newLabel();
    const QByteArray ends = out.newLabel();
    const Value answer{Scalar::U32, out.newRegister("b32")};
    out.leaveUnlessGuardHolds(instruction.guard(), done);
    if (access) {
        const QByteArrayList arguments{genericAddressOf(out, *access).value().name,
                                       QByteArray::number(access->alignment), literal(usesClusters)};
        out.add(routineCall("would_fault", arguments, answer.name));
        out.leaveUnless(answer, done);
    }
    out.add(routineCall("note_failure", {}, answer.name));
    if (traps) {
        leaveUnlessFiltered(out, {.block = Dim3{}, .thread = Dim3{}}, agent::writerSlot, ends);
        out.add(trapRoutine(agent::writerSlot, out.newLabel(), ends));
    }
    out.add(ends + ":");
    // The debugger can show a pointer only while some use of it is still to come. This one never runs.
    const Value isOver = out.instruction("activemask", Scalar::U32, {}, "b32");
    out.add('@' + out.test(isOver) + " exit;");
    for (const QByteArray& name : traps ? info.wideRegistersAt(instruction.position) : QByteArrayList())
        out.add("st.volatile.global.b64 " + controlField(0) + ", " + name + ';');
    out.add(done + ":");
    return out.scope();
}

} // namespace

void addGuard(KernelCopy& copy, bool traps) {
    requireRoutines();
    const bool usesClusters = traitsOf(copy).hasClusterMemory;
    for (const FunctionId id : copy.functionsInOrder()) {
        const QList<Statement>& body = copy.survey.functionOf(id).body;
        for (qsizetype index = 0; index < body.size(); ++index) {
            const Statement& statement = body[index];
            const DebugInfo& info = copy.survey.debugInfoAt({id});
            if (alwaysFails(statement))
                copy.insert({id, body[startOfCall(body, index)].position},
                            guardCode(info, statement, std::nullopt, traps, usesClusters));
            for (const Access& access : accessesOf(statement))
                if (canBeGuarded(access))
                    copy.insert({id, statement.position}, guardCode(info, statement, access, traps, usesClusters));
        }
    }
}

void finishFlow(KernelCopy& copy, int mostThreadsInBlock) {
    for (Module& unit : copy.program.units) {
        addCalledRoutines(unit);
        allowRoutines(unit);
    }
    limitRegisters(copy, mostThreadsInBlock);
}

} // namespace warplight::ptx
