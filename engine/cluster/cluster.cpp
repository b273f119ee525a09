#include "engine/cluster/cluster.h"

#include "engine/cluster/slurm.h"

namespace warplight {

using protocol::node::Action;

Cluster::~Cluster() {
    close();
}

QString Cluster::listen() {
    if (listener_)
        return listener_->folder();
    JobListener& listener = listener_.emplace();
    connect(&listener.server(), &KeyServer::admitted, this,
            [this](QSslSocket* socket) { add(std::make_unique<Node>(socket)); });
    return listener.folder();
}

void Cluster::join(const JobChoice& job) {
    for (const QString& host : job.hosts)
        add(std::make_unique<Node>(host, Machine{.name = host, .address = "ssh://" + host}, QString()));
    if (job.slurmJob.isEmpty())
        return;
    isFindingNodes_ = true;
    findSlurmJob(job.slurmJob, this, [this](const Result<SlurmJob>& found) {
        if (!isFindingNodes_)
            return;
        isFindingNodes_ = false;
        if (!found)
            return emit failed(found.error());
        for (const QString& name : found->nodes)
            add(std::make_unique<Node>(name, found->machineFor(name), found->id));
        emit changed();
    });
}

void Cluster::add(std::unique_ptr<Node> node) {
    connect(node.get(), &Node::changed, this, &Cluster::changed);
    connect(node.get(), &Node::announced, this, &Cluster::announced);
    connect(node.get(), &Node::heard, this, &Cluster::heard);
    connect(node.get(), &Node::lost, this, [this, &added = *node] { emit nodeLost(added); });
    if (isPaused_)
        node->control(Action::Pause);
    nodes_.push_back(std::move(node));
}

void Cluster::close() {
    isFindingNodes_ = false;
    if (listener_)
        listener_->server().close();
    for (const std::unique_ptr<Node>& node : nodes_)
        node->close();
}

void Cluster::setPaused(bool isPaused) {
    isPaused_ = isPaused;
    for (const std::unique_ptr<Node>& node : nodes_)
        node->control(isPaused ? Action::Pause : Action::Continue);
}

bool Cluster::isAwaited() const {
    return isFindingNodes_ || std::ranges::any_of(nodes_, &Node::isAwaited);
}

QList<Node*> Cluster::nodes() const {
    QList<Node*> all;
    for (const std::unique_ptr<Node>& node : nodes_)
        all << node.get();
    return all;
}

// Slurm ends a monitor with its step, so a later step brings another of the same name.
Node* Cluster::node(const QString& name) const {
    const auto newest = std::ranges::find(nodes_.rbegin(), nodes_.rend(), name, &Node::name);
    return newest == nodes_.rend() ? nullptr : newest->get();
}

QList<ProcessState> Cluster::ranks() const {
    QList<ProcessState> all;
    for (const std::unique_ptr<Node>& each : nodes_)
        if (!each->isLost() || node(each->name()) == each.get())
            all << each->ranks();
    return all;
}

QStringList Cluster::problems() const {
    QStringList all;
    for (const std::unique_ptr<Node>& node : nodes_)
        if (!node->problem().isEmpty())
            all << node->problem();
    return all;
}

} // namespace warplight
