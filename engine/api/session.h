#pragma once

#include "engine/api/link.h"
#include "engine/api/text.h"

#include <QHash>
#include <QPointer>
#include <functional>

namespace warplight {

enum class State { Idle, Starting, Running, Stopped };

// Debugging as the window and the report see it. No call waits: results arrive as signals and callbacks.
class Session : public QObject {
    Q_OBJECT
public:
    explicit Session(const Machine& machine = {});
    ~Session() override;

    State state() const { return state_; }
    bool isStopped() const { return state_ == State::Stopped; }
    bool isLive() const { return state_ != State::Idle && target_.kind != TargetKind::Dump && !lacksDebugger(); }
    bool lacksDebugger() const { return state_ != State::Idle && target_.runsWithoutDebugger(); }
    // Nothing asked for is still on its way.
    bool isSettled() const { return pending_.isEmpty() && expectedSelections_ == 0; }
    bool hasRun() const { return run_ > 0; }
    const Target& target() const { return target_; }
    const Stop& stop() const { return stop_; }
    // Grows with every stop, and not with a change of focus.
    quint64 stopCount() const { return stopCount_; }
    const Selection& selection() const { return selection_; }
    bool isInTritonProgram() const {
        return isStopped() && selection().focus.gpu && stop().rebuild.tritonKernels.contains(selection().kernel.name);
    }
    const QString& progress() const { return progress_; }
    bool isHexadecimal() const { return hexadecimal_; }
    // Where to stop in a block that is not resident: the current line if it is in the same kernel, else the kernel's
    // start.
    Breakpoint destinationIn(const GpuThread& thread) const;
    const QList<Breakpoint>& breakpoints() const { return breakpoints_.breakpoints; }
    const BreakOptions& breakOptions() const { return breakpoints_.options; }
    std::optional<BreakpointState> breakpointState(int id) const;
    const QList<BreakpointState>& breakpointStates() const { return breakpointStates_; }

    // Empty unless the run has, or last had, more than one.
    const QList<ProcessState>& processes() const { return processes_; }

    // Empty unless several processes have been paused.
    const MergedStacks& mergedStacks() const { return mergedStacks_; }

    // Of the present or the last run.
    const Log& log() const { return log_; }

    const Machine& machine() const { return machine_; }

    // Ends the run, unless it is the same machine.
    void setMachine(const Machine& machine);
    void start(const Target& target);
    void end(bool killsAttached = false);
    void resume(Motion motion, const Breakpoint& destination = {}) { resume(command::Resume{motion, destination}); }
    void resume(const command::Resume& command);
    // Replays the launch. The values can be asked for at the next stop.
    void record(const RecordingPlan& plan) { resume(command::Resume{Motion::Record, {}, plan}); }
    void pause(const command::Pause& command = {});
    void controlProcess(const ProcessId& process, ProcessAction action);
    void select(const Focus& focus);
    void setBreakpoints(const QList<Breakpoint>& breakpoints, const BreakOptions& options);
    void setHexadecimal(bool on);
    void setSources(const SourceSearch& sources);
    void runConsoleCommand(const QString& text);
    void sendInput(const QByteArray& bytes);
    void sendSignal(int number, bool isForGroup);
    // For the runs that start from now on.
    void setStreams(Streams streams) { streams_ = streams; }

    // Calls back exactly once, later, while `owner` lives. An answer that the program has outrun becomes an error.
    template <typename R>
    quint64 ask(const R& request, QObject* owner, std::function<void(const Result<typename R::Answer>&)> done) {
        const auto deliver = [done](const event::Answered& answered) {
            const auto* answer = answered.answer ? std::get_if<typename R::Answer>(&*answered.answer) : nullptr;
            answer ? done(*answer) : done(Error{answered.error});
        };
        const bool perishable = !MachineRequest<R> && !ChangeRequest<R>;
        const quint64 id = submit(request, {owner, deliver, perishable ? epoch_ : 0});
        if constexpr (ChangeRequest<R>)
            expectSelection();
        return id;
    }
    void cancel(quint64 id);

signals:
    void machineChanged();
    void stateChanged();
    void started();
    void resumed();
    void stopped();
    // There is a new stop, focus, frame or value: whatever was read before is stale.
    void selectionChanged();
    void ended(const warplight::event::Ended& how);
    void settled();
    void progressChanged();
    void refused(const QString& reason);
    void warned(const QString& text);
    void alerted(const QString& text);
    void silenceChanged(bool silent);
    void breakpointStatesChanged();
    void breakpointEdited(const warplight::Breakpoint& breakpoint, bool deleted);
    void processesChanged();
    void stacksMerged();
    void logged();
    void rebuilt(const warplight::RebuildOutcome& outcome);
    void interimKnown(const warplight::Stop& stop);
    void inputWanted();
    void launchSaved(const warplight::SavedLaunch& saved);
    void launchOpened(const warplight::LaunchContents& contents);
    void causesFound(const warplight::Causes& causes);
    void resultFetched(const warplight::Place& calledAt);
    void compared(const warplight::Differences& differences);
    void printed(const QString& text, qint64 droppedBytes, const warplight::ProcessId& process);
    void consolePrinted(const QString& text);

private:
    struct Pending {
        QPointer<QObject> owner;
        std::function<void(const event::Answered&)> deliver;
        quint64 epoch = 0; // 0 if the answer cannot go stale.
    };

    quint64 submit(const Request& request, const Pending& pending);
    void expectSelection();
    void sendAndReselect(const Command& command);
    void receive(const Event& event);
    void deliver(const event::Answered& answered);
    void finish(const event::Ended& how);
    void setState(State state);

    Machine machine_;
    std::unique_ptr<Link> link_;
    State state_ = State::Idle;
    Target target_;
    Stop stop_;
    Selection selection_;
    QString progress_;
    command::SetBreakpoints breakpoints_;
    QList<BreakpointState> breakpointStates_;
    QList<ProcessState> processes_;
    MergedStacks mergedStacks_;
    Log log_;
    QHash<quint64, Pending> pending_;
    quint64 lastRequest_ = 0;
    quint64 epoch_ = 1;
    quint64 stopCount_ = 0;
    int expectedSelections_ = 0;
    int run_ = 0;
    int heardRun_ = 0;
    bool hexadecimal_ = false;
    Streams streams_ = Streams::Terminal;
};

} // namespace warplight
