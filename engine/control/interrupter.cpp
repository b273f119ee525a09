#include "engine/control/interrupter.h"

#include "engine/machine/files.h"

#include <csignal>

namespace warplight {

// There are three ways to halt, each tried when the one before has not worked:
//   1. SIGSTOP, which no program can see, and which the debugger is told not to pass on.
//   2. While cuda-gdb steps a warp, the host stands still and takes no signal. Between two steps cuda-gdb looks for a
//      pending SIGINT, and takes it away before the program sees it. It would wait for ever for one that is blocked.
//   3. While that warp waits for others, cuda-gdb reads no command, and only a SIGINT of its own gets through.
//      This comes last, since between two steps it would end the stepping without a halt.
void Interrupter::press(bool isSteppingWarp) {
    constexpr int retryMs = 500;
    constexpr int triesBetweenWays = 6;
    if (!nextTry_.hasExpired() || debuggee_.pid <= 0)
        return;
    nextTry_.setRemainingTime(retryMs);
    ++tries_;
    debuggee_.pauseFlag.raise();
    if (!isStopPending()) {
        ++owedSignals_["SIGSTOP"];
        kill(pid_t(debuggee_.pid), SIGSTOP);
    }
    if (!isSteppingWarp)
        return;
    Connection& gdb = debuggee_.gdb;
    if (tries_ == 2) {
        ++owedSignals_["SIGINT"];
        if (isInSignalSet("SigBlk", SIGINT))
            gdb.interruptDebugger();
        else
            gdb.post("-exec-interrupt");
    } else if (tries_ % triesBetweenWays == 2 && gdb.owesReply()) {
        gdb.interruptDebugger();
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
    return isInSignalSet("ShdPnd", SIGSTOP);
}

bool Interrupter::isInSignalSet(const QString& set, int signal) const {
    const QString status = QString::fromLatin1(contentsOf(QString("/proc/%1/status").arg(debuggee_.pid)));
    const quint64 members = status.section(set + ':', 1).section('\n', 0, 0).trimmed().toULongLong(nullptr, 16);
    return (members >> (signal - 1) & 1) != 0;
}

} // namespace warplight
