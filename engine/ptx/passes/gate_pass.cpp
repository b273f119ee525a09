// engine/protocol/control_block.h tells what gates are for. Whole warps wait and trap, so no gate divides one.
#include "engine/api/text.h"
#include "engine/ptx/ir/ordering.h"
#include "engine/ptx/passes/probe_code.h"
#include "engine/ptx/passes/probes.h"

namespace warplight::ptx {
namespace {

using agent::GateControl;

// Past this, ptxas would take minutes.
constexpr qsizetype mostGates = 2000;

// A breakpoint binds to the first instruction, which a warp that waits must not run again.
constexpr const char* identifyCode = R"(
    .reg .pred %wl_test, %wl_in_block, %wl_in_warp, %wl_is_thread;
    .reg .b32 %wl_scope, %wl_word, %wl_own, %wl_flat, %wl_resumed;
    .reg .b64 %wl_grid, %wl_own_grid;
<again>:
    ld.volatile.global.u32 %wl_scope, <scope>;
    setp.eq.u32 %wl_test, %wl_scope, <Usual>;
    @%wl_test bra <done>;
    ld.volatile.global.u64 %wl_grid, <grid>;
    mov.u64 %wl_own_grid, %gridid;
    setp.ne.u64 %wl_test, %wl_grid, %wl_own_grid;
    @%wl_test bra <done>;
    ld.volatile.global.u32 %wl_word, <x>;
    mov.u32 %wl_own, %ctaid.x;
    setp.eq.u32 %wl_in_block, %wl_word, %wl_own;
    ld.volatile.global.u32 %wl_word, <y>;
    mov.u32 %wl_own, %ctaid.y;
    setp.eq.and.u32 %wl_in_block, %wl_word, %wl_own, %wl_in_block;
    ld.volatile.global.u32 %wl_word, <z>;
    mov.u32 %wl_own, %ctaid.z;
    setp.eq.and.u32 %wl_in_block, %wl_word, %wl_own, %wl_in_block;
    mov.u32 %wl_flat, %tid.z;
    mov.u32 %wl_word, %ntid.y;
    mov.u32 %wl_own, %tid.y;
    mad.lo.u32 %wl_flat, %wl_flat, %wl_word, %wl_own;
    mov.u32 %wl_word, %ntid.x;
    mov.u32 %wl_own, %tid.x;
    mad.lo.u32 %wl_flat, %wl_flat, %wl_word, %wl_own;
    ld.volatile.global.u32 %wl_word, <thread>;
    xor.b32 %wl_word, %wl_word, %wl_flat;
    setp.eq.and.u32 %wl_is_thread, %wl_word, 0, %wl_in_block;
    setp.lt.and.u32 %wl_in_warp, %wl_word, WARP_SZ, %wl_in_block;
)";

constexpr const char* gateCode = R"(
    setp.eq.u32 %wl_test, %wl_scope, <Everything>;
    @%wl_test bra <done>_step;
    setp.eq.and.u32 %wl_test, %wl_scope, <Program>, %wl_in_block;
    @%wl_test bra <done>_step;
    @%wl_in_warp bra <done>;
    ld.volatile.global.u32 %wl_word, <barrier>;
    setp.ne.u32 %wl_test, %wl_word, 0;
    setp.eq.or.u32 %wl_test, %wl_scope, <Block>, %wl_test;
    and.pred %wl_test, %wl_test, %wl_in_block;
    @%wl_test bra <done>;
    nanosleep.u32 10000;
    bra <again>;
<done>_step:
    ld.volatile.global.u32 %wl_word, <deepest>;
    setp.ge.and.u32 %wl_is_thread, %wl_word, <depth>, %wl_is_thread;
    vote.sync.any.pred %wl_test, %wl_is_thread, <together>;
    @!%wl_test bra <done>;
    st.volatile.global.u32 <arrived>, 1;
    membar.sys;
<done>_halt:
    brkpt;
    // As in trap_routine.cpp, this register's name tells the trap from a program's own.
    ld.volatile.global.u32 %wl_resumed, <arrived>;
    setp.ne.u32 %wl_test, %wl_resumed, 0;
    @%wl_test bra <done>_halt;
)";

constexpr const char* announceCode = R"(
{
    .reg .pred %wl_test;
    .reg .b64 %wl_grid, %wl_own_grid;
    ld.volatile.global.u64 %wl_grid, <last>;
    mov.u64 %wl_own_grid, %gridid;
    setp.ne.u64 %wl_test, %wl_grid, %wl_own_grid;
    @%wl_test st.volatile.global.u64 <last>, %wl_own_grid;
}
)";

