#include "engine/remote/key_server.h"

#include "engine/remote/tls.h"

#include <QSslPreSharedKeyAuthenticator>
#include <QTimer>

namespace warplight {

void KeyServer::incomingConnection(qintptr descriptor) {
    constexpr qsizetype mostStrangers = 256;
    strangers_.removeAll(nullptr);
    if (strangers_.size() >= mostStrangers)
        delete strangers_.takeFirst();

    auto* socket = new QSslSocket(this);
    strangers_ << socket;
    auto* patience = new QTimer(socket);
    connect(patience, &QTimer::timeout, socket, &QObject::deleteLater);
    patience->start(handshakeLimitMs / 2);
    connect(socket, &QSslSocket::disconnected, socket, &QObject::deleteLater);
    connect(socket, &QSslSocket::preSharedKeyAuthenticationRequired, this,
            [this](QSslPreSharedKeyAuthenticator* proof) { proof->setPreSharedKey(key_); });
    connect(socket, &QSslSocket::encrypted, this, [this, socket, patience] {
        patience->stop();
        strangers_.removeAll(socket);
        emit admitted(socket);
    });
    socket->setSslConfiguration(tlsConfiguration());
    if (socket->setSocketDescriptor(descriptor))
        socket->startServerEncryption();
}

} // namespace warplight
