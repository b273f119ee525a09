#include "engine/ranks/paused_process.h"

#include "engine/api/text.h"
#include "engine/machine/processes.h"

#include <QDeadlineTimer>
#include <QDir>
#include <condition_variable>
#include <csignal>
#include <map>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>

namespace warplight {
namespace {

using namespace std::chrono_literals;

class Tracer {
public:
    explicit Tracer(pid_t pid) : pid_(pid) {}
    Q_DISABLE_COPY_MOVE(Tracer)

    // A thread that has not stopped cannot be detached, and is let go when the tracing thread ends.
    ~Tracer() {
        collect();
        for (const auto& [id, thread] : threads_)
            if (thread.isStopped)
                ptrace(PTRACE_DETACH, id, nullptr, thread.heldSignal);
    }

    // Throws a Failure if the process may not be traced.
    void interruptNewThreads() {
        const QDir tasks(QString("/proc/%1/task").arg(pid_));
        for (const QString& name : tasks.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            const pid_t id = name.toInt();
            if (threads_.contains(id))
                continue;
            if (ptrace(PTRACE_SEIZE, id, nullptr, nullptr) == 0) {
                threads_[id] = {};
                ptrace(PTRACE_INTERRUPT, id, nullptr, nullptr);
            } else if (id == pid_) {
                const QString cause = qt_error_string();
                throw Failure(Tr::tr("It cannot be paused: %1. %2").arg(cause, explainRefusedAttach()).trimmed());
            }
        }
    }

    // Also of those that have been killed, since their parent hears of that only afterwards.
    void collect() {
        while (true) {
            int status = 0;
            const pid_t id = waitpid(-1, &status, WNOHANG | __WALL | __WNOTHREAD);
            if (id <= 0)
                return;
            const bool isAtSignal = status >> 16 == 0;
            if (WIFSTOPPED(status))
                threads_[id] = {true, isAtSignal ? WSTOPSIG(status) : 0};
            else
                threads_.erase(id);
        }
    }

    std::optional<MainThread> mainThread() const {
        user_regs_struct r{};
        if (ptrace(PTRACE_GETREGS, pid_, nullptr, &r) != 0)
            return std::nullopt;
        return MainThread{pid_,
                          {r.rax, r.rdx, r.rcx, r.rbx, r.rsi, r.rdi, r.rbp, r.rsp, r.r8, r.r9, r.r10, r.r11, r.r12,
                           r.r13, r.r14, r.r15, r.rip},
                          r.fs_base};
    }

private:
    struct Thread {
        bool isStopped = false;
        long heldSignal = 0; // It was on its way when the thread stopped.
    };

    pid_t pid_;
    std::map<pid_t, Thread> threads_;
};

void hold(const std::stop_token& released, pid_t pid, const PausedProcess::Stopped& stopped) {
    std::mutex lock;
    std::condition_variable_any wakeUp;
    const auto sleep = [&](std::chrono::milliseconds time) {
        std::unique_lock locked(lock);
        wakeUp.wait_for(locked, released, time, [] { return false; });
    };
    Tracer tracer(pid);
    tracer.interruptNewThreads();
    const QDeadlineTimer patience(1s);
    bool isOverdue = false;
    std::optional<MainThread> main;
    while (!released.stop_requested()) {
        sleep(main || isOverdue ? 200ms : 1ms);
        tracer.collect();
        if (main)
            continue;
        main = tracer.mainThread();
        if (main) {
            tracer.interruptNewThreads();
            stopped(*main);
        } else if (!isOverdue && patience.hasExpired()) {
            isOverdue = true;
            stopped(Error{Tr::tr("It does not stop, as happens while a driver or a file system keeps it waiting.")});
        }
    }
}

} // namespace

PausedProcess::PausedProcess(qint64 pid, Stopped stopped)
    : pid_(pid), tracer_([pid, stopped = std::move(stopped)](const std::stop_token& released) {
          if (const Result<Done> held = attempt([&] { hold(released, pid_t(pid), stopped); }); !held)
              stopped(Error{held.error()});
      }) {}

void PausedProcess::releaseStopped() {
    kill(pid_t(pid_), SIGSTOP);
    tracer_ = {};
}

} // namespace warplight
