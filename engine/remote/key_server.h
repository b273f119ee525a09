#pragma once

#include <QPointer>
#include <QSslSocket>
#include <QTcpServer>

namespace warplight {

// Listens for peers that prove a key over TLS. Those that have yet to prove it cannot keep others out: when there are
// too many, the one that has waited longest goes.
class KeyServer : public QTcpServer {
    Q_OBJECT
public:
    explicit KeyServer(QByteArray key) : key_(std::move(key)) {}

signals:
    void admitted(QSslSocket* socket);

protected:
    void incomingConnection(qintptr descriptor) override;

private:
    QByteArray key_;
    QList<QPointer<QSslSocket>> strangers_;
};

} // namespace warplight
