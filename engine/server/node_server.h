#pragma once

#include "engine/api/link.h"
#include "engine/ranks/paused_process.h"
#include "engine/ranks/rank_finder.h"
#include "engine/remote/channel.h"
#include "engine/server/child_listener.h"

#include <QThreadPool>
#include <map>

namespace warplight {

// The monitor's end of engine/remote/node_protocol.h.
class NodeServer : public QObject {
    Q_OBJECT
public:
    // For ranks on standby, which it looks for once it is told to join them.
    explicit NodeServer(Channel& channel);
    // For those of a launcher, which announce themselves at this socket.
    NodeServer(Channel& channel, const QString& jobFolder, int familySocket);
    ~NodeServer() override;

private:
    struct Rank {
        ProcessState state;
        std::shared_ptr<PausedProcess> pause;
        std::optional<RankStack> stack;
    };

    void receive(const protocol::Message& message);
    void watch(const Environment& marks);
    void findRanksAgain();
    void onAnnounced(const ProcessId& process, agent::Reason reason, const QString& visibleDevices);
    void control(protocol::node::Action action, qint64 pid);
    void pause(qint64 pid);
    void readStack(qint64 pid, const std::weak_ptr<PausedProcess>& pause, const Result<MainThread>& thread);
    void startDebugger(qint64 pid, bool endsWithRun);
    void refuse(qint64 pid);
    void sendState();

    Channel& channel_;
    std::optional<Environment> marks_;
    std::unique_ptr<ChildListener> listener_;
    QHash<qint64, agent::Reason> waiting_; // In the agent.
    QThreadPool readers_;
    std::map<qint64, Rank> ranks_;
    std::map<int, ProcessState> endedByRank_;
    std::map<qint64, std::unique_ptr<Link>> debuggers_;
    quint64 controlsObeyed_ = 0;
    bool pausesNewRanks_ = false;
    QTimer search_;
    QTimer nextState_;
};

} // namespace warplight
