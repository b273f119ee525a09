#pragma once

#include <QSslConfiguration>

// TLS with a pre-shared key, which proves each side to the other in the handshake. These throw a Failure.
namespace warplight {

constexpr int handshakeLimitMs = 10000;

QSslConfiguration tlsConfiguration();
QString monitorKeyFile();
QString keyFileFor(const QString& host);
QByteArray readKey(const QString& path);
// Unless there is one.
void makeKey(const QString& path);

} // namespace warplight
