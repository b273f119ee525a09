#include "engine/api/language.h"
#include "engine/api/quit_signals.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/protocol/job.h"
#include "engine/remote/key_server.h"
#include "engine/remote/monitor_session.h"
#include "engine/remote/tls.h"
#include "engine/remote/transport.h"
#include "engine/server/node_server.h"

#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QStandardPaths>
#include <QThreadPool>
#include <fcntl.h>
#include <unistd.h>

namespace warplight {
namespace {

void say(const QString& text) {
    QTextStream(stderr) << "warplight-monitor: " << text << '\n';
}

int refuseUsage(const QString& text) {
    constexpr int exitBadUsage = 2;
    say(text);
    return exitBadUsage;
}

// Output waits here, so that a reader that has stalled cannot keep the monitor from noticing.
int serveStandardStreams(const MonitorSettings& settings, bool isNode) {
    fcntl(STDOUT_FILENO, F_SETFL, fcntl(STDOUT_FILENO, F_GETFL) | O_NONBLOCK);
    QSocketNotifier readable(STDIN_FILENO, QSocketNotifier::Read);
    QSocketNotifier writable(STDOUT_FILENO, QSocketNotifier::Write);
    QByteArray unsent;
    const auto write = [&](const QByteArray& bytes) {
        unsent += bytes;
        const ssize_t count = ::write(STDOUT_FILENO, unsent.constData(), size_t(unsent.size()));
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            QCoreApplication::exit(1);
        unsent.remove(0, std::max<ssize_t>(0, count));
        writable.setEnabled(!unsent.isEmpty());
    };
    Channel channel(true, write);
    std::unique_ptr<QObject> server;
    if (isNode)
        server = std::make_unique<NodeServer>(channel);
    else
        server = std::make_unique<MonitorSession>(settings, channel);
    QObject::connect(&writable, &QSocketNotifier::activated, [&] { write({}); });
    QObject::connect(&readable, &QSocketNotifier::activated, [&] {
        QByteArray bytes(1 << 16, Qt::Uninitialized);
        const ssize_t count = read(STDIN_FILENO, bytes.data(), size_t(bytes.size()));
        if (count > 0)
            channel.feed(bytes.first(count));
        else if (count == 0 || (errno != EAGAIN && errno != EINTR))
            QCoreApplication::exit(0);
    });
    QObject::connect(&channel, &Channel::broke, [](const QString& reason) {
        say(reason);
        QCoreApplication::exit(1);
    });
    return QCoreApplication::exec();
}

void serveConnection(QTcpSocket* socket, const MonitorSettings& settings) {
    const QString peer = socket->peerAddress().toString();
    say(Tr::tr("%1 has connected.").arg(peer));
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    auto* channel = new Channel(true, [socket](const QByteArray& bytes) { socket->write(bytes); });
    channel->setParent(socket);
    (new MonitorSession(settings, *channel))->setParent(channel);
    QObject::connect(socket, &QTcpSocket::readyRead, channel, [socket, channel] { channel->feed(socket->readAll()); });
    QObject::connect(channel, &Channel::broke, socket, [socket, peer](const QString& reason) {
        say(peer + ": " + reason);
        socket->deleteLater();
    });
    channel->feed(socket->readAll());
}

// Step 5 of engine/protocol/job.h.
int serveLaunchedRanks(const QString& folder) {
    fcntl(agent::familySocketDescriptor, F_SETFD, FD_CLOEXEC);
    const QString address = QString::fromUtf8(readFile({folder + agent::jobAddressFile}).contents);
    Transport transport({.address = address, .keyFile = folder + agent::jobKeyFile});
    std::optional<NodeServer> server;
    QObject::connect(&transport.channel(), &Channel::opened, [&] {
        // The launcher waits for whoever still has the rank's standard error.
        dup2(STDOUT_FILENO, STDERR_FILENO);
        server.emplace(transport.channel(), folder, agent::familySocketDescriptor);
    });
    QObject::connect(&transport, &Transport::failed, [](const QString& reason) {
        say(Tr::tr("The ranks on %1 run without Warplight. %2").arg(agent::ownNodeName().c_str(), reason));
        QCoreApplication::exit(1);
    });
    QMetaObject::invokeMethod(&transport, &Transport::open, Qt::QueuedConnection);
    return QCoreApplication::exec();
}

int listen(const QString& where, const QString& keyFile, const MonitorSettings& settings) {
    const QString host = where.section(':', 0, -2).remove('[').remove(']');
    const QHostAddress address =
        host.isEmpty() || host == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(host);
    bool isNumber = false;
    const quint16 port = where.section(':', -1).toUShort(&isNumber);
    if (!isNumber || address.isNull())
        return refuseUsage(Tr::tr("--listen takes [ADDRESS:]PORT with a numeric address, not “%1”.").arg(where));
    makeKey(keyFile);
    KeyServer server(readKey(keyFile));
    QObject::connect(&server, &KeyServer::admitted, [&](QSslSocket* socket) { serveConnection(socket, settings); });
    if (!server.listen(address, port))
        throw Failure(Tr::tr("Cannot listen on port %1 of %2: %3.")
                          .arg(QString::number(port), address.toString(), server.errorString()));
    say(Tr::tr("Listening on port %1 of %2, for those who have the key in %3.")
            .arg(QString::number(server.serverPort()), address.toString(), keyFile));
    return QCoreApplication::exec();
}

int run() {
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr("Runs the debugger on this machine for a Warplight on another."));
    parser.addVersionOption();
    parser.addOptions({
        {{"h", "help"}, Tr::tr("Show this help.")},
        {"stdio", Tr::tr("Serve one Warplight on the standard streams.")},
        {"listen", Tr::tr("Serve those who have the key, over TLS. The default is 127.0.0.1:8000.")},
        {"node", Tr::tr("With --stdio: serve the ranks of a job that are on standby here.")},
        {"job-folder", Tr::tr("Serve the ranks that a launcher has started here. Their agent gives this option."),
         "DIR"},
        {"allow-attach", Tr::tr("Let them list processes and attach to them.")},
        {"key", Tr::tr("The key's file. It is made if it does not exist."), "FILE", monitorKeyFile()},
        {"language", Tr::tr("The language of its messages, such as de_DE."), "LOCALE"},
        {"sync-dir", Tr::tr("Where synchronized files go."), "DIR", cache + "/warplight/sync"},
    });
    parser.addPositionalArgument("[ADDRESS:]PORT", Tr::tr("For --listen."), "[[ADDRESS:]PORT]");
    // The address is optional, which QCommandLineParser can only express as an argument of its own.
    QStringList arguments;
    for (const QString& argument : QCoreApplication::arguments())
        arguments << (argument.startsWith("--listen=") ? argument.split('=') : QStringList{argument});
    if (!parser.parse(arguments))
        return refuseUsage(parser.errorText());
    installTranslations(parser.isSet("language") ? QLocale(parser.value("language")) : QLocale());
    if (parser.isSet("help"))
        parser.showHelp();
    if (parser.isSet("version"))
        parser.showVersion();
    if (parser.isSet("job-folder"))
        return serveLaunchedRanks(parser.value("job-folder"));
    if (parser.isSet("stdio") == parser.isSet("listen") || parser.positionalArguments().size() > parser.isSet("listen"))
        return refuseUsage(Tr::tr("Give either --listen [ADDRESS:]PORT or --stdio."));
    const MonitorSettings settings{parser.value("sync-dir"), parser.isSet("stdio") || parser.isSet("allow-attach")};
    if (parser.isSet("stdio"))
        return serveStandardStreams(settings, parser.isSet("node"));
    return listen(parser.positionalArguments().value(0, QString::number(Machine::defaultPort)), parser.value("key"),
                  settings);
}

} // namespace
} // namespace warplight

int main(int argc, char** argv) {
    using namespace warplight;
    QLoggingCategory::setFilterRules("default.warning=false"); // Of a locale that is not UTF-8.
    QCoreApplication application(argc, argv);
    QLoggingCategory::setFilterRules({});
    QCoreApplication::setApplicationVersion(WARPLIGHT_VERSION);
    quitOnSignals(application, 0);
    // Caught, and not ignored, so that the programs that it starts have the defaults.
    for (const int number : {SIGPIPE, SIGXFSZ})
        std::signal(number, [](int) {});
    const Result<int> status = attempt(run);
    if (!status)
        say(status.error());
    QThreadPool::globalInstance()->waitForDone();
    return status ? *status : 1;
}
