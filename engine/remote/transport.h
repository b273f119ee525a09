#pragma once

#include "engine/api/machine.h"
#include "engine/remote/channel.h"

class QProcess;
class QSslSocket;

namespace warplight {

// One connection to a monitor, through a command or TLS.
class Transport : public QObject {
    Q_OBJECT
public:
    // `option` is for a monitor that a command starts.
    explicit Transport(Machine machine, QString option = {});
    // Lets the monitor read what was sent, and end.
    ~Transport() override;

    void open();
    // Begins what the destructor waits for.
    void close();
    Channel& channel() { return channel_; }

signals:
    // `lacksMonitor` if a copy of this build's monitor would help.
    void failed(const QString& reason, bool lacksMonitor);

private:
    void startCommand();
    void connectSocket();
    void explainExit();
    void fail(const QString& reason, bool lacksMonitor = false);

    Machine machine_;
    QString option_;
    Channel channel_;
    QProcess* process_ = nullptr;
    QSslSocket* socket_ = nullptr;
    QByteArray complaints_;
    bool hasFailed_ = false;
};

// Sets a process up to run a shell script on the machine. Throws a Failure.
void prepareRemoteScript(QProcess& process, const Machine& machine, const QString& script);
// Where a copied monitor lives, as a shell word.
QString copiedMonitorFolder();

} // namespace warplight
