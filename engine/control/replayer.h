#pragma once

#include "engine/control/executor.h"

namespace warplight {

// Runs a held launch to its end, and has the agent run it again from its saved memory.
class Replayer {
public:
    Replayer(Debuggee& debuggee, BreakpointTable& breakpoints, Executor& executor, FastConditions& fast,
             ReplayPlan& plan, AgentLink& agent)
        : debuggee_(debuggee), breakpoints_(breakpoints), executor_(executor), fast_(fast), plan_(plan), agent_(agent) {
    }

    static bool handles(Motion motion) { return motion >= Motion::FinishLaunch; }
    // Throws a Failure, before anything has moved, if it cannot be done.
    Halt move(const command::Resume& resume, const ReplayState& state);

private:
    Halt runToEnd();
    Halt replay(const command::Resume& resume);
    bool isAtEnd(const Halt& halt) const { return fast_.isLaunchEnd(halt.breakpoint); }
    Halt restingAtEnd(const QString& description) const;
    void collectRecording();
    agent::ReplayBox& box() const { return agent_.mailbox()->replay; }

    Debuggee& debuggee_;
    BreakpointTable& breakpoints_;
    Executor& executor_;
    FastConditions& fast_;
    ReplayPlan& plan_;
    AgentLink& agent_;
    bool hasCautioned_ = false;
};

} // namespace warplight
