#pragma once

#include "engine/api/result.h"
#include "engine/ranks/main_thread.h"

#include <functional>
#include <thread>

namespace warplight {

// Keeps a process still, without a debugger. A thread of its own traces the process, so the system lets it go on
// however this program ends. After SIGSTOP it would stay stopped.
class PausedProcess {
public:
    // Called on that thread: with an error if the process has not stopped in time, and with its registers once it has.
    using Stopped = std::function<void(const Result<MainThread>&)>;

    PausedProcess(qint64 pid, Stopped stopped);
    // Leaves it to a debugger, with SIGSTOP so that it runs no instruction in between.
    void releaseStopped();

private:
    qint64 pid_;
    std::jthread tracer_;
};

} // namespace warplight
