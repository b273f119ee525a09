#pragma once

#include "engine/api/messages.h"
#include "engine/machine/terminal.h"
#include "engine/protocol/family.h"

#include <QLocalServer>
#include <QLocalSocket>
#include <QPointer>
#include <deque>

namespace warplight {

// The engine's end of engine/protocol/family.h, for one run. Its end is that of every process that it has let in.
class ChildListener : public QObject {
    Q_OBJECT
public:
    ChildListener();
    // On a socket that listens already.
    explicit ChildListener(int socket);

    QString name() const { return server_.serverName(); }
    // What a process prints to this terminal, it is given a terminal of its own for.
    void setFirstTerminal(const QString& path) { firstTerminal_ = path; }
    // Each announced process waits for one of these.
    void admit(const ProcessId& process, const QString& mailbox, bool endsWithRun);
    void refuse(qint64 pid);
    void tellLauncher(qint64 pid, const QString& jobFolder);
    // Hands on all that the processes have written so far.
    void flush();

signals:
    void announced(const warplight::ProcessId& process, warplight::agent::Reason reason, const QString& visibleDevices);
    void printed(const warplight::event::Output& output);

private:
    struct ChildTerminal {
        qint64 pid;
        std::unique_ptr<Terminal> terminal;
    };

    void accept();
    void readHello(QLocalSocket* connection);
    bool writesToUs(qint64 pid, int descriptor) const;
    QString openTerminalFor(const ProcessId& process);
    void answer(qint64 pid, const agent::Welcome& welcome);

    QLocalServer server_;
    QHash<qint64, QPointer<QLocalSocket>> waiting_;
    QString firstTerminal_;
    std::deque<ChildTerminal> terminals_;
};

} // namespace warplight
