#pragma once

#include "engine/control/interrupter.h"
#include "engine/control/missed_hits.h"
#include "engine/diagnosis/never_hit.h"
#include "engine/instrument/instrumenter.h"

namespace warplight {

// Resumes the target and waits for it to halt, through the interruptions that the user should never notice.
class Executor {
public:
    Executor(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, GpuReader& gpu, MissedHits& missed,
             Instrumenter& instrumenter, Traps& traps)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), gpu_(gpu), missed_(missed),
          instrumenter_(instrumenter), traps_(traps) {}

    // Throws a Failure if the debugger refuses the command.
    Halt go(const QString& command);
    // The same, but passes over GPU hits of suspended breakpoints, which warps may have reached before.
    Halt goPastSuspended();
    // For a target that something else has resumed.
    Halt await();
    // Before a detach: halts the target if it runs, and leaves no interrupt on its way.
    void comeToRest();
    // Grows whenever the target is resumed.
    quint64 resumeCount() const { return resumeCount_; }

private:
    Halt resume(const QString& command);
    Halt awaitHalt();
    Halt take(const mi::Value& record);
    // May change the halt into what it turns out to be.
    bool isSpurious(Halt& halt);
    bool isAtStandIn(int breakpoint);
    Halt carryOn(const QString& command, const Focus& origin, qsizetype depth);

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    GpuReader& gpu_;
    MissedHits& missed_;
    Instrumenter& instrumenter_;
    Traps& traps_;
    UndebuggableKernels undebuggable_{debuggee_, breakpoints_};
    Interrupter interrupter_{debuggee_, breakpoints_};
    quint64 resumeCount_ = 0;
    bool isRunning_ = false;
    bool isSteppingWarp_ = false;
    bool gpuRan_ = false;
};

} // namespace warplight
