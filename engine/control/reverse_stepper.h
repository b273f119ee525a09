#pragma once

#include "engine/control/moment_finder.h"
#include "engine/control/replayer.h"

namespace warplight {

// The motions that lead into a GPU thread's past. The first of them in a launch replays it to record the thread's
// statements, and finds the present among them. Each then replays it to a trap before the wanted statement.
class ReverseStepper {
public:
    struct Readers {
        std::function<Variables()> locals;                                // Of the selected frame.
        std::function<std::optional<quint64>(const GpuCell&)> savedValue; // From before the launch.
    };

    ReverseStepper(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, Replayer& replayer,
                   Replay& replay, Probes& probes, Traps& traps, Readers readers)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), replayer_(replayer), replay_(replay),
          probes_(probes), traps_(traps), readers_(std::move(readers)) {}

    // Throws a Failure, before anything has moved, if it cannot be done.
    Halt move(const command::Resume& resume, const ReplayState& state);

    // At each stop that the user sees. Returns where the focused thread stands, if that is known without a replay.
    PastPosition arrive(const Halt& halt, const ReplayState& state);
    // Another kind of replay has begun.
    void leaveTracedPass();
    void forgetRecord();
    // Throws a Failure if there is none.
    Past page(const PastRequest& request) const;

private:
    enum class State {
        Untraced,  // The pass that the program is in does not count the thread's statements.
        Replaying, // A motion has left the user's stop, and cannot be called off any more.
        Traced     // The program stands in a pass that counts them.
    };
    using enum State;

    // The user, a fault or a refusal has ended the motion early.
    struct Interruption {
        Halt halt;
    };

    Halt perform(const command::Resume& resume);
    Halt findWriters(const GpuCell& cell);
    Halt goToWriter(const GpuCell& cell, const Writer& write);
    Halt saveLaunch(bool comesBack);
    Halt goToLastWriter(const GpuCell& cell);
    Moment readMoment(bool withValues);
    std::optional<PastPosition> countedPosition();
    PastPosition locate();
    PastPosition positionByValues(const Moment& moment);
    qint64 destinationOf(const command::Resume& resume, const PastPosition& from);
    void recordSides(const SideThreads& sides);
    Halt stopBefore(qint64 statement);

    // Returns LaunchEnded or a trap of the request.
    Halt runPass(const StatementTracer::Request& request, const QString& progress);
    QList<Past> recordPass(const GpuThread& first, int threads, qint64 until);
    void record(qint64 until);
    QList<Breakpoint> usersBreakpoints() const;
    void warn(const QString& text) const { debuggee_.context.tell(event::Warning{text}); }

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    Replayer& replayer_;
    Replay& replay_;
    Probes& probes_;
    Traps& traps_;
    Readers readers_;

    qint64 launch_ = 0;
    GpuThread thread_; // Without its kernel, whose number changes with each replay.
    PastIndex index_;
    quint64 recordNumber_ = 0;
    QList<Breakpoint> recordedBreakpoints_;
    QList<Past> sides_;
    StateMachine<State> state_{"ReverseStepper"};
    quint64 pcAtLineStart_ = 0;              // Of the last stop, if that was at a trap before a line.
    qint64 trappedBefore_ = PastIndex::none; // The last stop was at the tracer's own trap for this statement.
};

} // namespace warplight