QByteArray withFields(QByteArray code) {
    const auto fieldAt = [](size_t offset) { return controlField(offsetof(agent::ControlBlock, gate) + offset); };
    using Scope = GateControl::Scope;
    const auto numberOf = [](Scope scope) { return QByteArray::number(uint32_t(scope)); };
    return code.replace("<scope>", fieldAt(offsetof(GateControl, scope)))
        .replace("<thread>", fieldAt(offsetof(GateControl, thread)))
        .replace("<x>", fieldAt(offsetof(GateControl, block)))
        .replace("<y>", fieldAt(offsetof(GateControl, block) + sizeof(uint32_t)))
        .replace("<z>", fieldAt(offsetof(GateControl, block) + 2 * sizeof(uint32_t)))
        .replace("<barrier>", fieldAt(offsetof(GateControl, isAtBarrier)))
        .replace("<arrived>", fieldAt(offsetof(GateControl, hasArrived)))
        .replace("<deepest>", fieldAt(offsetof(GateControl, deepestTrap)))
        .replace("<Program>", numberOf(Scope::Program))
        .replace("<grid>", fieldAt(offsetof(GateControl, grid)))
        .replace("<last>", fieldAt(offsetof(GateControl, lastGrid)))
        .replace("<Usual>", numberOf(Scope::Usual))
        .replace("<Block>", numberOf(Scope::Block))
        .replace("<Everything>", numberOf(Scope::Everything));
}

// Runs the code while a scope is set for this launch. `kind` keeps the labels at one site apart.
QByteArray whileScoped(const KernelCopy& copy, const Site& site, const QByteArray& kind, const QByteArray& code,
                       QByteArrayView guard = {}) {
    Emitter out("wl" + kind + '_' + QByteArray::number(site.position));
    const QByteArray done = out.newLabel();
    const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
    out.leaveUnlessGuardHolds(guard, done);
    out.add(withFields(identifyCode + code)
                .replace("<again>", out.newLabel())
                .replace("<done>", done)
                .replace("<together>", together.name));
    return out.block(done, together, copy.survey.debugInfoAt(site).wideRegistersAt(site.position));
}

// The rest of the block comes up to the barrier. Passing it a second time lets all see that they are to wait again.
void openGatesAround(KernelCopy& copy, const Site& site, const Statement& barrier) {
    copy.insert(site, whileScoped(copy, site, "open", "@%wl_in_warp st.volatile.global.u32 <barrier>, 1;"));
    copy.insertAfter(site, whileScoped(copy, site, "close", "@%wl_in_warp st.volatile.global.u32 <barrier>, 0;"));
    if (isWholeBarrier(barrier) && barrier.guard().isEmpty())
        copy.insertAfter(site, "barrier.sync " + barrierOperandsOf(barrier).number + ";\n");
}

} // namespace

void addGates(KernelCopy& copy, const IsUsersFile& isUsers, bool movesWholeBlocks) {
    QList<StatementStart> starts;
    for (const FunctionId id : copy.functionsInOrder())
        starts << statementsOf(copy.survey, id, isUsers);
    if (starts.size() > mostGates)
        throw Failure(Tr::tr("The kernel has more than %L1 statements of your own code.").arg(mostGates));
    copy.insert({copy.kernel, startOf(copy.survey.functionOf(copy.kernel))}, withFields(announceCode));
    for (const StatementStart& start : std::as_const(starts)) {
        const DebugInfo& info = copy.survey.debugInfoAt(start.site);
        const QByteArray depth = QByteArray::number(info.inlineDepthOf(*info.functionAt(start.site.position)));
        copy.insert(start.site, whileScoped(copy, start.site, "gate", QByteArray(gateCode).replace("<depth>", depth)));
    }
    const QByteArray thaw = "@%wl_is_thread st.volatile.global.u32 <scope>, <Usual>;";
    for (const FunctionId id : copy.functionsInOrder()) {
        for (const Statement& statement : copy.survey.functionOf(id).body) {
            const Site site{id, statement.position};
            if (statement.is(Opcode::Exit) || (statement.is(Opcode::Ret) && id == copy.kernel))
                copy.insert(site, whileScoped(copy, site, "end", thaw, statement.guard()));
            else if (!movesWholeBlocks && statement.is(Opcode::Barrier) && barrierOperandsOf(statement).waits)
                openGatesAround(copy, site, statement);
        }
    }
}

} // namespace warplight::ptx
