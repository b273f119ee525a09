#include "engine/server/door.h"

#include "engine/machine/files.h"

#include <QFileInfo>
#include <QUuid>
#include <sys/socket.h>

namespace warplight {

Door::Door() {
    server_.setSocketOptions(QLocalServer::AbstractNamespaceOption);
    server_.listen("warplight-" + QUuid::createUuid().toString(QUuid::Id128));
    connect(&server_, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket* line = server_.nextPendingConnection()) {
            connect(line, &QLocalSocket::disconnected, line, &QObject::deleteLater);
            connect(line, &QLocalSocket::readyRead, this, [this, line] { readHello(line); });
        }
    });
}

void Door::readHello(QLocalSocket* line) {
    agent::Hello hello{};
    if (line->bytesAvailable() < qint64(sizeof hello))
        return;
    line->read(reinterpret_cast<char*>(&hello), sizeof hello);
    hello.visibleDevices.back() = 0;
    ucred peer{};
    socklen_t size = sizeof peer;
    getsockopt(int(line->socketDescriptor()), SOL_SOCKET, SO_PEERCRED, &peer, &size);
    // Anyone can connect to an abstract socket.
    if (peer.uid != geteuid() || peer.pid <= 0)
        return line->abort();
    waiting_[peer.pid] = line;
    const ProcessId process{peer.pid, hello.rank >= 0 ? std::optional(hello.rank) : std::nullopt};
    emit announced(process, hello.reason, QString::fromUtf8(hello.visibleDevices.data()));
}

bool Door::writesToUs(qint64 pid, int descriptor) const {
    const QString path = QFileInfo(QString("/proc/%1/fd/%2").arg(pid).arg(descriptor)).symLinkTarget();
    const auto isAnothers = [&](const Outlet& outlet) {
        return outlet.pid != pid && outlet.terminal->terminal() == path;
    };
    return (!path.isEmpty() && path == firstTerminal_) || std::ranges::any_of(outlets_, isAnothers);
}

// A terminal outlasts its process for a while, since that may have handed it on to its own children.
QString Door::openTerminalFor(const ProcessId& process) {
    constexpr size_t mostTerminals = 128;
    if (outlets_.size() >= mostTerminals) {
        const auto unused =
            std::ranges::find_if(outlets_, [](const Outlet& outlet) { return processStatus(outlet.pid).isEmpty(); });
        if (unused != outlets_.end())
            outlets_.erase(unused);
    }
    outlets_.push_back({process.pid, std::make_unique<Terminal>()});
    connect(outlets_.back().terminal.get(), &Terminal::printed, this,
            [this, process](const QString& text, qint64 dropped) {
                emit printed({text, dropped, process});
            });
    return outlets_.back().terminal->terminal();
}

void Door::admit(const ProcessId& process, const QString& mailbox, bool endsWithRun) {
    agent::Welcome welcome{.isDebugged = 1, .endsWithRun = endsWithRun};
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO})
        if (writesToUs(process.pid, descriptor))
            welcome.redirected |= 1U << descriptor;
    const QString terminal = welcome.redirected ? attempt([&] { return openTerminalFor(process); }).valueOr({}) : "";
    qstrncpy(welcome.terminal.data(), QFile::encodeName(terminal), welcome.terminal.size());
    qstrncpy(welcome.mailbox.data(), QFile::encodeName(mailbox), welcome.mailbox.size());
    answer(process.pid, welcome);
}

void Door::turnAway(qint64 pid) {
    answer(pid, {});
}

void Door::answer(qint64 pid, const agent::Welcome& welcome) {
    if (const QPointer<QLocalSocket> line = waiting_.take(pid)) {
        line->write(reinterpret_cast<const char*>(&welcome), sizeof welcome);
        line->flush();
    }
}

void Door::flush() {
    for (const Outlet& outlet : outlets_)
        outlet.terminal->flush();
}

} // namespace warplight
