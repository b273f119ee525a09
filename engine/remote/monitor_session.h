#pragma once

#include "engine/api/link.h"
#include "engine/machine/scratch_folder.h"
#include "engine/remote/channel.h"
#include "engine/remote/sync_receiver.h"

#include <QFile>

namespace warplight {

struct MonitorSettings {
    QString syncFolder;
    bool allowsAttach = true;
};

// The monitor's side of one connection. Its end also ends a launched program, and detaches from an attached one.
class MonitorSession : public QObject {
    Q_OBJECT
public:
    MonitorSession(MonitorSettings settings, Channel& channel);
    ~MonitorSession() override;

private:
    void receive(const protocol::Message& message);
    void obey(const Command& command);
    void report(const Event& event);
    void sendOutput();
    void sendDump();

    MonitorSettings settings_;
    Channel& channel_;
    std::optional<SyncReceiver> sync_;
    std::optional<ScratchFolder> dumpFolder_;
    event::Output heldOutput_;
    QFile dump_;
    quint64 dumpRequest_ = 0;
    std::unique_ptr<Link> link_ = makeLink();
};

} // namespace warplight
