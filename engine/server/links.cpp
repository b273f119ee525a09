#include "engine/api/link.h"
#include "engine/remote/remote_client.h"
#include "engine/server/server.h"

#include <QThread>

namespace warplight {
namespace {

// Keeps a Server, or what stands in for one, on a thread of its own.
template <typename Worker>
class ThreadLink : public Link {
public:
    explicit ThreadLink(Worker* worker) : worker_(worker) {
        thread_.setObjectName("engine");
        worker_->moveToThread(&thread_);
        connect(&thread_, &QThread::finished, worker_, &QObject::deleteLater);
        connect(worker_, &Worker::happened, this, &Link::received, Qt::QueuedConnection);
        thread_.start();
    }

    ~ThreadLink() override {
        ThreadLink::send(command::End{});
        QMetaObject::invokeMethod(worker_, [] { QThread::currentThread()->quit(); });
        thread_.wait();
    }

    void send(const Command& command) override {
        QMetaObject::invokeMethod(worker_, [worker = worker_, command] { worker->receive(command); });
    }

private:
    QThread thread_;
    Worker* worker_;
};

} // namespace

std::unique_ptr<Link> makeLink(const Machine& machine) {
    if (machine.isLocal())
        return std::make_unique<ThreadLink<Server>>(new Server);
    return std::make_unique<ThreadLink<RemoteClient>>(new RemoteClient(machine));
}

void retire(std::unique_ptr<Link> link) {
    link->disconnect();
    link->moveToThread(nullptr);
    QThreadPool::globalInstance()->start([retired = link.release()] { delete retired; });
}

} // namespace warplight
