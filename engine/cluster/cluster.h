#pragma once

#include "engine/cluster/job_listener.h"
#include "engine/cluster/node.h"

namespace warplight {

// The other nodes of one run, however they have come in.
class Cluster : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    ~Cluster() override;

    // For a launcher. Returns the job's folder, and throws a Failure.
    QString listen();
    void join(const JobChoice& job);
    // Ranks that have not been killed go on.
    void close();

    // From setPaused(true) on, nodes that come in are paused too.
    void setPaused(bool isPaused);

    bool isEmpty() const { return nodes_.empty() && !isFindingNodes_; }
    bool isAwaited() const;
    QList<Node*> nodes() const;
    // Null if there is none of that name.
    Node* node(const QString& name) const;
    QList<ProcessState> ranks() const;
    // One sentence for each node that does not answer.
    QStringList problems() const;

signals:
    void changed();
    void failed(const QString& reason);
    void nodeLost(const warplight::Node& node);
    void announced(const warplight::protocol::node::Announced& announcement);
    void heard(const warplight::ProcessId& process, const warplight::Event& event);

private:
    void add(std::unique_ptr<Node> node);

    std::optional<JobListener> listener_;
    std::vector<std::unique_ptr<Node>> nodes_;
    bool isFindingNodes_ = false;
    bool isPaused_ = false;
};

} // namespace warplight
