#include "tests/support/remote_fixtures.h"

#include "engine/api/arguments.h"
#include "tests/support/command.h"

#include <QDir>
#include <QTcpServer>

namespace warplight::test {
namespace {

QString sshTool(const QString& name) {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../../.deps/ssh/bin/" + name);
}

QString firstLineWith(QProcess& server, const QByteArray& words) {
    QByteArray said;
    while (!said.contains(words) || !said.endsWith('\n')) {
        server.setReadChannel(QProcess::StandardError);
        require(server.waitForReadyRead(), "The server did not start: " + said);
        said += server.readAllStandardError();
    }
    return said.mid(said.indexOf(words) + words.size());
}

} // namespace

LoopbackServer::~LoopbackServer() {
    terminate();
    waitForFinished();
}

bool SshServer::isInstalled() {
    return QFile::exists(sshTool("sshd"));
}

SshServer::SshServer() {
    for (const char* key : {"host", "user"})
        runProgram(sshTool("ssh-keygen"), {"-q", "-t", "ed25519", "-N", "", "-f", folder.filePath(key)});
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    const QString port = QString::number(probe.serverPort());
    probe.close();
    const QDir home(folder.path());
    home.mkdir("empty");
    home.mkdir("bin");
    writeFile(folder.filePath("sshd_config"),
              QString("ListenAddress 127.0.0.1:%2\nHostKey %1/host\nAuthorizedKeysFile %1/user.pub\nStrictModes "
                      "no\nPidFile none\n"
                      "PasswordAuthentication no\nKbdInteractiveAuthentication no\nSetEnv HOME=%1\n")
                  .arg(folder.path(), port)
                  .toUtf8());
    writeFile(
        folder.filePath("ssh_config"),
        QString(
            "Host TestBox\nHostName 127.0.0.1\nIdentityFile %1/user\nIdentitiesOnly yes\nUserKnownHostsFile %1/known\n"
            "StrictHostKeyChecking accept-new\nLogLevel error\n")
            .arg(folder.path())
            .toUtf8());
    writeFile(folder.filePath("bin/ssh"),
              QString("#!/bin/sh\nexec %1 -F %2 \"$@\"\n")
                  .arg(shellQuote(sshTool("ssh")), shellQuote(folder.filePath("ssh_config")))
                  .toUtf8());
    QFile::setPermissions(folder.filePath("bin/ssh"), QFile::ReadOwner | QFile::ExeOwner);
    qputenv("PATH", folder.filePath("bin").toUtf8() + ':' + path_);
    setEnvironment({"LD_PRELOAD=" + data("stand-ins/libsshd.so"), "EMPTY_FOLDER=" + folder.filePath("empty")});
    start(sshTool("sshd"), {"-D", "-e", "-f", folder.filePath("sshd_config")});
    firstLineWith(*this, "listening on");
    machine.address = "ssh://TestBox:" + port;
}

SshServer::~SshServer() {
    qputenv("PATH", path_);
}

ListeningMonitor::ListeningMonitor(const QStringList& options, const QString& program) {
    machine.keyFile = folder.filePath("key");
    start(program.isEmpty() ? monitorPath() : program,
          QStringList{"--listen", "0", "--key", machine.keyFile, "--sync-dir", folder.filePath("sync")} + options);
    machine.address = "127.0.0.1:" + firstLineWith(*this, "Listening on port ").section(' ', 0, 0);
}

QString monitorPath() {
    return warplightPath() + "-monitor";
}

Machine machineBehind(const QStringList& prefix) {
    return {{}, {}, joinArguments(prefix)};
}

Machine distantMachine(int roundTripMs, double megabytesASecond) {
    return machineBehind({data("slow_link"), QString::number(roundTripMs), QString::number(megabytesASecond)});
}

} // namespace warplight::test
