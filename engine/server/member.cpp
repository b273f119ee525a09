#include "engine/server/member.h"

#include "engine/machine/processes.h"

namespace warplight {
namespace {

int weightOf(Binding binding) {
    return binding == Binding::Bound ? 2 : int(binding == Binding::Broken);
}

BreakpointState stateIn(const QList<BreakpointState>& states, int id) {
    const auto found = std::ranges::find(states, id, &BreakpointState::id);
    return found == states.end() ? BreakpointState{} : *found;
}

bool isAboutBreakpoint(const Finding& finding, const Breakpoint& breakpoint) {
    return (finding.kind == "breakpoint-never-hit" || finding.kind == "no-debug-info") &&
           finding.place == breakpoint.place();
}

// Only a process that has had the breakpoint's code knows why it did not stop there. Failing that, a child knows more
// than its launcher.
std::optional<Finding> whyNeverHit(const Members& members, const Breakpoint& breakpoint) {
    const Member* witness = nullptr;
    int witnessWeight = -1;
    for (const std::unique_ptr<Member>& member : members) {
        const BreakpointState state = stateIn(member->breakpoints, breakpoint.id);
        const bool isFor = !breakpoint.rank || breakpoint.rank == member->state.id.rank;
        if (isFor && (state.hits > 0 || !member->exit))
            return std::nullopt;
        if (isFor && weightOf(state.binding) >= witnessWeight) {
            witness = member.get();
            witnessWeight = weightOf(state.binding);
        }
    }
    if (!witness)
        return Finding{"breakpoint-never-hit",
                       Tr::tr("The breakpoint at %1 was never hit: no process of rank %2 was debugged.")
                           .arg(breakpoint.place().toString(), QString::number(breakpoint.rank.value_or(0))),
                       breakpoint.place()};
    for (const Finding& finding : witness->exit.value_or(Stop{}).findings)
        if (isAboutBreakpoint(finding, breakpoint))
            return finding;
    return std::nullopt;
}

} // namespace

void Member::noteStop(const event::Stopped& event) {
    const Stop& stop = event.stop;
    stopped = event;
    stopped.stop.process = state.id;
    phase.enter(Phase::Stopped, Phase::Running, Phase::Stepping, Phase::Stopped, Phase::Shown);
    checks = stop.checks;
    if (state.id.node.isEmpty())
        state.command = commandOf(state.id.pid);
    state.phase = ProcessPhase::Stopped;
    state.description = stop.description;
    state.place = event.selection.frame.usersCode ? stop.place : stop.pythonPlace.value_or(stop.place);
    for (const Kernel& kernel : stop.kernels)
        state.gpus
            << visibleDevices.split(',', Qt::SkipEmptyParts).value(kernel.device, QString::number(kernel.device));
    state.gpus.removeDuplicates();
}

void Member::noteMotion(Motion motion) {
    // It may be released before it has said that it runs.
    if (!phase.is(Phase::Released))
        phase.enter(motion == Motion::Continue ? Phase::Running : Phase::Stepping, Phase::Running, Phase::Stepping,
                    Phase::Stopped, Phase::Shown);
    stack.reset();
    stackRequest = 0;
    state.phase = ProcessPhase::Running;
    state.description.clear();
    state.place = {};
}

void Member::noteEnd(const std::optional<Stop>& how, const QString& description) {
    exit = how;
    if (how)
        checks = how->checks;
    phase.enter(Phase::Ended, Phase::Running, Phase::Stepping, Phase::Stopped, Phase::Shown, Phase::Released);
    state.phase = ProcessPhase::Ended;
    state.description = description;
    state.place = {};
}

command::SetBreakpoints Member::ownPartOf(command::SetBreakpoints all) const {
    for (Breakpoint& breakpoint : all.breakpoints)
        if (breakpoint.rank && breakpoint.rank != state.id.rank)
            breakpoint.enabled = false;
    return all;
}

QList<BreakpointState> mergedStates(const Members& members) {
    QList<BreakpointState> merged = members.front()->breakpoints;
    QHash<int, qsizetype> indexById;
    for (qsizetype index = 0; index < merged.size(); ++index)
        indexById[merged[index].id] = index;
    for (size_t child = 1; child < members.size(); ++child) {
        for (const BreakpointState& state : std::as_const(members[child]->breakpoints)) {
            // A job that has been joined has no first process to list them.
            if (!indexById.contains(state.id) && members.front()->state.id.pid == 0) {
                indexById[state.id] = merged.size();
                merged << BreakpointState{state.id};
            }
            if (!indexById.contains(state.id))
                continue;
            BreakpointState& known = merged[indexById[state.id]];
            const int hits = known.hits + state.hits;
            if (weightOf(state.binding) >= weightOf(known.binding))
                known = state;
            known.hits = hits;
        }
    }
    return merged;
}

std::optional<CheckOutcome> mergedChecks(const Members& members, const Ending& ending) {
    std::optional<CheckOutcome> merged;
    for (const std::unique_ptr<Member>& member : members) {
        if (!member->checks)
            continue;
        if (!merged)
            merged.emplace();
        CheckOutcome own = *member->checks;
        for (Finding& finding : own.findings)
            finding.launches.rank = member->state.id.rank;
        mergeOutcome(*merged, own);
    }
    // A replay can make findings in a run without checks.
    if (!merged || merged->coverage.isEmpty())
        return merged;
    const auto isUnheard = [](const std::unique_ptr<Member>& member) { return member->usesCuda && !member->checks; };
    if (members.front()->hasUnseenChildren || std::ranges::any_of(members, isUnheard))
        for (const CheckCoverage& each : std::as_const(merged->coverage))
            merged->notChecked << NotChecked{NotChecked::anyKernel, each.check,
                                             Tr::tr("The launches of some of the run's processes are not known.")};
    merged->summary = verdictOf(*merged, ending);
    return merged;
}

RunGoal goalOfRank(RunGoal goal, std::optional<int> rank) {
    const auto isOthers = [rank](const LaunchSpan& launches) { return launches.rank.value_or(0) != rank.value_or(0); };
    if (goal.save && isOthers(goal.save->numbered))
        goal.save.reset();
    if (goal.causes && isOthers(goal.causes->failure.launches))
        goal.causes.reset();
    if (rank.value_or(0) != 0)
        goal.fingerprints.reset();
    if (goal.fault && isOthers(goal.fault->launches))
        goal.fault.reset();
    return goal;
}

Stop mergedExit(const Members& members, const QList<Breakpoint>& breakpoints) {
    Stop exit = members.front()->exit.value_or(Stop{});
    exit.process = members.front()->state.id;
    exit.checks = mergedChecks(members, Ending::of(exit));
    const bool hasRanks =
        std::ranges::any_of(breakpoints, [](const Breakpoint& each) { return each.rank.has_value(); });
    if (members.size() == 1 && !hasRanks)
        return exit;
    exit.findings.clear();
    for (const Breakpoint& breakpoint : breakpoints)
        if (const std::optional<Finding> finding = breakpoint.enabled ? whyNeverHit(members, breakpoint) : std::nullopt)
            exit.findings << *finding;
    exit.findings << exit.checks.value_or(CheckOutcome{}).findings;
    return exit;
}

} // namespace warplight
