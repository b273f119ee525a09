#include "sequences/writer_search.h"

namespace warplight {

WriterSearch::WriterSearch(Session& session) : session_(session) {
    connect(&faultReturn_, &FaultReturn::failed, this, &WriterSearch::failed);
    connect(&session, &Session::stopped, this, &WriterSearch::onStop);
    connect(&session, &Session::ended, this, [this](const event::Ended& how) {
        const bool wasAwaited = isWaiting_ || isRunningAgain_;
        isWaiting_ = false;
        isRunningAgain_ = false;
        if (wasAwaited)
            emit failed(
                how.exit ? tr("This run has ended before that moment, so the program does not do the same each time.")
                         : tr("The search for the writer did not come to its end."));
    });
}

void WriterSearch::begin(const LocateRequest& request) {
    if (!session_.isLive() || !session_.isStopped())
        return emit failed(tr("This needs a live program that has stopped."));
    locate(request, std::nullopt);
}

void WriterSearch::beginAtEnd(const GpuCell& cell) {
    writers_ = {.cell = cell, .moment = session_.stop().operations};
    if (const QString why = whyNotRunAgain(); !why.isEmpty())
        return emit failed(why);
    start({.cell = cell, .moment = writers_.moment, .knowsValue = false});
    isWaiting_ = true;
}

void WriterSearch::locate(const LocateRequest& request, const std::optional<GpuCell>& before) {
    session_.ask(request, this, [=, this](const Result<GpuCell>& cell) {
        if (!cell)
            return emit failed(cell.error());
        if (cell->count != 1)
            return emit failed(tr("%1 is more than one number. Choose one of them.").arg(cell->expression));
        if (before && (before->allocationSerial != cell->allocationSerial || before->offset != cell->offset))
            return emit failed(tr("In this run, other memory lies there. Choose the value again."));
        if (FaultReturn::isPossible(session_))
            faultReturn_.thenDo([this, request, found = *cell] { locate(request, found); });
        else
            search(*cell);
    });
}

void WriterSearch::search(const GpuCell& cell) {
    const Stop& stop = session_.stop();
    writers_ = {.cell = cell, .moment = stop.operations};
    wasKernelRunning_ = !stop.kernels.isEmpty() && !stop.replay.isPossible;
    if (!stop.replay.isPossible && cell.block)
        return emit failed(tr("This launch cannot be replayed. %1").arg(stop.replay.refusal));
    if (!stop.replay.isPossible)
        return emit found();
    isWaiting_ = true;
    session_.resume({.motion = Motion::FindWriters, .cell = cell});
}

void WriterSearch::onStop() {
    // The first run has gone past these too.
    if (isRunningAgain_ && session_.stop().reason == StopReason::Check) {
        QMetaObject::invokeMethod(
            this, [this] { session_.resume(Motion::Continue); }, Qt::QueuedConnection);
        return;
    }
    isRunningAgain_ = false;
    if (!isWaiting_)
        return;
    isWaiting_ = false;
    session_.ask(WritersRequest{}, this, [this](const Result<Writers>& answer) {
        if (!answer)
            return emit failed(answer.error());
        writers_ = *answer;
        emit found();
    });
}

QString WriterSearch::whyNotRunAgain() const {
    if (session_.target().kind != TargetKind::Launch)
        return tr("Warplight has not started this process, so it cannot run it again.");
    if (!session_.processes().isEmpty())
        return tr("Earlier launches can be searched only in a run that has one process.");
    if (writers_.cell.allocationSerial == 0)
        return tr("It is not in an allocation, so another run could not find it.");
    if (writers_.moment == 0 && !writers_.coversRun)
        return tr("Nothing has been launched, copied or filled before.");
    return {};
}

bool WriterSearch::isInHeldLaunch(const Writer& writer) const {
    const ReplayState& replay = session_.stop().replay;
    return session_.isStopped() && replay.isPossible && replay.launch == writer.launchNumber;
}

QString WriterSearch::whyNotGoTo(const Writer& writer) const {
    if (!writer.thread)
        return tr("No thread is known for this write.");
    if (isInHeldLaunch(writer))
        return {};
    if (writer.launch.ordinal == 0)
        return tr("A graph has made this launch, and another run cannot find it.");
    return whyNotRunAgain();
}

void WriterSearch::start(const WriterQuery& query) {
    Target target = session_.target();
    target.goal = {.writerQuery = query, .fault = target.goal.fault};
    if (target.goal.fault)
        target.goal.fault->thread.reset();
    session_.start(target);
    isRunningAgain_ = true;
}

void WriterSearch::runAgain() {
    start({.cell = writers_.cell, .moment = writers_.moment, .wasRunning = wasKernelRunning_, .nodes = writers_.nodes});
    isWaiting_ = true;
}

void WriterSearch::goTo(const Writer& writer) {
    if (isInHeldLaunch(writer))
        session_.resume({.motion = Motion::ToWriter, .cell = writers_.cell, .writer = writer});
    else
        start({.cell = writers_.cell, .goal = writer});
}

} // namespace warplight
