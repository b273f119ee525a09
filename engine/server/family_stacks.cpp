// How a Family lists its processes, and merges their stacks while they are paused.
#include "engine/server/family.h"

namespace warplight {
namespace {

constexpr size_t mostEndedListed = 16;

// A launcher is not one of the ranks. An ended rank counts, since it may be the one that the others wait for.
QList<ProcessState> comparedAmong(QList<ProcessState> processes) {
    QSet<int> ranks;
    for (const ProcessState& process : std::as_const(processes))
        if (process.id.rank && process.phase != ProcessPhase::Ended)
            ranks << process.id.rank.value_or(0);
    const bool hasRanks = !ranks.isEmpty();
    processes.removeIf([&](const ProcessState& process) {
        if (process.phase != ProcessPhase::Ended)
            return hasRanks && !process.id.rank;
        const bool isListed = !process.id.rank || ranks.contains(process.id.rank.value_or(0));
        ranks << process.id.rank.value_or(-1);
        return isListed;
    });
    return processes;
}

QString whyNoStack(const ProcessState& process) {
    switch (process.phase) {
    case ProcessPhase::Unknown:
        return process.description;
    case ProcessPhase::Ended:
        return Tr::tr("Ended");
    case ProcessPhase::Running:
        return Tr::tr("Running");
    default:
        return Tr::tr("Reading…");
    }
}

} // namespace

QList<ProcessState> Family::listedProcesses() const {
    const QList<ProcessState> others = ranksWithoutDebugger();
    QList<ProcessState> states;
    for (size_t index = start_.target.kind == TargetKind::Job ? 1 : 0; index < members_.size(); ++index) {
        ProcessState state = members_[index]->state;
        const auto isSame = [&state](const ProcessState& other) { return other.id.isSameAs(state.id); };
        const bool isOld = index > 0 && index + mostEndedListed < members_.size();
        if (state.phase == ProcessPhase::Ended && (isOld || std::ranges::any_of(others, isSame)))
            continue;
        if (const Node* node = nodeOf(state.id); node && !node->problem().isEmpty() && !members_[index]->exit) {
            state.phase = ProcessPhase::Unknown;
            state.description = node->problem();
        }
        states << state;
    }
    return states + others;
}

void Family::publish() {
    if (phase_.is(Over) || (members_.size() == 1 && (!cluster_ || cluster_->isEmpty())))
        return;
    const QList<ProcessState> states = listedProcesses();
    if (states == published_)
        return;
    published_ = states;
    emit happened(event::Processes{states});
    publishSoon();
}

// A hundred nodes answer at once, and the list is made once for all of them.
void Family::publishSoon() {
    if (!nextPublication_.isActive())
        nextPublication_.start();
}

void Family::publishAll() {
    if (!isUnderWay())
        return;
    publish();
    if (isPaused_)
        mergeStacks();
    if (cluster_ && start_.target.kind == TargetKind::Job)
        endIfJobIsGone();
}

void Family::beginMerging() {
    isPaused_ = true;
    stackPatience_.start();
    for (Member* member : living())
        askForStack(*member);
    if (cluster_)
        cluster_->setPaused(true);
    publishSoon();
}

void Family::endMerging() {
    if (cluster_)
        cluster_->setPaused(false);
    showsSmallestGroup_ = false;
    if (!isPaused_)
        return;
    isPaused_ = false;
    emit happened(event::StacksMerged{});
}

void Family::askForStack(Member& member) {
    if (!isPaused_ || !member.is(ProcessPhase::Stopped) || member.stack || member.state.id.pid == 0)
        return;
    ++lastOwnRequest_;
    member.stackRequest = lastOwnRequest_;
    member.link->send(command::Ask{lastOwnRequest_, RankStackRequest{}});
}

void Family::onStackRead(Member& member, const event::Answered& answered) {
    if (answered.id != member.stackRequest)
        return;
    const RankStack* stack = answered.answer ? std::get_if<RankStack>(&*answered.answer) : nullptr;
    member.stack = stack ? *stack : RankStack{.problem = answered.error};
    publishSoon();
}

std::optional<RankStack> Family::stackOf(const ProcessState& process) const {
    const Member* member = memberWith(process.id);
    const Node* node = nodeOf(process.id);
    if (member && process.phase == ProcessPhase::Starting && member->hasComeLate)
        return member->stack;
    if (process.phase != ProcessPhase::Stopped)
        return std::nullopt;
    return member ? member->stack : node->stackOf(process.id.pid);
}

void Family::mergeStacks() {
    QList<RankStack> stacks;
    bool isAwaited = cluster_ && cluster_->isAwaited();
    for (const ProcessState& process : comparedAmong(listedProcesses())) {
        const std::optional<RankStack> read = stackOf(process);
        stacks << read.value_or(RankStack{.problem = whyNoStack(process)});
        stacks.last().process = process.id;
        isAwaited |= !read && process.phase != ProcessPhase::Ended && process.phase != ProcessPhase::Unknown;
    }
    // After that, a process that runs has been told to, or will not stop.
    if (!isAwaited)
        stackPatience_.stop();
    MergedStacks merged = MergedStacks::of(stacks);
    merged.isComplete = !stackPatience_.isActive();
    emit happened(event::StacksMerged{merged});
    if (merged.isComplete && showsSmallestGroup_)
        showSmallestGroup(merged);
}

void Family::showSmallestGroup(const MergedStacks& merged) {
    showsSmallestGroup_ = false;
    for (const QString& problem : cluster_->problems())
        if (std::ranges::find(merged.groups, problem, &StackGroup::problem) != merged.groups.end() ||
            start_.target.kind == TargetKind::Job)
            warnOnce(problem);
    const auto group =
        std::ranges::find_if(merged.groups, [](const StackGroup& each) { return !each.frames.isEmpty(); });
    if (group != merged.groups.end() && current_ == &first())
        control({group->processes.first(), ProcessAction::Follow});
    if (current_ == &first() && first().is(ProcessPhase::Stopped) && !merged.groups.isEmpty())
        showStop();
}

} // namespace warplight
