#pragma once

#include "engine/remote/transport.h"

class QSslSocket;

namespace warplight {

// The connection to the monitor on one node, and what that has last said about its ranks.
class Node : public QObject {
    Q_OBJECT
public:
    // For one that has connected by itself. Its ranks end with the run.
    explicit Node(QSslSocket* socket);
    // Starts a monitor there, to join ranks on standby.
    Node(QString name, const Machine& machine, const QString& slurmJob);
    ~Node() override;

    const QString& name() const { return name_; }
    bool endsWithRun() const { return socket_ != nullptr; }
    bool isLost() const { return isLost_; }
    // Why what is known of it may be stale, or an empty string.
    const QString& problem() const { return problem_; }
    // It answers, and has yet to say what the last order has led to.
    bool isAwaited() const;
    QList<ProcessState> ranks() const;
    std::optional<RankStack> stackOf(qint64 pid) const;

    void control(protocol::node::Action action, qint64 pid = protocol::node::Control::everyRank);
    void send(qint64 pid, const Command& command);
    // Lets the monitor begin to end, so that the destructors of many nodes wait side by side.
    void close();

signals:
    void changed();
    void lost();
    void announced(const warplight::protocol::node::Announced& announcement);
    void heard(const warplight::ProcessId& process, const warplight::Event& event);

private:
    void listen();
    void post(const protocol::Message& message);
    void hear(const protocol::Message& message);
    void setProblem(const QString& problem);
    void lose(const QString& reason);

    QString name_;
    std::unique_ptr<QSslSocket> socket_;
    std::unique_ptr<Channel> socketsChannel_;
    std::unique_ptr<Transport> transport_;
    Channel* channel_;                 // Of one of those two.
    QList<protocol::Message> waiting_; // For the monitor's greeting.
    std::optional<protocol::node::State> state_;
    quint64 controlsSent_ = 0;
    QString problem_;
    bool isLost_ = false;
};

} // namespace warplight
