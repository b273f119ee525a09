#include "engine/control/interrupter.h"

#include "engine/machine/files.h"

#include <csignal>

namespace warplight {

// The debugger's own interrupt is SIGINT, which a program can block, or take with sigwait() before the debugger sees
// it. No program can see SIGSTOP, and the debugger is told not to pass it on.
void Interrupter::press(bool isSteppingWarp) {
    constexpr int retryMs = 500;
    constexpr int triesWithHost = 3;
    if (!nextTry_.hasExpired() || debuggee_.pid <= 0)
        return;
    nextTry_.setRemainingTime(retryMs);
    ++tries_;
    debuggee_.pauseFlag.raise();
    if (isSteppingWarp && tries_ > triesWithHost) {
        // While cuda-gdb steps a warp that waits for others, the host stands still and takes no signal.
        if (tries_ == triesWithHost + 1) {
            ++owedSignals_["SIGINT"];
            debuggee_.gdb.post("-exec-interrupt");
        }
        debuggee_.gdb.interruptDebugger();
    } else if (!isStopPending()) {
        ++owedSignals_["SIGSTOP"];
        kill(pid_t(debuggee_.pid), SIGSTOP);
    }
}

void Interrupter::recognize(Halt& halt) {
    nextTry_.setRemainingTime(0);
    tries_ = 0;
    const bool wasFlagTaken = debuggee_.pauseFlag.lower();
    const BreakpointEntry* entry = breakpoints_.find(halt.breakpoint);
    if (wasFlagTaken && halt.kind == Halt::Kind::Breakpoint && entry && entry->isConditional()) {
        breakpoints_.discountHit(halt.breakpoint);
        halt = {Halt::Kind::Interrupt};
    } else if (halt.kind == Halt::Kind::Signal && owedSignals_.value(halt.signalName) > 0) {
        --owedSignals_[halt.signalName];
        halt.kind = Halt::Kind::Interrupt;
    }
}

bool Interrupter::isStopPending() const {
    const QString status = QString::fromLatin1(contentsOf(QString("/proc/%1/status").arg(debuggee_.pid)));
    const quint64 pending = status.section("ShdPnd:", 1).section('\n', 0, 0).trimmed().toULongLong(nullptr, 16);
    return (pending >> (SIGSTOP - 1) & 1) != 0;
}

} // namespace warplight
