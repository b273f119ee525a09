#include "engine/agent/driver/contexts.h"

#include <condition_variable>
#include <csignal>
#include <thread>

namespace warplight::agent {
namespace {

struct SideThread {
    std::mutex lock;
    std::condition_variable changed;
    std::function<void()> work;
    CUcontext context = nullptr;
    bool hasStarted = false;
};

constexpr auto sideThread = neverDestroyed<SideThread>;

[[noreturn]] void serveSideTasks() {
    using namespace std::chrono_literals;
    SideThread& side = sideThread();
    std::unique_lock locked(side.lock);
    for (CUcontext current = nullptr;;) {
        side.changed.wait(locked, [&side] { return side.work != nullptr; });
        if (current != side.context)
            DRIVER(cuCtxSetCurrent)(side.context);
        current = side.context;
        asAgent(side.work);
        side.changed.wait_for(locked, 50us);
    }
}

} // namespace

void startAgentThread(const std::function<void()>& work) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread(work).detach();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

SideTask::SideTask(std::function<void()> work) {
    SideThread& side = sideThread();
    const std::lock_guard locked(side.lock);
    side.work = std::move(work);
    side.context = currentContext();
    if (!side.hasStarted)
        startAgentThread(serveSideTasks);
    side.hasStarted = true;
    side.changed.notify_one();
}

SideTask::~SideTask() {
    const std::lock_guard locked(sideThread().lock);
    sideThread().work = nullptr;
}

} // namespace warplight::agent
