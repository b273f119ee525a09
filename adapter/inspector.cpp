#include "adapter/inspector.h"

namespace warplight::dap {
namespace {

bool isSameFrame(const Focus& one, const Focus& other) {
    return one.isInThreadOf(other) && one.frame == other.frame && one.pythonFrame == other.pythonFrame;
}

} // namespace

Inspector::Inspector(Client& client, Session& session) : session_(session) {
    connect(&client, &Client::answered, this, [this](qint64 number) {
        if (current_ != number)
            return;
        current_.reset();
        QMetaObject::invokeMethod(this, &Inspector::advance, Qt::QueuedConnection);
    });
    connect(&session, &Session::settled, this, &Inspector::advance, Qt::QueuedConnection);
    connect(&session, &Session::ended, this, &Inspector::advance, Qt::QueuedConnection);
    connect(&session, &Session::selectionChanged, this, [this] { ++generation_; });
    connect(&session, &Session::refused, this, [this, &client](const QString& reason) {
        if (whenSettled_)
            refusal_ = reason;
        else
            client.print(reason, true);
    });
}

void Inspector::enqueue(const Request& request, const Continuation& work) {
    waiting_ << Turn{request, work};
    advance();
}

void Inspector::advance() {
    if (!session_.isSettled())
        return;
    if (whenSettled_)
        return std::exchange(whenSettled_, nullptr)();
    if (current_ || waiting_.isEmpty())
        return;
    const Turn turn = waiting_.takeFirst();
    current_ = turn.request.number();
    turn.request.attempt(turn.work);
}

void Inspector::requireStop() const {
    if (session_.state() == State::Idle)
        throw Failure(tr("Nothing is being debugged."));
    if (!session_.isStopped())
        throw Failure(tr("The program is running. Pause it first."));
}

void Inspector::awaitOutcome(const Request& request, const std::function<void(const QString&)>& then) {
    whenSettled_ = [this, request, then] { request.attempt([&] { then(std::exchange(refusal_, {})); }); };
    QMetaObject::invokeMethod(this, &Inspector::advance, Qt::QueuedConnection);
}

void Inspector::select(const Request& request, const Focus& focus, const Continuation& then) {
    requireStop();
    if (isSameFrame(focus, session_.selection().focus))
        return then();
    session_.select(focus);
    awaitOutcome(request, [this, then, stop = session_.stopCount()](const QString& refusal) {
        if (!session_.isStopped() || session_.stopCount() != stop)
            throw Failure(tr("The program has moved on."));
        if (!refusal.isEmpty())
            throw Failure(refusal);
        then();
    });
}

} // namespace warplight::dap
