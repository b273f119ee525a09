#pragma once

#include "engine/api/link.h"
#include "engine/api/state_machine.h"
#include "engine/api/verdict.h"

#include <QSet>
#include <deque>

namespace warplight {

// One process of a run, and what its Server has last said about it.
struct Member {
    enum class Phase {
        Running,
        Stepping, // The user waits for its next stop.
        Stopped,
        Shown,    // The user has seen that stop.
        Released, // It has no debugger, and has been told to go on alone.
        Ended
    };

    ProcessState state;
    QString visibleDevices; // Its CUDA_VISIBLE_DEVICES.
    QString mailbox;
    std::unique_ptr<Link> link;

    event::Stopped stopped;   // While it is.
    std::optional<Stop> exit; // If it has ended by itself.
    QList<BreakpointState> breakpoints;
    std::optional<CheckOutcome> checks;
    int timesSeenAsZombie = 0;
    bool usesCuda = false;          // It has come in for that reason.
    bool hasUnseenChildren = false; // Of the first: some process has been turned away.

    // For a rank on another node that has run without a debugger.
    bool hasComeLate = false;
    bool resumesWhenAttached = false;

    std::optional<RankStack> stack; // Of its stop.
    quint64 stackRequest = 0;

    // What it has yet to answer. The Session does not wait for a selection that is marked false.
    QSet<quint64> requests;
    std::deque<bool> selections;

    StateMachine<Phase> phase{"Member"}; // Only the functions below change it.

    bool is(ProcessPhase shown) const { return state.phase == shown; }
    bool isStepping() const { return phase.is(Phase::Stepping); }
    bool wasShown() const { return phase.is(Phase::Shown); }
    void noteShown() { phase.enter(Phase::Shown, Phase::Stopped, Phase::Shown); }
    void noteRelease() { phase.enter(Phase::Released, Phase::Running); }
    void noteStop(const event::Stopped& event);
    void noteMotion(Motion motion);
    void noteEnd(const std::optional<Stop>& how, const QString& description);
    // With those that are for other ranks switched off.
    command::SetBreakpoints ownPartOf(command::SetBreakpoints all) const;
};

// The first process comes first.
using Members = std::vector<std::unique_ptr<Member>>;

// What the processes have to say, as one would.
QList<BreakpointState> mergedStates(const Members& members);
std::optional<CheckOutcome> mergedChecks(const Members& members, const Ending& ending);
// Without what is about another rank's launch.
RunGoal goalOfRank(RunGoal goal, std::optional<int> rank);
Stop mergedExit(const Members& members, const QList<Breakpoint>& breakpoints);

} // namespace warplight
