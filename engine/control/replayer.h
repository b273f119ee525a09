#pragma once

#include "engine/control/executor.h"

namespace warplight {

// The motions that run a held launch to its end, and again from its saved memory.
class Replayer {
public:
    Replayer(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, Executor& executor,
             MissedHits& missed, Instrumenter& instrumenter, Replay& replay)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), executor_(executor), missed_(missed),
          instrumenter_(instrumenter), replay_(replay) {}

    // Throws a Failure, before anything has moved, if it cannot be done.
    Halt move(const command::Resume& resume, const ReplayState& state);

    // The parts of such a motion.
    static void requirePossible(const ReplayState& state);
    // Returns nothing if the launch is at its end and can run again, and otherwise where the program has halted.
    std::optional<Halt> endPass();
    Halt runPass(const QString& progress, qint64 recordingSize = 0);
    Halt adviseAtEnd(agent::Advice advice);
    // From the end, to the first breakpoint if there is one.
    Halt restart();

private:
    // Of the program's own, besides the one that has launched.
    bool hasOtherThreads();
    Halt rerun(const command::Resume& resume);
    void explainEnd(Motion motion, const Breakpoint& destination);

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    Executor& executor_;
    MissedHits& missed_;
    Instrumenter& instrumenter_;
    Replay& replay_;
    QString refusal_; // From the end of the last pass.
    bool hasCautioned_ = false;
};

} // namespace warplight
