#pragma once

#include "engine/gdb/console_settings.h"

#include <QThreadPool>
#include <QTimer>
#include <deque>

namespace warplight {

class Backend;
class OpenedLaunch;
class PausedProcess;

// Whether the Session waits for one Selected event after this command.
bool endsInSelection(const Command& job);

// Whether the processes that this run starts get Servers of their own.
bool hasFamily(const command::Start& start);

// Takes a Session's commands for one process. Lives on a thread of its own, which it may block.
class Server : public QObject, private RunListener {
    Q_OBJECT
public:
    // With `pause`, it takes that process over when it attaches.
    explicit Server(ProcessRole role, std::shared_ptr<PausedProcess> pause = {});
    ~Server() override;

    // Called from the event loop, and so also while a job waits. It never talks to the debugger itself.
    void receive(const Command& command);

signals:
    void happened(const warplight::Event& event);
    void introduced(const warplight::Introduction& introduction);

private:
    void tell(const Event& event) override;
    void introduce(const Introduction& introduction) override { emit introduced(introduction); }
    bool handOverProcess() override;
    bool askMachine(const command::Ask& ask);
    bool askHistory(const command::Ask& ask);
    void dropQueuedReads(std::optional<quint64> only = std::nullopt);
    void work();
    void perform(const Command& job);
    void standInForJob(const Command& job);
    void begin(const command::Start& start);
    void openStreams(Streams kind);
    void answer(const command::Ask& ask);
    void refuse(const Command& job, const QString& reason);
    void endRun(const std::optional<event::Ended>& how);

    ProcessRole role_;
    std::shared_ptr<PausedProcess> pause_;
    std::deque<Command> jobs_;
    ConsoleSettings consoleSettings_;
    std::unique_ptr<RunContext> context_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<OpenedLaunch> opened_; // In a run of a launch file.
    std::shared_ptr<History> history_;     // Outlasts its run.
    QTimer tick_{this};                    // Wakes RunContext::wait().
    QThreadPool machineWork_{this};
    bool working_ = false;
    bool standsInForJob_ = false;
};

} // namespace warplight
