#include "engine/api/link.h"
#include "engine/server/server.h"

#include <QThread>

namespace warplight {
namespace {

class LocalLink : public Link {
public:
    LocalLink() {
        thread_.setObjectName("engine");
        server_->moveToThread(&thread_);
        connect(&thread_, &QThread::finished, server_, &QObject::deleteLater);
        connect(server_, &Server::happened, this, &Link::received, Qt::QueuedConnection);
        thread_.start();
    }

    ~LocalLink() override {
        LocalLink::send(command::End{});
        QMetaObject::invokeMethod(server_, [] { QThread::currentThread()->quit(); });
        thread_.wait();
    }

    void send(const Command& command) override {
        QMetaObject::invokeMethod(server_, [server = server_, command] { server->receive(command); });
    }

private:
    QThread thread_;
    Server* server_ = new Server;
};

} // namespace

std::unique_ptr<Link> makeLocalLink() {
    return std::make_unique<LocalLink>();
}

} // namespace warplight
