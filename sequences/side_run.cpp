#include "sequences/side_run.h"

namespace warplight {

std::optional<Finding> failureOf(const Stop& stop) {
    std::optional<Finding> failure = stop.failure();
    if (failure && stop.reason != StopReason::Exited)
        failure->launches.rank = stop.process.rank;
    return failure;
}

QString SideRun::whyNot(const Target& target) {
    return target.startsProgram() ? QString()
                                  : tr("Warplight has not started this process, so it cannot run it again.");
}

void SideRun::makeSession() {
    session_ = std::make_unique<Session>(main_.machine());
    // The first run has had the input, so this one finds its end.
    session_->setStreams(Streams::Relayed);
    connect(session_.get(), &Session::inputWanted, this, [this] { session_->sendInput({}); });
    connect(session_.get(), &Session::progressChanged, this, [this] { emit progressed(session_->progress()); });
    connect(session_.get(), &Session::rebuilt, this, &SideRun::rebuilt);
    connect(session_.get(), &Session::causesFound, this, [this](const Causes& causes) {
        cancel();
        emit causesFound(causes);
    });
    connect(session_.get(), &Session::launchSaved, this, [this](const SavedLaunch& saved) {
        cancel();
        emit launchSaved(saved);
    });
    connect(session_.get(), &Session::resultFetched, this, [this](const Place& calledAt) {
        cancel();
        emit resultFetched(calledAt);
    });
    connect(session_.get(), &Session::ended, this, [this](const event::Ended& how) {
        if (!isUnderWay_)
            return;
        isUnderWay_ = false;
        emit ended(how);
    });
}

void SideRun::start(Target target, const RunGoal& goal) {
    if (!session_)
        makeSession();
    cancel();
    target.kind = TargetKind::CheckOnly;
    target.goal = goal;
    target.checks = {};
    target.rebuild.files.clear();
    target.rebuild.replacesAll = true;
    // What the first run has written there must stay.
    target.files.output.clear();
    target.files.error.clear();
    session_->setMachine(main_.machine());
    session_->setBreakpoints({}, main_.breakOptions());
    session_->start(target);
    isUnderWay_ = true;
    emit progressed(tr("Running the program again"));
}

void SideRun::cancel() {
    isUnderWay_ = false;
    if (session_)
        session_->end();
}

} // namespace warplight
