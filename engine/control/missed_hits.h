#pragma once

#include "engine/checking/checker.h"
#include "engine/control/halt.h"
#include "engine/cuda/gpu_reader.h"
#include "engine/cuda/lane_reader.h"
#include "engine/replay/fault_guard.h"
#include "engine/replay/writer_finder.h"
#include "engine/traps/traps.h"

namespace warplight {

// cuda-gdb reports one event for each halt, and on the next resume moves past the breakpoints that other warps had
// reached. This finds those warps. A breakpoint with a condition is hit once by each warp that meets it, and one
// without is hit once by all that stand at it together.
class MissedHits {
public:
    MissedHits(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, GpuReader& gpu,
               LaneReader& lanes, Traps& traps, Checker& checker, WriterFinder& writerFinder, FaultGuard& guard)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), gpu_(gpu), lanes_(lanes),
          traps_(traps), checker_(checker), writerFinder_(writerFinder), guard_(guard) {}

    // At each halt. Warps can have come to breakpoints only if the whole GPU has run.
    void arrive(const Halt& halt, bool hasGpuRun);
    void forget() { open_.clear(); }
    // These give the focus to the thread that has hit.
    std::optional<Halt> next();
    std::optional<Halt> nextTrap();
    // The number of the breakpoint whose place and condition the focused GPU thread meets, or 0.
    int breakpointHitByFocus();

private:
    std::optional<Halt> haltAtCheck(const Traps::Hit& hit);
    // Nothing if it is not to stop the program.
    std::optional<Halt> haltAtTrap(const Traps::Hit& hit);

    using WarpKey = std::tuple<int, quint32, quint32, quint32, int>;

    static WarpKey keyOf(const Warp& warp) {
        return {warp.kernel, warp.block.x, warp.block.y, warp.block.z, warp.index};
    }
    // These may move the focus.
    std::optional<GpuThread> nextThreadAt(const BreakpointEntry& entry);
    QList<quint32> lanesThatHit(const BreakpointEntry& entry, const QList<Warp>& warps);

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    GpuReader& gpu_;
    LaneReader& lanes_;
    Traps& traps_;
    Checker& checker_;
    WriterFinder& writerFinder_;
    FaultGuard& guard_;
    // For each breakpoint at which warps may stand unknown to the user: those that have been dealt with.
    QMap<int, std::set<WarpKey>> open_;
};

} // namespace warplight
