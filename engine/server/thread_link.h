#pragma once

#include "engine/api/link.h"

#include <QThread>

namespace warplight {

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

} // namespace warplight
