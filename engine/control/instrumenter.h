#pragma once

#include "engine/copies/copy_pipeline.h"
#include "engine/replay/probes.h"
#include "engine/replay/replay.h"
#include "engine/traps/breakpoint_copies.h"

namespace warplight {

// Connects the CopyPipeline to a debugger: tells the agent when to ask again, and serves the halts at which it asks.
class Instrumenter {
public:
    Instrumenter(Debuggee& debuggee, BreakpointTable& breakpoints, AgentLink& agent, CopyPipeline& pipeline,
                 BreakpointCopies& copies, Traps& traps, Replay& replay, Probes& probes, Rebuilder& rebuilder)
        : debuggee_(debuggee), breakpoints_(breakpoints), agent_(agent), pipeline_(pipeline), copies_(copies),
          traps_(traps), replay_(replay), probes_(probes), rebuilder_(rebuilder) {}

    // Before each resume: passes changes to the breakpoints on to the agent, and to copies that are running.
    void sync();
    // The part of that which needs no debugger: what forks and Triton's compilations have to know of the breakpoints.
    void prepareProgram();
    // Like sync(), and the agent asks about each module anew.
    void renew();
    void answerForRerun();
    // Answers the agent if it has halted the program at this breakpoint. Returns what it has asked.
    std::optional<agent::Question> serve(int breakpoint);
    // After Question::CallFailed.
    QString failedCall() const;
    // Whether the signal that has halted the program is one that the agent repeats, and the user has seen.
    bool takeRepeatedSignal(const QString& name);
    bool awaitsLoad() const { return pipeline_.awaitsLoad(); }
    // The user has asked for a replay, or for the end of the launch.
    bool awaitsEndOfLaunch() const { return !replay_.is(Replay::Phase::Idle); }
    // While the program runs.
    bool holdsLaunch() const { return agent_.isPresent() && agent_.replayBox().isHeld(); }
    void passOnLog() { probes_.log.passOnRows(false); }

private:
    // All that the answers depend on.
    struct Plan {
        QMap<int, Breakpoint> breakpoints; // By the debugger's number.
        BreakOptions options;
        int revision = 0;
        bool findsWriter = false;

        bool operator==(const Plan&) const = default;
    };

    Debuggee& debuggee_;
    BreakpointTable& breakpoints_;
    AgentLink& agent_;
    CopyPipeline& pipeline_;
    BreakpointCopies& copies_;
    Traps& traps_;
    Replay& replay_;
    Probes& probes_;
    Rebuilder& rebuilder_;
    Plan plan_;
    bool wasCancelled_ = false; // What the user has cancelled is tried again at the next launch.
};

} // namespace warplight
