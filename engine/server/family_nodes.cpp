// What a Family does about the ranks on other nodes.
#include "engine/server/family.h"

namespace warplight {
namespace {

using protocol::node::Action;

// Its Server is in the node's monitor, and its events come through the Cluster.
class NodeLink : public Link {
public:
    NodeLink(Node& node, qint64 pid) : node_(&node), pid_(pid) {}

    void send(const Command& command) override {
        if (node_)
            node_->send(pid_, command);
    }

private:
    QPointer<Node> node_;
    qint64 pid_;
};

bool isReachable(const ProcessState& rank) {
    return rank.phase == ProcessPhase::Running || rank.phase == ProcessPhase::Stopped;
}

} // namespace

void Family::openCluster() {
    cluster_ = new Cluster(this);
    connect(cluster_, &Cluster::changed, this, &Family::publishSoon);
    connect(cluster_, &Cluster::failed, this, [this](const QString& reason) { abandonRun({{}, reason, true}); });
    connect(cluster_, &Cluster::nodeLost, this, [this](const Node& node) { guarded([&] { onNodeLost(node); }); });
    connect(cluster_, &Cluster::announced, this, &Family::adopt);
    connect(cluster_, &Cluster::heard, this, [this](const ProcessId& process, const Event& event) {
        if (Member* member = memberWith(process))
            guarded([&] { onEvent(*member, event); });
    });
    cluster_->join(start_.target.job);
}

void Family::closeCluster() {
    if (!cluster_)
        return;
    cluster_->disconnect(this);
    cluster_->close();
    // Later, since this may have been called by one of its signals.
    std::exchange(cluster_, nullptr)->deleteLater();
}

Node* Family::nodeOf(const ProcessId& process) const {
    return cluster_ && !process.node.isEmpty() ? cluster_->node(process.node) : nullptr;
}

void Family::connectNode(Member& member, Node& node) {
    member.link = std::make_unique<NodeLink>(node, member.state.id.pid);
}

void Family::serveLauncher(qint64 pid) {
    const Result<QString> folder = attempt([this] { return cluster_->listen(); });
    listener_->tellLauncher(pid, folder.valueOr({}));
    if (!folder)
        warnOnce(tr("Ranks on other machines are not followed. %1").arg(folder.error()));
}

QList<ProcessState> Family::ranksWithoutDebugger() const {
    QList<ProcessState> ranks = cluster_ ? cluster_->ranks() : QList<ProcessState>();
    ranks.removeIf([this](const ProcessState& rank) {
        return std::ranges::any_of(members_, [&rank](const std::unique_ptr<Member>& member) {
            return member->state.id.isSameAs(rank.id) && (!member->is(ProcessPhase::Ended) || member->exit);
        });
    });
    return ranks;
}

Member* Family::attachTo(const ProcessState& rank) {
    const QString refusal = isReachable(rank) ? whyNoMoreProcesses() : rank.description;
    if (!refusal.isEmpty())
        warnOnce(refusal);
    if (!isReachable(rank) || !refusal.isEmpty())
        return nullptr;
    Member& member = addMember({rank.id, rank.command}, {});
    member.hasComeLate = true;
    return &member;
}

void Family::attachWhereBreakpointsApply() {
    if (start_.target.runsWithoutDebugger())
        return;
    for (const ProcessState& rank : ranksWithoutDebugger()) {
        const bool isAlive = rank.phase != ProcessPhase::Ended && rank.phase != ProcessPhase::Unknown;
        if (Member* member = isAlive && hasBreakpointFor(rank.id) ? attachTo(rank) : nullptr)
            member->resumesWhenAttached = true;
    }
}

void Family::controlWithoutDebugger(const command::ControlProcess& control) {
    const QList<ProcessState> ranks = ranksWithoutDebugger();
    const auto rank =
        std::ranges::find_if(ranks, [&](const ProcessState& each) { return each.id.isSameAs(control.process); });
    if (rank == ranks.end())
        return;
    switch (control.action) {
    case ProcessAction::Follow:
        if (Member* member = start_.target.runsWithoutDebugger() ? nullptr : attachTo(*rank))
            makeCurrent(*member);
        break;
    case ProcessAction::Continue:
        return nodeOf(rank->id)->control(Action::Continue, rank->id.pid);
    case ProcessAction::Pause:
        return nodeOf(rank->id)->control(Action::Pause, rank->id.pid);
    case ProcessAction::Kill:
        return nodeOf(rank->id)->control(Action::Kill, rank->id.pid);
    }
}

void Family::onNodeLost(const Node& node) {
    // Slurm ends the monitor once the node's ranks have ended.
    const bool hadRanks =
        std::ranges::any_of(node.ranks(), [](const ProcessState& rank) { return rank.phase != ProcessPhase::Ended; });
    if (!node.endsWithRun() || (hadRanks && isPaused_))
        warnOnce(node.problem());
    for (Member* member : living()) {
        if (nodeOf(member->state.id) == &node) {
            member->noteEnd(std::nullopt, node.problem());
            release(*member);
        }
    }
    followNextStop();
    endIfOver();
    publishSoon();
}

void Family::endIfJobIsGone() {
    const QList<ProcessState> ranks = cluster_->ranks();
    const auto mayAnswerAgain = [this](const ProcessState& rank) {
        return rank.phase == ProcessPhase::Unknown && !nodeOf(rank.id)->isLost();
    };
    if (cluster_->isAwaited() || living().size() > 1 || std::ranges::any_of(ranks, isReachable) ||
        std::ranges::any_of(ranks, mayAnswerAgain))
        return;
    if (!ranks.isEmpty())
        return abandonRun({Stop{.reason = StopReason::Exited, .description = tr("No rank of the job is left")}});
    const QString nothing =
        tr("No process on standby was found for %1. Start each rank with “warplight --standby --”.");
    abandonRun({{}, cluster_->problems().value(0, nothing.arg(start_.target.job.title()))});
}

} // namespace warplight
