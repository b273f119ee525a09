#include "sequences/launch_return.h"

namespace warplight {

LaunchReturn::LaunchReturn(Session& session) : session_(session) {
    // Queued, so that every pane has heard of the stop before the program goes on.
    connect(&session_, &Session::stopped, this, &LaunchReturn::onStop, Qt::QueuedConnection);
    connect(&session_, &Session::started, this, [this] {
        if (!session_.target().goal.savedLaunch)
            origin_.reset();
    });
    connect(
        &session_, &Session::ended, this,
        [this](const event::Ended& how) {
            if (!how.exit || !origin_)
                return;
            emit failed(
                tr("This run has ended without the stop in launch %L1. The program does not do the same each time.")
                    .arg(origin_->ordinal()));
            origin_.reset();
        },
        Qt::QueuedConnection);
}

QString LaunchReturn::whyNot() const {
    const ReplayState& replay = session_.stop().replay;
    if (replay.isPossible)
        return tr("This launch is saved already.");
    if (!replay.wasSkipped)
        return tr("This is for a stop in a launch that came too soon after the last to be saved.");
    if (session_.target().kind != TargetKind::Launch)
        return tr("Warplight has not started this process, so it cannot run it again.");
    return {};
}

Target LaunchReturn::begin() {
    origin_ = latest_;
    Target target = session_.target();
    target.goal = {.savedLaunch = latest_.stop.replay.choice};
    return target;
}

Breakpoint LaunchReturn::destinationOfStop() const {
    const GpuThread thread = session_.selection().focus.gpu.value_or(GpuThread{});
    Breakpoint destination = session_.destinationIn(thread);
    // In a loop, the breakpoint's condition tells which arrival it was.
    for (const Breakpoint& hit : session_.breakpoints())
        if (hit.id == session_.stop().breakpoint)
            destination = {0, hit.kind, hit.subject, hit.line, hit.condition};
    destination.block = thread.block;
    destination.thread = thread.thread;
    return destination;
}

bool LaunchReturn::isAtPlaceOf(const Origin& origin) const {
    const Stop& stop = session_.stop();
    return stop.reason == origin.stop.reason && stop.place.file == origin.stop.place.file &&
           stop.place.line == origin.stop.place.line;
}

bool LaunchReturn::isBefore(const Origin& origin) const {
    const Stop& stop = session_.stop();
    if (!stop.onDevice || session_.selection().kernel.name != origin.kernel ||
        stop.process.rank != origin.stop.process.rank)
        return true;
    if (!stop.replay.choice)
        return false;
    const LaunchChoice& launch = *stop.replay.choice;
    if (launch.symbol != origin.stop.replay.choice.value_or(LaunchChoice{}).symbol || launch.ordinal < origin.ordinal())
        return true;
    // No replay leads to a check's stop, so the launch runs on to it.
    return launch.ordinal == origin.ordinal() && origin.stop.reason == StopReason::Check && !isAtPlaceOf(origin);
}

void LaunchReturn::onStop() {
    if (!session_.isStopped())
        return;
    latest_ = {session_.stop(), session_.selection().kernel.name, destinationOfStop()};
    const StopReason reason = session_.stop().reason;
    if (reason != StopReason::Breakpoint && reason != StopReason::Check)
        origin_.reset();
    if (!origin_)
        return;
    const Origin origin = *origin_;
    if (isBefore(origin))
        return session_.resume(Motion::Continue);
    origin_.reset();
    arrive(origin);
}

void LaunchReturn::arrive(const Origin& origin) {
    const ReplayState& replay = session_.stop().replay;
    if (!replay.choice)
        return emit failed(
            tr("It is not known whether this is launch %L1. %2").arg(origin.ordinal()).arg(replay.refusal));
    if (replay.choice->ordinal != origin.ordinal())
        return emit failed(
            tr("This is launch %L1. This run has not stopped in launch %L2, so the program does not do the same each "
               "time.")
                .arg(replay.choice->ordinal)
                .arg(origin.ordinal()));
    const bool isThere = latest_.destination.block == origin.destination.block &&
                         latest_.destination.thread == origin.destination.thread && isAtPlaceOf(origin);
    if (!isThere && origin.stop.reason != StopReason::Check)
        session_.resume(Motion::ReplayTo, origin.destination);
}

} // namespace warplight
