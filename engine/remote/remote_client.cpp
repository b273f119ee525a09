#include "engine/remote/remote_client.h"

#include "engine/api/source_paths.h"
#include "engine/machine/files.h"

namespace warplight {
namespace {

// The other machine gets no more of this one's files than a line of a program's source.
QString localSourceLine(const Place& place) {
    return isCppSource(place.file) ? lineOfFile(place.file, place.line) : QString();
}

} // namespace

RemoteClient::RemoteClient(Machine machine) : machine_(std::move(machine)) {
    connect(compiler_, &LocalCompiler::compiled, this, &RemoteClient::receive);
}

RemoteClient::~RemoteClient() {
    sync_.reset();
    delete copier_.release();
    delete transport_.release();
}

void RemoteClient::receive(const Command& command) {
    compiler_->note(command);
    const auto* ask = std::get_if<command::Ask>(&command);
    if (ask) {
        unanswered_.insert(ask->id, ask->request);
        if (answerHere(*ask))
            return;
    } else if (const auto* start = std::get_if<command::Start>(&command)) {
        emit happened(event::Began{run_ = start->run});
        emit happened(event::Progress{tr("Connecting to %1").arg(machine_.title())});
    } else if (std::holds_alternative<command::End>(command)) {
        abandonStart(tr("Debugging has ended."));
    }
    if (ask || std::holds_alternative<command::Start>(command))
        connectIfNeeded();
    if (transport_ || copier_)
        waiting_.push_back(command);
    forwardWaiting();
}

bool RemoteClient::answerHere(const command::Ask& ask) {
    if (const auto* read = std::get_if<ReadFileRequest>(&ask.request); read && (sourcesAreHere_ || !transport_)) {
        if (const Result<MachineFile> file = attempt([&] { return readFile(*read); })) {
            answer(ask.id, *file);
            return true;
        }
    } else if (std::holds_alternative<CopyMonitorRequest>(ask.request)) {
        copyMonitor();
        return true;
    }
    return false;
}

void RemoteClient::copyMonitor() {
    if (copier_)
        return;
    const Result<Done> begun = attempt([&] { copier_.reset(new MonitorCopier(machine_)); });
    if (!begun)
        return onCopied(begun.error());
    connect(copier_.get(), &MonitorCopier::finished, this, &RemoteClient::onCopied);
    if (run_ != 0)
        emit happened(event::Progress{tr("Copying the monitor to %1").arg(machine_.title())});
}

void RemoteClient::onCopied(const QString& error) {
    copier_.reset();
    if (!error.isEmpty())
        return lose(error);
    for (const quint64 id : unanswered_.keys())
        if (std::holds_alternative<CopyMonitorRequest>(unanswered_[id]))
            answer(id, Done{});
    hasJustCopied_ = !waiting_.empty();
    if (hasJustCopied_)
        connectIfNeeded();
}

void RemoteClient::answer(quint64 id, const std::optional<Answer>& value, const QString& error) {
    if (unanswered_.remove(id))
        emit happened(event::Answered{id, value, error});
}

void RemoteClient::connectIfNeeded() {
    if (transport_ || copier_)
        return;
    transport_.reset(new Transport(machine_));
    remoteRun_ = 0;
    connect(transport_.get(), &Transport::failed, this, &RemoteClient::onFailure);
    connect(&transport_->channel(), &Channel::opened, this, &RemoteClient::forwardWaiting);
    connect(&transport_->channel(), &Channel::received, this, &RemoteClient::hear);
    transport_->open();
}

void RemoteClient::forwardWaiting() {
    while (transport_ && transport_->channel().isOpen() && !sync_ && !waiting_.empty()) {
        const Command command = std::move(waiting_.front());
        waiting_.pop_front();
        forward(command);
    }
}

void RemoteClient::forward(const Command& command) {
    const auto* start = std::get_if<command::Start>(&command);
    const auto* ask = std::get_if<command::Ask>(&command);
    if (start && machine_.syncs)
        return beginSync(*start);
    if (const auto* save = ask ? std::get_if<SaveDumpRequest>(&ask->request) : nullptr) {
        if (dump_)
            return answer(ask->id, std::nullopt, tr("Another dump is still on its way."));
        dump_ = std::make_unique<QSaveFile>(save->path);
        if (dump_->open(QIODevice::WriteOnly))
            return transport_->channel().send(protocol::FetchDump{ask->id, save->gpu});
        return answer(ask->id, std::nullopt,
                      tr("Cannot write %1: %2.").arg(save->path, std::exchange(dump_, nullptr)->errorString()));
    }
    transport_->channel().send(protocol::Order{command});
}

void RemoteClient::beginSync(const command::Start& start) {
    sync_ = std::make_unique<SyncSender>(transport_->channel(), start);
    connect(sync_.get(), &SyncSender::progressed, this,
            [this](const QString& text) { emit happened(event::Progress{text}); });
    const auto carryOn = [this](const command::Start& synced, const QString& error) {
        if (synced.run != run_)
            return;
        sync_.reset();
        sourcesAreHere_ = synced.target.sync.mirrorsSources;
        const QString failure = tr("The files could not be synchronized. %1").arg(error);
        if (!error.isEmpty() && synced.target.sync.abortsOnFailure) {
            abandonStart(failure);
            return emit happened(event::Ended{std::nullopt, failure});
        }
        if (!error.isEmpty())
            emit happened(event::Warning{failure});
        transport_->channel().send(protocol::Order{synced});
        forwardWaiting();
    };
    connect(sync_.get(), &SyncSender::finished, this, carryOn, Qt::QueuedConnection);
    sync_->begin();
}

// Questions about the machine stay. A login or a copy that nothing waits for any more is given up.
void RemoteClient::abandonStart(const QString& reason) {
    run_ = 0;
    sync_.reset();
    std::erase_if(waiting_, [&](const Command& command) {
        const auto* ask = std::get_if<command::Ask>(&command);
        if (ask && std::visit([]<typename R>(const R&) { return MachineRequest<R>; }, ask->request))
            return false;
        if (ask)
            answer(ask->id, std::nullopt, reason);
        return true;
    });
    if (transport_ && !transport_->channel().isOpen() && waiting_.empty())
        transport_.reset();
    if (unanswered_.isEmpty())
        copier_.reset();
    forwardWaiting();
}

void RemoteClient::hear(const protocol::Message& message) {
    if (!transport_ || sender() != &transport_->channel())
        return;
    if (const auto* news = std::get_if<protocol::News>(&message)) {
        pass(news->event);
    } else if (const auto* piece = std::get_if<protocol::DumpPiece>(&message)) {
        saveDumpPiece(*piece);
    } else if (sync_) {
        sync_->receive(message);
    }
}

void RemoteClient::pass(Event event) {
    if (const auto* answered = std::get_if<event::Answered>(&event)) {
        const Request request = unanswered_.value(answered->id);
        if (std::holds_alternative<SaveDumpRequest>(request))
            dump_.reset();
        if (const auto* read = std::get_if<ReadFileRequest>(&request); read && !answered->answer)
            if (const Result<MachineFile> file = attempt([&] { return readFile(*read); }))
                return answer(answered->id, *file);
        return answer(answered->id, answered->answer, answered->error);
    }
    if (const auto* began = std::get_if<event::Began>(&event))
        remoteRun_ = began->run;
    if (const auto* wanted = std::get_if<event::LineWanted>(&event))
        return transport_->channel().send(
            protocol::Order{command::SourceLine{sourcesAreHere_ ? localSourceLine(wanted->place) : QString()}});
    if (remoteRun_ != run_ || run_ == 0)
        return;
    if (const auto* wanted = std::get_if<event::CompileWanted>(&event))
        return compiler_->compile(*wanted);
    if (std::holds_alternative<event::Ended>(event))
        run_ = 0;
    emit happened(event);
}

void RemoteClient::saveDumpPiece(const protocol::DumpPiece& piece) {
    if (!dump_ || !unanswered_.contains(piece.id))
        return;
    const bool isWritten = piece.bytes.isEmpty() ? dump_->commit() : dump_->write(piece.bytes) == piece.bytes.size();
    if (!isWritten)
        answer(piece.id, std::nullopt, tr("Cannot write %1: %2.").arg(dump_->fileName(), dump_->errorString()));
    else if (piece.bytes.isEmpty())
        answer(piece.id, Done{});
    if (!unanswered_.contains(piece.id))
        dump_.reset();
}

void RemoteClient::onFailure(const QString& reason, bool lacksMonitor) {
    if (!lacksMonitor || hasJustCopied_)
        return lose(reason);
    transport_.reset();
    copyMonitor();
}

void RemoteClient::lose(const QString& reason) {
    hasJustCopied_ = false;
    compiler_->cancel();
    sync_.reset();
    transport_.reset();
    dump_.reset();
    waiting_.clear();
    if (std::exchange(run_, 0) != 0)
        emit happened(event::Ended{std::nullopt, reason, false, Remedy::Reconnect});
    for (const quint64 id : unanswered_.keys())
        answer(id, std::nullopt, reason);
}

} // namespace warplight
