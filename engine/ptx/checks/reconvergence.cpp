// ptxas 13.0 takes it for granted that lanes which make a call together also return together, and drops any wait for
// them before the next instruction of the whole warp. But the routines that keep shadows have loops in which some lanes
// let the others go ahead. Each part of the warp then runs that instruction by itself, and after a wgmma the kernel
// hangs. At a barrier, even one that is not aligned, the first part arrives for the whole warp. A branch whose way
// ptxas cannot foresee takes that certainty from it.
#include "engine/ptx/checks/check_writer.h"

namespace warplight::ptx {

void reconvergeAfterCalls(QList<Statement>& body) {
    const QByteArray branch =
        "{\n.reg .b32 %wl_lane;\n.reg .pred %wl_is_lane;\nmov.u32 %wl_lane, %lanemask_eq;\n"
        "setp.ne.u32 %wl_is_lane, %wl_lane, 0;\n@%wl_is_lane bra $wl_met;\nmembar.cta;\n$wl_met:\n}\n";
    QList<Statement> result;
    bool mayBeApart = false;
    for (const Statement& statement : std::as_const(body)) {
        const Mnemonic& mnemonic = statement.mnemonic();
        const bool isAligned =
            mnemonic.has(IsAligned) || (statement.is(Opcode::Barrier) && statement.opcode().startsWith("bar."));
        const bool isBarrier = statement.is(Opcode::Barrier) || statement.is(Opcode::ClusterBarrier);
        if (mayBeApart && (isAligned || isBarrier || mnemonic.has(JoinsLanes))) {
            const bool isOfWholeWarp = isAligned && statement.guard().isEmpty();
            appendInserted(result, branch + (isOfWholeWarp ? "bar.warp.sync -1;\n" : ""), statement.position);
            mayBeApart = !isOfWholeWarp;
        }
        // A jump may come from behind a call.
        mayBeApart |=
            statement.is(Opcode::Call) || (statement.kind == Statement::Kind::Label && endsBasicBlock(statement));
        result << statement;
    }
    body = result;
}

} // namespace warplight::ptx
