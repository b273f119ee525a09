#pragma once

#include "engine/control/executor.h"

namespace warplight {

// The motions that run a held launch to its end, and again from its saved memory.
class Replayer {
public:
    Replayer(Debuggee& debuggee, BreakpointTable& breakpoints, Executor& executor, MissedHits& missed,
             Instrumenter& instrumenter, Replay& replay)
        : debuggee_(debuggee), breakpoints_(breakpoints), executor_(executor), missed_(missed),
          instrumenter_(instrumenter), replay_(replay) {}

    static bool handles(Motion motion) { return motion >= Motion::FinishLaunch && motion <= Motion::Record; }
    // Throws a Failure, before anything has moved, if it cannot be done.
    Halt move(const command::Resume& resume, const ReplayState& state);

private:
    Halt rerun(const command::Resume& resume);
    void explainEnd(Motion motion, const Breakpoint& destination);

    Debuggee& debuggee_;
    BreakpointTable& breakpoints_;
    Executor& executor_;
    MissedHits& missed_;
    Instrumenter& instrumenter_;
    Replay& replay_;
    bool hasCautioned_ = false;
};

} // namespace warplight
