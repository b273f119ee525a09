#include "adapter/client.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace warplight::dap {
namespace {

// Returns a descriptor for what the standard one was, which no child inherits.
int takeOver(int standard) {
    const int own = fcntl(standard, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, standard);
    close(nothing);
    return own;
}

} // namespace

Request::Request(Client& client, const QJsonObject& message)
    : client_(&client), number_(message["seq"].toInteger()), command_(message["command"].toString()),
      arguments_(message["arguments"].toObject()) {}

void Request::respond(QJsonObject response) const {
    response["type"] = "response";
    response["request_seq"] = number_;
    response["command"] = command_;
    client_->send(response);
    emit client_->answered(number_);
}

void Request::reply(const QJsonObject& body) const {
    respond({{"success", true}, {"body", body}});
}

void Request::refuse(const QString& reason) const {
    respond({{"success", false}, {"message", reason}, {"body", QJsonObject()}});
}

void Request::attempt(const std::function<void()>& work) const {
    const Result<Done> done = warplight::attempt(work);
    if (!done)
        refuse(done.error());
}

Client::Client() : input_(takeOver(STDIN_FILENO), QSocketNotifier::Read) {
    std::signal(SIGPIPE, SIG_IGN);
    output_.open(takeOver(STDOUT_FILENO), QIODevice::WriteOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle);
    connect(&input_, &QSocketNotifier::activated, this, &Client::readInput);
}

void Client::readInput() {
    constexpr qsizetype pieceSize = 1 << 16;
    QByteArray piece(pieceSize, Qt::Uninitialized);
    const ssize_t count = read(int(input_.socket()), piece.data(), size_t(piece.size()));
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (count <= 0) {
        input_.setEnabled(false);
        return emit closed();
    }
    for (const Result<QJsonObject>& message : reader_.read(piece.first(count))) {
        const Request request(*this, message.valueOr({}));
        if (!message)
            request.refuse(message.error());
        else if ((*message)["type"] != "request")
            request.refuse(tr("A message is not a request."));
        else
            emit requested(request);
    }
}

void Client::send(QJsonObject message) {
    ++lastNumber_;
    message["seq"] = lastNumber_;
    output_.write(framed(message));
}

void Client::notify(const QString& event, const QJsonObject& body) {
    send({{"type", "event"}, {"event", event}, {"body", body}});
}

void Client::print(const QString& line, bool isImportant) {
    notify("output", {{"category", isImportant ? "important" : "console"}, {"output", line + '\n'}});
}

} // namespace warplight::dap
