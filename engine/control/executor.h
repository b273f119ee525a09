#pragma once

#include "engine/control/instrumenter.h"
#include "engine/control/interrupter.h"
#include "engine/control/logger.h"
#include "engine/control/missed_hits.h"
#include "engine/control/python_stops.h"
#include "engine/diagnosis/never_hit.h"

namespace warplight {

// Resumes the target and waits for it to halt, through the interruptions that the user should never notice.
class Executor {
public:
    Executor(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, GpuReader& gpu, MissedHits& missed,
             Instrumenter& instrumenter, Traps& traps, Logger& logger, Checker& checker, PythonStops& python)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), gpu_(gpu), missed_(missed),
          instrumenter_(instrumenter), traps_(traps), logger_(logger), checker_(checker), python_(python) {}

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
    // Where a motion has begun.
    struct Origin {
        Focus focus;
        qsizetype depth = 0;
        Place line;
    };

    Halt resume(const QString& command);
    Halt awaitHalt();
    void lookForMissedTrap(const QElapsedTimer& sinceResume);
    Halt take(const mi::Value& record);
    // May change the halt into what it turns out to be.
    bool isSpurious(Halt& halt);
    bool isAtGuardedPage(const Halt& halt);
    bool isAtStandIn(int breakpoint);
    Halt carryOn(const QString& command, const Origin& origin, Halt halt);
    bool hasArrived(const QString& command, const Origin& origin, bool isAtLogpoint) const;

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    GpuReader& gpu_;
    MissedHits& missed_;
    Instrumenter& instrumenter_;
    Traps& traps_;
    Logger& logger_;
    Checker& checker_;
    PythonStops& python_;
    UndebuggableKernels undebuggable_{debuggee_, breakpoints_};
    Interrupter interrupter_{debuggee_, breakpoints_};
    quint64 resumeCount_ = 0;
    QElapsedTimer sincePublish_;
    bool isRunning_ = false;
    bool isSteppingWarp_ = false;
    int heldLooks_ = 0; // For a trap that the debugger has missed.
    int idleLooks_ = 0;
    bool gpuRan_ = false;
};

} // namespace warplight
