#include "sequences/fault_return.h"

#include "sequences/side_run.h"

namespace warplight {

FaultReturn::FaultReturn(Session& session) : session_(session) {
    // Queued, so that every pane has heard of the stop before the program goes on.
    connect(&session_, &Session::stopped, this, &FaultReturn::onStop, Qt::QueuedConnection);
    connect(&session_, &Session::ended, this, [this](const event::Ended& how) {
        const bool wasUnderWay = isUnderWay();
        work_ = nullptr;
        if (wasUnderWay && (how.exit || !how.failure.isEmpty()))
            emit failed(how.exit ? tr("In this run, that thread has not come to the fault.") : how.failure);
    });
}

bool FaultReturn::isPossible(const Session& session) {
    return session.isStopped() && session.stop().isAtGpuFault() && session.stop().failure() &&
           session.target().kind == TargetKind::Launch;
}

void FaultReturn::thenDo(const std::function<void()>& work) {
    if (!isPossible(session_))
        return work();
    const Finding failure = failureOf(session_.stop()).value_or(Finding{});
    Target target = session_.target();
    target.checks = {};
    target.goal = {.fault =
                       FaultGoal{failure.launches, failure.thread ? failure.thread : session_.selection().focus.gpu}};
    session_.start(target);
    work_ = work;
}

void FaultReturn::onStop() {
    if (!work_ || !session_.isStopped())
        return;
    const std::function<void()> work = std::exchange(work_, nullptr);
    const Stop& stop = session_.stop();
    if (stop.reason == StopReason::Step && stop.onDevice)
        work();
    else if (stop.isAtGpuFault())
        emit failed(
            tr("The fault could not be held back. That takes a kernel with PTX, and the same fault in each run."));
    else
        emit failed(tr("In this run, that thread has not come to the fault."));
}

} // namespace warplight
