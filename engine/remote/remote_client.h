#pragma once

#include "engine/remote/local_compiler.h"
#include "engine/remote/monitor_copier.h"
#include "engine/remote/sync_sender.h"
#include "engine/remote/transport.h"

#include <QSaveFile>

namespace warplight {

// Stands in for a Server, and passes commands to the one in a monitor. It connects when it is first needed, and again
// after a loss. Where the other machine lacks this build's monitor, it copies that there first.
class RemoteClient : public QObject {
    Q_OBJECT
public:
    explicit RemoteClient(Machine machine);
    ~RemoteClient() override;
    void receive(const Command& command);

signals:
    void happened(const warplight::Event& event);

private:
    bool answerHere(const command::Ask& ask);
    void connectIfNeeded();
    void forwardWaiting();
    void forward(const Command& command);
    void beginSync(const command::Start& start);
    void abandonStart(const QString& reason);
    void hear(const protocol::Message& message);
    void pass(Event event);
    void saveDumpPiece(const protocol::DumpPiece& piece);
    void answer(quint64 id, const std::optional<Answer>& value, const QString& error = {});
    void copyMonitor();
    void onCopied(const QString& error);
    void onFailure(const QString& reason, bool lacksMonitor);
    void lose(const QString& reason);

    // Deleted later, since they may be in the middle of a signal.
    struct Retire {
        void operator()(QObject* object) const {
            object->disconnect();
            object->deleteLater();
        }
    };

    Machine machine_;
    std::unique_ptr<Transport, Retire> transport_;
    std::unique_ptr<SyncSender> sync_;
    LocalCompiler* compiler_ = new LocalCompiler(this);
    std::unique_ptr<MonitorCopier, Retire> copier_;
    std::deque<Command> waiting_; // For the connection, or for the sync.
    QHash<quint64, Request> unanswered_;
    std::unique_ptr<QSaveFile> dump_;
    int run_ = 0; // 0 while there is none.
    int remoteRun_ = 0;
    bool hasJustCopied_ = false; // So another copy would not help.
    bool sourcesAreHere_ = false;
};

} // namespace warplight
