#include "engine/agent/side_task.h"

#include "engine/agent/contexts.h"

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

SideThread& sideThread() {
    static auto* instance = new SideThread;
    return *instance;
}

[[noreturn]] void serveSideTasks() {
    using namespace std::chrono_literals;
    // The program's signals are for its own threads.
    sigset_t all{};
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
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

SideTask::SideTask(std::function<void()> work) {
    SideThread& side = sideThread();
    const std::lock_guard locked(side.lock);
    side.work = std::move(work);
    DRIVER(cuCtxGetCurrent)(&side.context);
    if (!side.hasStarted)
        std::thread(serveSideTasks).detach();
    side.hasStarted = true;
    side.changed.notify_one();
}

SideTask::~SideTask() {
    const std::lock_guard locked(sideThread().lock);
    sideThread().work = nullptr;
}

} // namespace warplight::agent
