// cuda-gdb reports one event for each halt, so of two warps that trap at the same moment one would go unseen. Warps
// therefore take turns at the one hit record in the control block:
//   1. A warp gives the rest of the grid a moment to end, as control_block.h explains. Its first matching lane then
//      changes `state` from free to taken. If another warp has it, all try again.
//   2. That lane writes who has hit what, and sets `state` to the warp's token, which is `Filled` or more.
//   3. The matching lanes trap, for as long as the token is there. cuda-gdb passes over a trap that coincides with
//      a halt of its own.
//   4. The engine reads the record and frees it, which lets the next warp in.
// A waiting warp looks at `armed` on each try, so that switching the breakpoint off lets all of them go. Nobody
// would read the record of a breakpoint that is off, so a warp that finds itself holding one frees it again.
#include "engine/ptx/passes/probe_code.h"

#include "engine/ptx/passes/emitter.h"

namespace warplight::ptx {
namespace {

constexpr const char* routine = R"(
{
    .reg .b32 %wl_word;
    .reg .b32 %wl_lanes;
    .reg .b32 %wl_resumed;
    .reg .b32 %wl_token;
    .reg .b64 %wl_grid;
    .reg .pred %wl_leader;
    .reg .pred %wl_leave;
    .reg .pred %wl_frees;
    <wait>
<retry>:
    ld.volatile.global.u32 %wl_word, <armed>;
    and.b32 %wl_word, %wl_word, <bit>;
    setp.eq.u32 %wl_leave, %wl_word, 0;
    @%wl_leave bra <done>;

    // The leader has no matching lane below it. It is left with 0 in the word only if it got the record.
    activemask.b32 %wl_lanes;
    mov.u32 %wl_word, %lanemask_lt;
    and.b32 %wl_word, %wl_word, %wl_lanes;
    setp.eq.u32 %wl_leader, %wl_word, 0;
    @%wl_leader atom.global.cas.b32 %wl_word, <state>, <free>, <taken>;
    setp.eq.u32 %wl_leader, %wl_word, <free>;
    // A warp that was waiting at the last halt has looked at `armed` before it.
    ld.volatile.global.u32 %wl_word, <armed>;
    and.b32 %wl_word, %wl_word, <bit>;
    setp.eq.and.u32 %wl_frees, %wl_word, 0, %wl_leader;
    @%wl_frees st.volatile.global.u32 <state>, <free>;
    setp.ne.and.u32 %wl_leader, %wl_word, 0, %wl_leader;
    vote.sync.ballot.b32 %wl_word, %wl_leader, %wl_lanes;
    setp.eq.u32 %wl_leave, %wl_word, 0;
    @%wl_leave bra <retry>;

    <fill>
    mov.u64 %wl_grid, %gridid;
    @%wl_leader st.volatile.global.u64 <grid>, %wl_grid;
    membar.sys;
    mov.u32 %wl_token, %smid;
    mov.u32 %wl_word, %warpid;
    mad.lo.u32 %wl_token, %wl_token, 256, %wl_word;
    add.u32 %wl_token, %wl_token, <filled>;
    @%wl_leader st.volatile.global.u32 <state>, %wl_token;
    membar.sys;
    bar.warp.sync %wl_lanes;
<retry>_halt:
    brkpt;
    // A warp halts after its brkpt. The register's name at that address tells this trap from a program's own.
    ld.volatile.global.u32 %wl_resumed, <armed>;
    and.b32 %wl_word, %wl_resumed, <bit>;
    setp.eq.u32 %wl_leave, %wl_word, 0;
    ld.volatile.global.u32 %wl_word, <state>;
    and.pred %wl_frees, %wl_leave, %wl_leader;
    @%wl_frees atom.global.cas.b32 %wl_word, <state>, %wl_token, <free>;
    setp.ne.or.u32 %wl_leave, %wl_word, %wl_token, %wl_leave;
    @!%wl_leave bra <retry>_halt;
}
)";

QByteArray stored(size_t field, const QByteArray& source) {
    return "mov.u32 %wl_word, " + source + ";\n@%wl_leader st.volatile.global.u32 " + controlField(field) +
           ", %wl_word;\n";
}

} // namespace

QByteArray trapRoutine(int slot, const QByteArray& retry, const QByteArray& done, const QByteArrayList& details) {
    using agent::ControlBlock;
    using agent::HitRecord;
    const size_t hit = offsetof(ControlBlock, hit);
    QByteArray fill = stored(hit + offsetof(HitRecord, slot), QByteArray::number(slot));
    fill += stored(hit + offsetof(HitRecord, lanes), "%wl_lanes");
    for (size_t axis = 0; axis < 3; ++axis) {
        const size_t within = axis * sizeof(uint32_t);
        fill += stored(hit + offsetof(HitRecord, block) + within, QByteArray("%ctaid.") + "xyz"[axis]);
        fill += stored(hit + offsetof(HitRecord, thread) + within, QByteArray("%tid.") + "xyz"[axis]);
    }
    for (qsizetype index = 0; index < details.size(); ++index)
        fill += "@%wl_leader st.volatile.global.u64 " +
                controlField(hit + offsetof(HitRecord, details) + size_t(index) * sizeof(uint64_t)) + ", " +
                details[index] + ";\n";
    return QByteArray(routine)
        .replace("<wait>", WARPLIGHT_AWAIT_REST_OF_GRID)
        .replace("wl_await_grid", retry + "_wait")
        .replace("<retry>", retry)
        .replace("<done>", done)
        .replace("<bit>", QByteArray::number(1U << slot))
        .replace("<armed>", controlField(offsetof(ControlBlock, armed)))
        .replace("<state>", controlField(hit + offsetof(HitRecord, state)))
        .replace("<grid>", controlField(hit + offsetof(HitRecord, grid)))
        .replace("<free>", QByteArray::number(HitRecord::Free))
        .replace("<taken>", QByteArray::number(HitRecord::Taken))
        .replace("<filled>", QByteArray::number(HitRecord::Filled))
        .replace("<fill>", fill);
}

bool isOwnTrap(const Neighbours& code) {
    return code.before.contains("%wl_resumed") || code.after.contains("%wl_resumed");
}

} // namespace warplight::ptx
