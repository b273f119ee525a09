#pragma once

#include "adapter/framing.h"

#include <QFile>
#include <QSocketNotifier>

namespace warplight::dap {

class Client;

// Each is answered once, now or later.
class Request {
public:
    Request(Client& client, const QJsonObject& message);

    qint64 number() const { return number_; }
    const QString& command() const { return command_; }
    const QJsonObject& arguments() const { return arguments_; }
    QJsonValue operator[](const char* name) const { return arguments_[name]; }

    void reply(const QJsonObject& body = {}) const;
    void refuse(const QString& reason) const;

    // A Failure in the work refuses the request.
    void attempt(const std::function<void()>& work) const;

private:
    void respond(QJsonObject response) const;

    Client* client_;
    qint64 number_;
    QString command_;
    QJsonObject arguments_;
};

// The editor, at the other end of standard input and output. It takes both away from the rest of the process, so that
// no program that Warplight starts can read a request or spoil a reply.
class Client : public QObject {
    Q_OBJECT
public:
    Client();

    void send(QJsonObject message);
    void notify(const QString& event, const QJsonObject& body = {});
    // A line in the editor's debug console. An important one may also be shown as a notice.
    void print(const QString& line, bool isImportant = false);

signals:
    void requested(const warplight::dap::Request& request);
    void answered(qint64 number);
    void closed();

private:
    void readInput();

    QFile output_;
    QSocketNotifier input_;
    MessageReader reader_;
    qint64 lastNumber_ = 0;
};

} // namespace warplight::dap
