#pragma once

#include "engine/cluster/cluster.h"
#include "engine/gdb/run_context.h"
#include "engine/python/hooks.h"
#include "engine/server/child_listener.h"
#include "engine/server/member.h"

#include <QThreadPool>
#include <QTimer>

namespace warplight {

// Stands between a Session and the Servers of a run, one for each debugged process, and makes them look like one.
// Questions and steps go to the *current* process. A stop in another makes that one current, unless the user is looking
// at a stop or waiting for a step; then it keeps until the next Continue. A rank on another node becomes a
// member only once it needs a debugger. Nothing here ever waits.
class Family : public QObject {
    Q_OBJECT
public:
    Family();
    ~Family() override;

    void receive(const Command& command) {
        guarded([&] { route(command); });
    }

signals:
    void happened(const warplight::Event& event);

private:
    // Over ──► Starting ──► Running ──► Lingering ──► Closing. Each of these may lead back to Over.
    enum class Phase {
        Over,
        Starting, // What the first Server says is still about the last run.
        Running,
        Lingering, // The first process has ended, and the user may be looking at another.
        Closing    // The others have been told to end.
    };
    using enum Phase;

    // Whether the members' news is about this run.
    bool isUnderWay() const { return phase_.is(Running, Lingering, Closing); }
    // For all that enters from outside. Ends the run at a wrong transition.
    void guarded(const std::function<void()>& work);
    void route(const Command& command);
    Member& first() const { return *members_.front(); }
    Member* memberWith(const ProcessId& process) const;
    QList<Member*> living() const;
    void connectServer(Member& member, ProcessRole role);
    void send(Member& member, const Command& command, bool isAwaited = true);

    void start(const command::Start& start);
    // Before the Servers hear of them. A motion's destination counts as one.
    void sharePythonBreakpoints(const Breakpoint& destination = {});
    void resume(const command::Resume& resume);
    void pauseAll(const command::Pause& pause);
    void control(const command::ControlProcess& control);
    void passSignal(const command::Signal& signal);
    void move(Member& member, const command::Resume& resume);

    QString whyNoMoreProcesses() const;
    bool hasBreakpointFor(const ProcessId& process) const;
    bool needsServer(const ProcessId& process, agent::Reason reason) const;
    void adopt(const protocol::node::Announced& announced);
    void refuse(const ProcessId& process);
    Member& addMember(const ProcessState& process, const QString& visibleDevices, bool mayGoWithoutDebugger = false);
    void warnOnce(const QString& text);
    void onIntroduced(Member& member, const Introduction& introduction);
    void onEvent(Member& member, const Event& event);
    void onStopped(Member& member, event::Stopped stopped);
    void onSelected(Member& member, event::Selected selected);
    void onInterim(Member& member, const Stop& stop);
    void onEnded(Member& member, const event::Ended& how);

    void makeCurrent(Member& member);
    void showStop();
    void followNextStop();
    void release(Member& member);
    // Of one that has ended, has been killed, or is to go on alone.
    void dismiss(Member& child, const QString& description);
    void dismissZombies();
    void endIfOver();
    // All do but the ranks that have been joined.
    bool endsWithRun(const Member& member) const;
    void killProcess(const ProcessId& process);
    void killEveryone(bool killsJoined = false);
    void abandonRun(const event::Ended& how);
    void closeRun();

    void openCluster();
    void closeCluster();
    // Null for a process of this machine.
    Node* nodeOf(const ProcessId& process) const;
    static void connectNode(Member& member, Node& node);
    void serveLauncher(qint64 pid);
    QList<ProcessState> ranksWithoutDebugger() const;
    // Null, with a warning, if that cannot be done.
    Member* attachTo(const ProcessState& rank);
    void attachWhereBreakpointsApply();
    void controlWithoutDebugger(const command::ControlProcess& control);
    void onNodeLost(const Node& node);
    void endIfJobIsGone();

    QList<ProcessState> listedProcesses() const;
    void publish();
    void publishSoon();
    void publishAll();
    void beginMerging();
    void endMerging();
    void askForStack(Member& member);
    void onStackRead(Member& member, const event::Answered& answered);
    std::optional<RankStack> stackOf(const ProcessState& process) const;
    void mergeStacks();
    void showSmallestGroup(const MergedStacks& merged);

    // The Session numbers its own requests from 1.
    static constexpr quint64 firstOwnRequest = quint64(1) << 62;

    Members members_;
    Member* current_ = nullptr;
    std::unique_ptr<ChildListener> listener_; // For as long as a run may start processes.
    std::optional<python::HooksFolder> pythonFolder_;
    Cluster* cluster_ = nullptr; // Likewise.
    command::Start start_;       // With the newest breakpoints and settings.
    StateMachine<Phase> phase_{"Family"};
    event::Ended firstsEnd_; // From Lingering on.
    int passedSignal_ = 0;
    QTimer zombieWatch_{this};
    QSet<QString> warnings_;
    QList<ProcessState> published_;
    QTimer nextPublication_{this};
    bool isPaused_ = false;           // From a Pause of several processes until the next Continue.
    bool showsSmallestGroup_ = false; // Once all stacks are known, and until then no stop.
    QTimer stackPatience_{this};      // Runs while stacks are awaited.
    quint64 lastOwnRequest_ = firstOwnRequest;
    QThreadPool retiring_{this};
};

} // namespace warplight
