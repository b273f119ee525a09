#pragma once

#include "engine/gdb/run_context.h"
#include "engine/server/child_listener.h"
#include "engine/server/member.h"

#include <QThreadPool>
#include <QTimer>

namespace warplight {

// Stands between a Session and the Servers of a run, one for each debugged process, and makes them look like one.
// Questions and steps go to the *current* process. A stop in another makes that one current, unless the user is looking
// at a stop or waiting for a step; then it keeps until the next Continue. Nothing here ever waits.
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
    Member* memberWith(qint64 pid) const;
    QList<Member*> living() const;
    void connectServer(Member& member, ProcessRole role);
    void send(Member& member, const Command& command, bool isAwaited = true);

    void start(const command::Start& start);
    void resume(const command::Resume& resume);
    void pauseAll();
    void control(const command::ControlProcess& control);
    void passSignal(const command::Signal& signal);
    void move(Member& member, const command::Resume& resume);

    QString whyNoMoreProcesses() const;
    void adopt(const ProcessId& process, agent::Reason reason, const QString& visibleDevices);
    void onIntroduced(Member& member, const Introduction& introduction);
    void onEvent(Member& member, const Event& event);
    void onSelected(Member& member, event::Selected selected);
    void onInterim(Member& member, const Stop& stop);
    void onEnded(Member& member, const event::Ended& how);

    void makeCurrent(Member& member);
    void showStop();
    void followNextStop();
    void release(Member& member);
    void dismiss(Member& child, const QString& description);
    void dismissZombies();
    void endIfOver();
    void killEveryone();
    void closeRun();
    void publish();

    Members members_;
    Member* current_ = nullptr;
    std::unique_ptr<ChildListener> listener_; // For as long as a run may start processes.
    command::Start start_;                    // With the newest breakpoints and settings.
    StateMachine<Phase> phase_{"Family"};
    event::Ended firstsEnd_; // From Lingering on.
    int passedSignal_ = 0;
    QTimer zombieWatch_{this};
    QSet<QString> warnings_;
    QList<ProcessState> published_;
    QThreadPool retiring_{this};
};

} // namespace warplight
