#pragma once

#include "tests/support/suite.h"

#include <QProcess>

namespace warplight::test {

// A server on loopback that is stopped when the test ends.
struct LoopbackServer : QProcess {
    ~LoopbackServer() override;

    QTemporaryDir folder;
    Machine machine;
};

// A real sshd with a home of its own. While it lives, "ssh" on the PATH has the configuration to reach it.
struct SshServer : LoopbackServer {
    SshServer();
    ~SshServer() override;
    static bool isInstalled();

private:
    QByteArray path_ = qgetenv("PATH");
};

struct ListeningMonitor : LoopbackServer {
    explicit ListeningMonitor(const QStringList& options = {}, const QString& program = {});
};

QString monitorPath();
// This machine, reached through a command's standard streams.
Machine machineBehind(const QStringList& prefix = {"env"});
Machine distantMachine(int roundTripMs, double megabytesASecond);

} // namespace warplight::test
