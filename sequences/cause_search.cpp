#include "sequences/cause_search.h"

namespace warplight {

CauseSearch::CauseSearch(const Session& session) : session_(session) {
    connect(&run_, &SideRun::progressed, this, &CauseSearch::progressed);
    connect(&run_, &SideRun::causesFound, this, &CauseSearch::take);
    connect(&run_, &SideRun::rebuilt, this, [this](const RebuildOutcome& outcome) {
        if (outcome.error.isEmpty() && !rebuiltFiles_.contains(outcome.file))
            rebuiltFiles_ << outcome.file;
    });
    connect(&run_, &SideRun::ended, this, [this](const event::Ended& how) {
        QString ending =
            how.exit ? tr("A second run has ended before it came to that launch (%1).").arg(how.exit->description)
                     : how.failure;
        if (how.exit && session_.state() != State::Idle)
            ending += ' ' + tr("If two runs do not fit on this machine, stop this one and search again.");
        take({.ending = ending});
    });
}

QString CauseSearch::whyNot(const Session& session) {
    if (QString reason = SideRun::whyNot(session.target()); !reason.isEmpty())
        return reason;
    if (!session.stop().failure() || session.state() == State::Running)
        return tr("This is for a kernel's fault, failed assertion or finding, in a program that has the agent.");
    return {};
}

void CauseSearch::begin(const Finding& failure) {
    target_ = session_.target();
    query_ = {failure};
    rebuiltFiles_.clear();
    repeat();
}

void CauseSearch::choose(const CauseChoice& choice) {
    query_.choices.removeIf([&choice](const CauseChoice& other) { return other.step >= choice.step; });
    query_.choices << choice;
    repeat();
}

void CauseSearch::repeat() {
    causes_ = {};
    run_.start(target_, {.causes = query_});
}

void CauseSearch::take(const Causes& causes) {
    causes_.steps << causes.steps;
    causes_.ending = causes.ending;
    if (causes.next)
        run_.start(target_, {.causes = causes.next});
    else
        emit found();
}

std::optional<Target> CauseSearch::targetFor(const CauseStep& step) const {
    Target target = target_;
    target.kind = TargetKind::Launch;
    target.checks = {};
    target.goal = {.destination = step.destination()};
    // Another thread may come to its fault before this one comes to its line.
    if (step.launch.symbol == query_.failure.launches.symbol)
        target.goal.fault = {query_.failure.launches};
    target.rebuild.files << rebuiltFiles_;
    target.rebuild.files.removeDuplicates();
    return target.goal.destination ? std::optional(target) : std::nullopt;
}

} // namespace warplight
