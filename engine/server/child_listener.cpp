#include "engine/server/child_listener.h"

#include "engine/machine/files.h"

#include <QFileInfo>
#include <QUuid>

namespace warplight {

ChildListener::ChildListener() {
    server_.setSocketOptions(QLocalServer::AbstractNamespaceOption);
    server_.listen("warplight-" + QUuid::createUuid().toString(QUuid::Id128));
    connect(&server_, &QLocalServer::newConnection, this, &ChildListener::accept);
}

ChildListener::ChildListener(int socket) {
    server_.listen(socket);
    connect(&server_, &QLocalServer::newConnection, this, &ChildListener::accept);
}

void ChildListener::accept() {
    while (QLocalSocket* connection = server_.nextPendingConnection()) {
        connect(connection, &QLocalSocket::disconnected, connection, &QObject::deleteLater);
        connect(connection, &QLocalSocket::readyRead, this, [this, connection] { readHello(connection); });
    }
}

void ChildListener::readHello(QLocalSocket* connection) {
    agent::Hello hello{};
    if (connection->bytesAvailable() < qint64(sizeof hello))
        return;
    connection->read(reinterpret_cast<char*>(&hello), sizeof hello);
    hello.visibleDevices.back() = 0;
    const pid_t peer = agent::trustedPeerOf(int(connection->socketDescriptor()));
    if (peer <= 0)
        return connection->abort();
    waiting_[peer] = connection;
    const ProcessId process{peer, hello.rank >= 0 ? std::optional(hello.rank) : std::nullopt};
    emit announced(process, hello.reason, QString::fromUtf8(hello.visibleDevices.data()));
}

bool ChildListener::writesToUs(qint64 pid, int descriptor) const {
    const QString path = QFileInfo(QString("/proc/%1/fd/%2").arg(pid).arg(descriptor)).symLinkTarget();
    const auto isAnothers = [&](const ChildTerminal& child) {
        return child.pid != pid && child.terminal->terminal() == path;
    };
    return (!path.isEmpty() && path == firstTerminal_) || std::ranges::any_of(terminals_, isAnothers);
}

// A terminal outlasts its process for a while, since that may have handed it on to its own children.
QString ChildListener::openTerminalFor(const ProcessId& process) {
    constexpr size_t mostTerminals = 128;
    if (terminals_.size() >= mostTerminals) {
        const auto unused = std::ranges::find_if(
            terminals_, [](const ChildTerminal& child) { return processStatus(child.pid).isEmpty(); });
        if (unused != terminals_.end())
            terminals_.erase(unused);
    }
    terminals_.push_back({process.pid, std::make_unique<Terminal>()});
    connect(terminals_.back().terminal.get(), &Terminal::printed, this,
            [this, process](const QString& text, qint64 dropped) {
                emit printed({text, dropped, process});
            });
    return terminals_.back().terminal->terminal();
}

void ChildListener::admit(const ProcessId& process, const QString& mailbox, bool endsWithRun) {
    agent::Welcome welcome{.isDebugged = 1, .endsWithRun = endsWithRun};
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO})
        if (writesToUs(process.pid, descriptor))
            welcome.redirected |= 1U << descriptor;
    const QString terminal = welcome.redirected ? attempt([&] { return openTerminalFor(process); }).valueOr({}) : "";
    qstrncpy(welcome.terminal.data(), QFile::encodeName(terminal), welcome.terminal.size());
    qstrncpy(welcome.path.data(), QFile::encodeName(mailbox), welcome.path.size());
    answer(process.pid, welcome);
}

void ChildListener::refuse(qint64 pid) {
    answer(pid, {});
}

void ChildListener::tellLauncher(qint64 pid, const QString& jobFolder) {
    agent::Welcome welcome{};
    qstrncpy(welcome.path.data(), QFile::encodeName(jobFolder), welcome.path.size());
    answer(pid, welcome);
}

void ChildListener::answer(qint64 pid, const agent::Welcome& welcome) {
    if (const QPointer<QLocalSocket> connection = waiting_.take(pid)) {
        connection->write(reinterpret_cast<const char*>(&welcome), sizeof welcome);
        connection->flush();
    }
}

void ChildListener::flush() {
    for (const ChildTerminal& child : terminals_)
        child.terminal->flush();
}

} // namespace warplight
