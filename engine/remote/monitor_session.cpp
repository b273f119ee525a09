#include "engine/remote/monitor_session.h"

namespace warplight {

MonitorSession::MonitorSession(MonitorSettings settings, Channel& channel)
    : settings_(std::move(settings)), channel_(channel) {
    connect(&channel_, &Channel::received, this, &MonitorSession::receive);
    connect(&channel_, &Channel::bulkWanted, this, &MonitorSession::sendDump);
    connect(&channel_, &Channel::caughtUp, this, &MonitorSession::sendOutput);
    connect(link_.get(), &Link::received, this, &MonitorSession::report);
}

// A detach can take seconds, in which other connections would miss their heartbeats.
MonitorSession::~MonitorSession() {
    retire(std::move(link_));
}

void MonitorSession::receive(const protocol::Message& message) {
    std::visit(Overloaded{
                   [&](const protocol::Order& order) { obey(order.command); },
                   [&](const protocol::SyncPlan& plan) {
                       const protocol::SyncNeeds needs = sync_.emplace(settings_.syncFolder, plan).needs();
                       channel_.send(needs);
                       if (needs.files.isEmpty())
                           channel_.send(sync_->result());
                   },
                   [&](const protocol::FilePiece& piece) {
                       if (sync_ && sync_->run() == piece.run)
                           sync_->write(piece);
                   },
                   [&](const protocol::SyncEnd& end) {
                       if (sync_ && sync_->run() == end.run)
                           channel_.send(sync_->result());
                   },
                   [&](const protocol::FetchDump& fetch) {
                       dump_.close();
                       dump_.setFileName(dumpFolder_.emplace().filePath("dump"));
                       link_->send(command::Ask{dumpRequest_ = fetch.id, SaveDumpRequest{dump_.fileName(), fetch.gpu}});
                   },
                   [&](const auto&) {
                       report(event::Warning{tr("The monitor was sent a message that only a monitor sends.")});
                   },
               },
               message);
}

void MonitorSession::obey(const Command& command) {
    const auto* ask = std::get_if<command::Ask>(&command);
    const auto* start = std::get_if<command::Start>(&command);
    const QString attachIsOff = tr("Attaching is off on this monitor. Start it with --allow-attach.");
    if (std::holds_alternative<command::End>(command))
        sync_.reset();
    if (ask && std::holds_alternative<ProcessListRequest>(ask->request) && !settings_.allowsAttach) {
        report(event::Answered{ask->id, std::nullopt, attachIsOff});
    } else if (start && (start->target.kind == TargetKind::Attach || !start->target.job.isEmpty()) &&
               !settings_.allowsAttach) {
        report(event::Began{start->run});
        report(event::Ended{std::nullopt, attachIsOff});
    } else {
        link_->send(command);
    }
}

void MonitorSession::sendOutput() {
    if (!heldOutput_.text.isEmpty())
        channel_.send(protocol::News{std::exchange(heldOutput_, {})});
}

void MonitorSession::report(const Event& event) {
    // A flood is cut to its newest part, so that on a narrow link it neither piles up nor holds up a stop.
    if (const auto* output = std::get_if<event::Output>(&event)) {
        constexpr qsizetype mostHeld = 1 << 18;
        if (output->process != heldOutput_.process)
            sendOutput();
        heldOutput_.process = output->process;
        QString& text = heldOutput_.text;
        const qsizetype excess = std::max(output->droppedBytes ? text.size() : 0,
                                          channel_.isCongested() ? text.size() + output->text.size() - mostHeld : 0);
        text += output->text;
        heldOutput_.droppedBytes += output->droppedBytes + QStringView(text).first(excess).toUtf8().size();
        text.remove(0, excess);
        return channel_.isCongested() ? void() : sendOutput();
    }
    if (std::holds_alternative<event::Stopped>(event) || std::holds_alternative<event::Ended>(event) ||
        std::holds_alternative<event::Began>(event))
        sendOutput();
    const auto* answered = std::get_if<event::Answered>(&event);
    const Answer* answer = answered && answered->answer ? &*answered->answer : nullptr;
    if (answer && answered->id == dumpRequest_ && dump_.open(QIODevice::ReadOnly))
        return sendDump();
    const bool isBulk = answer && std::visit(
                                      []<typename A>(const A&) {
                                          return requires {
                                              A::isBulk;
                                          };
                                      },
                                      *answer);
    isBulk ? channel_.sendBulk(protocol::News{event}) : channel_.send(protocol::News{event});
}

void MonitorSession::sendDump() {
    while (dump_.isOpen() && channel_.wantsBulk()) {
        const QByteArray bytes = dump_.read(Channel::pieceSize);
        if (dump_.error() == QFile::NoError)
            channel_.sendBulk(protocol::DumpPiece{dumpRequest_, bytes});
        else
            report(event::Answered{dumpRequest_, std::nullopt, dump_.errorString()});
        if (bytes.isEmpty()) {
            dump_.close();
            dumpFolder_.reset();
        }
    }
}

} // namespace warplight
