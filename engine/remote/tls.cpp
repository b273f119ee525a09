#include "engine/remote/tls.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"

#include <QDir>
#include <QRandomGenerator>
#include <QSslCipher>
#include <QSslSocket>
#include <QStandardPaths>

namespace warplight {
namespace {

constexpr qsizetype keySize = 32;

QString keyFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/warplight";
}

} // namespace

QSslConfiguration tlsConfiguration() {
    // Qt offers pre-shared keys with TLS 1.2. This cipher keeps past sessions secret if the key gets out later.
    const QSslCipher cipher("ECDHE-PSK-CHACHA20-POLY1305");
    if (!QSslSocket::supportsSsl() || cipher.isNull())
        throw Failure(Tr::tr("A listening monitor needs OpenSSL 3, which is not installed."));
    QSslConfiguration configuration;
    configuration.setProtocol(QSsl::TlsV1_2);
    configuration.setCiphers({cipher});
    configuration.setPeerVerifyMode(QSslSocket::VerifyNone); // There are no certificates.
    return configuration;
}

QString monitorKeyFile() {
    return keyFolder() + "/monitor.key";
}

QString keyFileFor(const QString& host) {
    return keyFolder() + "/keys/" + host + ".key";
}

QByteArray readKey(const QString& path) {
    const QByteArray contents = readFile({path}).contents;
    if (QFileInfo(path).permissions() & (QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther))
        throw Failure(Tr::tr("Others can read or change the key %1. “chmod 600” keeps it to you.").arg(path));
    QStringDecoder decoder(QStringConverter::encodingForData(contents).value_or(QStringConverter::Utf8));
    const QStringList words = QString(decoder(contents)).simplified().split(' ');
    QByteArray key = QByteArray::fromHex(words.value(1).toLatin1());
    if (words.size() != 2 || words[0] != "warplight-key-1" || key.size() != keySize)
        throw Failure(Tr::tr("%1 is not a key that warplight-monitor made.").arg(path));
    return key;
}

void makeKey(const QString& path) {
    if (QFileInfo::exists(path))
        return;
    std::array<quint32, keySize / 4> random{};
    QRandomGenerator::system()->generate(random.begin(), random.end());
    QDir().mkpath(QFileInfo(path).absolutePath());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner))
        throw Failure(Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()));
    if (file.write("warplight-key-1 " + QByteArray(reinterpret_cast<const char*>(random.data()), keySize).toHex() +
                   '\n') < 0 ||
        !file.flush()) {
        const QString reason = file.errorString();
        file.remove();
        throw Failure(Tr::tr("Cannot write %1: %2.").arg(path, reason));
    }
}

} // namespace warplight
