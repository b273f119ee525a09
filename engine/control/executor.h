#pragma once

#include "engine/cuda/gpu_reader.h"
#include "engine/cuda/lane_reader.h"
#include "engine/gdb/breakpoint_table.h"
#include "engine/instrument/fast_conditions.h"

namespace warplight {

// One time that the target came to rest. The user may never see it: a step can take several.
struct Halt {
    mi::Value record; // gdb's *stopped
    int breakpoint = 0;
    QString remarks;
    quint32 matchingLanes = 0;
    QString description; // Of an arrival that was not a step.

    const QString& reason() const { return record["reason"].text; }
    bool isExit() const { return reason().startsWith("exited"); }
    bool isInterrupt() const { return record["signal-name"].text == "SIGINT"; }
    bool isTrap() const { return record["signal-name"].text == "SIGTRAP"; }
    // A step or a run to a place has ended, and nothing else has happened.
    bool isArrival() const;
    static Halt arrival();
};

// Resumes the target and waits for it to halt, through the interruptions that the user should never notice.
class Executor {
public:
    Executor(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, GpuReader& gpu, LaneReader& lanes,
             FastConditions& fast)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), gpu_(gpu), lanes_(lanes), fast_(fast) {
    }

    // Throws a Failure if the debugger refuses the command.
    Halt go(const QString& command);
    // For a target that something else has resumed.
    Halt await();
    // cuda-gdb reports one event for each halt, and moves on past the breakpoints that other warps had reached.
    // This finds such a warp, and gives it the focus.
    std::optional<Halt> unreportedHit();
    void forgetUnreportedHits() { unreported_.clear(); }
    // The number of the breakpoint whose place and condition the focused GPU thread meets, or 0.
    int breakpointHitByFocus();

private:
    Halt awaitHalt();
    void take(const Halt& halt);
    bool isSpurious(const Halt& halt);
    Halt carryOn(const QString& command, const Focus& origin, qsizetype depth);
    std::optional<Halt> trapHit();
    QList<GpuThread> threadsThatHit(const BreakpointTable::Entry& entry, const Warp& warp);

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    GpuReader& gpu_;
    LaneReader& lanes_;
    FastConditions& fast_;
    QSet<int> unreported_; // Breakpoints at which warps may stand without the user knowing.

    bool gpuRan_ = false;
    bool interruptOwed_ = false;
};

} // namespace warplight
