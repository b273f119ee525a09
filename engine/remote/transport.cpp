#include "engine/remote/transport.h"

#include "engine/api/arguments.h"
#include "engine/machine/files.h"
#include "engine/remote/tls.h"

#include <QFileInfo>
#include <QLocale>
#include <QProcess>
#include <QSslPreSharedKeyAuthenticator>
#include <QSslSocket>
#include <QUrl>

namespace warplight {
namespace {

constexpr int notInstalledStatus = 93;

} // namespace

QString copiedMonitorFolder() {
    return R"("$HOME"/.local/share/warplight/monitor-)" + shellQuote(protocol::buildId);
}

void prepareRemoteScript(QProcess& process, const Machine& machine, const QString& script) {
    if (const QString problem = machine.problem(); !problem.isEmpty())
        throw Failure(problem);
    QStringList words;
    if (const QUrl url(machine.address); machine.command.isEmpty()) {
        words << "ssh"
              << "-T";
        if (url.port() > 0)
            words << "-p" << QString::number(url.port());
        if (!url.userName().isEmpty())
            words << "-l" << url.userName();
        // QUrl lowers the host's case, which an alias in the user's configuration may not survive.
        words << "--"
              << machine.address.mid(machine.address.lastIndexOf(url.host(), -1, Qt::CaseInsensitive),
                                     url.host().size());
    } else {
        words = *splitArguments(machine.command);
    }
    // ssh joins its arguments for a shell to split again.
    words << "sh"
          << "-c" << (QFileInfo(words[0]).fileName() == "ssh" ? shellQuote(script) : script);
    process.setProgram(words.takeFirst());
    process.setArguments(words);
    if (QCoreApplication::instance()->inherits("QApplication") && qEnvironmentVariableIsEmpty("SSH_ASKPASS"))
        process.setEnvironment(QProcess::systemEnvironment()
                               << "SSH_ASKPASS_REQUIRE=force"
                               << "WARPLIGHT_ASKPASS=1"
                               << "SSH_ASKPASS=" + QCoreApplication::applicationDirPath() + "/warplight");
}

Transport::Transport(Machine machine, QString option)
    : machine_(std::move(machine)), option_(std::move(option)),
      channel_(false, [this](const QByteArray& bytes) { process_ ? process_->write(bytes) : socket_->write(bytes); }) {
    connect(&channel_, &Channel::broke, this, [this](const QString& reason, bool isOtherBuild) {
        if (isOtherBuild && machine_.listens())
            return fail(tr("%1 Install this build of Warplight there, and start warplight-monitor again.").arg(reason));
        fail(reason, isOtherBuild);
    });
}

Transport::~Transport() {
    const bool isHealthy = channel_.isOpen() && !channel_.isQuiet() && !hasFailed_;
    close();
    if (process_) {
        if (!process_->waitForFinished(isHealthy ? 10000 : 0)) {
            process_->terminate();
            process_->waitForFinished(500);
        }
        process_->kill();
        process_->waitForFinished();
    } else if (socket_ && isHealthy && socket_->state() != QAbstractSocket::UnconnectedState) {
        socket_->waitForDisconnected(1000);
    }
}

void Transport::close() {
    if (process_) {
        process_->disconnect(this);
        process_->closeWriteChannel();
        if (!channel_.isOpen() || channel_.isQuiet() || hasFailed_)
            process_->terminate();
    } else if (socket_) {
        socket_->disconnect(this);
        socket_->disconnectFromHost();
    }
}

void Transport::open() {
    const Result<Done> opened = attempt([this] { return machine_.listens() ? connectSocket() : startCommand(); });
    if (!opened)
        fail(opened.error());
}

void Transport::fail(const QString& reason, bool lacksMonitor) {
    if (!std::exchange(hasFailed_, true))
        emit failed((channel_.isOpen() ? tr("The connection to %1 was lost. %2") : tr("Cannot connect to %1. %2"))
                        .arg(machine_.title(), reason)
                        .trimmed(),
                    lacksMonitor);
}

// There is no time limit, since a person may be typing a password, or a scheduler looking for a node.
void Transport::startCommand() {
    // The last is for a file system that both machines share.
    const QString places =
        !machine_.monitor.isEmpty()
            ? shellQuote(machine_.monitor)
            : "warplight-monitor " + shellQuote(QCoreApplication::applicationDirPath() + "/warplight-monitor");
    process_ = new QProcess(this);
    prepareRemoteScript(
        *process_, machine_,
        QString(
            R"(for m in %1/bin/warplight-monitor %2; do command -v "$m" >/dev/null && exec "$m" --stdio %5 --language %4; done; exit %3)")
            .arg(copiedMonitorFolder(), places, QString::number(notInstalledStatus), shellQuote(QLocale().name()),
                 option_));
    connect(process_, &QProcess::readyReadStandardOutput, this,
            [this] { channel_.feed(process_->readAllStandardOutput()); });
    connect(process_, &QProcess::readyReadStandardError, this,
            [this] { complaints_ = (complaints_ + process_->readAllStandardError()).right(400); });
    connect(process_, &QProcess::finished, this, &Transport::explainExit);
    process_->start();
    if (!process_->waitForStarted())
        throw Failure(tr("Cannot run %1: %2.").arg(process_->program(), process_->errorString()));
}

void Transport::explainExit() {
    if (!channel_.isOpen() && process_->exitCode() == notInstalledStatus)
        return fail(tr("warplight-monitor is not installed there."), true);
    const QString said =
        complaints_.trimmed().isEmpty() ? channel_.banner() : QString::fromUtf8(complaints_).simplified();
    fail(!said.isEmpty() ? tr("%1 said: %2").arg(process_->program(), said)
         : channel_.isOpen()
             ? QString()
             : tr("%1 ended before the monitor answered. It must pass its input on, as “docker exec -i” does.")
                   .arg(process_->program()));
}

void Transport::connectSocket() {
    if (const QString problem = machine_.problem(); !problem.isEmpty())
        throw Failure(problem);
    const QUrl url("tls://" + machine_.address);
    const QString usual = keyFileFor(url.host());
    const QString keyFile = !machine_.keyFile.isEmpty() ? machine_.keyFile
                            : QFileInfo::exists(usual)  ? usual
                                                        : monitorKeyFile();
    if (machine_.keyFile.isEmpty() && !QFileInfo::exists(keyFile))
        throw Failure(tr("There is no key for it. Copy the monitor's key file to %1.").arg(usual));
    const QByteArray key = readKey(keyFile);
    socket_ = new QSslSocket(this);
    socket_->setSslConfiguration(tlsConfiguration());
    connect(socket_, &QSslSocket::preSharedKeyAuthenticationRequired, this,
            [key](QSslPreSharedKeyAuthenticator* proof) {
                proof->setIdentity("warplight");
                proof->setPreSharedKey(key);
            });
    connect(socket_, &QSslSocket::encrypted, this,
            [this] { socket_->setSocketOption(QAbstractSocket::LowDelayOption, 1); });
    connect(socket_, &QSslSocket::readyRead, this, [this] { channel_.feed(socket_->readAll()); });
    connect(socket_, &QSslSocket::errorOccurred, this, [this, keyFile](QAbstractSocket::SocketError error) {
        const bool inHandshake = !channel_.isOpen() && (error == QAbstractSocket::SslHandshakeFailedError ||
                                                        error == QAbstractSocket::RemoteHostClosedError);
        fail(inHandshake ? tr("It does not accept the key %1, or it is not a warplight-monitor.").arg(keyFile)
                         : socket_->errorString() + '.');
    });
    QTimer::singleShot(handshakeLimitMs, this, [this] {
        if (!channel_.isOpen())
            fail(tr("It did not answer within %1 seconds.").arg(handshakeLimitMs / 1000));
    });
    socket_->connectToHostEncrypted(url.host(), quint16(url.port(Machine::defaultPort)));
}

} // namespace warplight
