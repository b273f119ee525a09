// The agent's handler stands in for the program's own action, which it puts back while the program looks at it or
// changes it. When a signal comes, the handler waits for the debugger, puts the action back for good, and has the
// signal come again.
#include "engine/agent/late/signals.h"

#include "engine/agent/late/interrupted_code.h"
#include "engine/agent/late/late_debugger.h"
#include "engine/agent/late/signal_stacks.h"
#include "engine/agent/process/next_function.h"
#include "engine/protocol/family.h"
#include "engine/protocol/shared_memory.h"

#include <algorithm>
#include <csignal>
#include <pthread.h>
#include <sys/syscall.h>
#include <ucontext.h>

namespace warplight::agent {
namespace {

using Action = struct sigaction;

constexpr std::array stoppingSignals{SIGHUP, SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,
                                     SIGFPE, SIGSEGV, SIGTERM, SIGXCPU, SIGXFSZ, SIGSYS};

std::array<Action, NSIG> programsActions;
std::atomic<pid_t> catchingProcess; // A child of vfork() shares this memory, but not the actions.

int setAction(int number, const Action* wanted, Action* previous) {
    return nextFunction<&::sigaction>("sigaction")(number, wanted, previous);
}

bool isOfFaultingInstruction(const siginfo_t& signal) {
    const int number = signal.si_signo;
    return signal.si_code > 0 && (number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE);
}

// Whether the thread must not go on with its work before the signal has had its effect.
bool isCrash(const siginfo_t& signal) {
    const int number = signal.si_signo;
    return isOfFaultingInstruction(signal) || number == SIGABRT || number == SIGTRAP || number == SIGSYS;
}

// An instruction that has faulted does so again by itself. Any other signal is blocked until the handler returns.
void repeatWithProgramsAction(siginfo_t& signal) {
    setAction(signal.si_signo, &programsActions[size_t(signal.si_signo)], nullptr);
    if (!isOfFaultingInstruction(signal))
        syscall(SYS_rt_tgsigqueueinfo, getpid(), gettid(), signal.si_signo, &signal);
}

void takeSignal(siginfo_t& signal, const ucontext_t& interrupted) {
    if (!isDebuggerAbsent()) {
        if (Mailbox* box = mailbox())
            box->late.repeatedSignal = uint32_t(signal.si_signo);
        return repeatWithProgramsAction(signal);
    }
    LateDebuggerBox& box = mailbox()->late;
    const bool isUnsafe = mayHoldLock(signal.si_signo, interrupted);
    if (isUnsafe && !isCrash(signal)) {
        box.deferredSignal = uint32_t(signal.si_signo);
        return publish(box.isWanted, 1U);
    }
    if (isUnsafe)
        box.mayHoldLock = 1;
    // To attach, the debugger runs the driver's code on a thread's stack.
    runOnLargeStack(awaitDebugger);
    repeatWithProgramsAction(signal);
}

void onSignal(int /*number*/, siginfo_t* signal, void* interrupted) {
    const int programsError = errno;
    takeSignal(*signal, *static_cast<ucontext_t*>(interrupted));
    errno = programsError;
}

void standInForAction(int number) {
    Action& programs = programsActions[size_t(number)];
    setAction(number, nullptr, &programs);
    // SIGTERM is how a launcher ends its workers.
    if (programs.sa_handler == SIG_IGN || (number == SIGTERM && !isFirstProcess()))
        return;
    Action ours{};
    ours.sa_sigaction = onSignal;
    ours.sa_flags =
        SA_SIGINFO | SA_ONSTACK | (programs.sa_handler == SIG_DFL ? SA_RESTART : programs.sa_flags & SA_RESTART);
    setAction(number, &ours, nullptr);
}

void putActionBack(int number) {
    Action present{};
    setAction(number, nullptr, &present);
    if (present.sa_sigaction == onSignal)
        setAction(number, &programsActions[size_t(number)], nullptr);
}

template <typename Call>
auto withProgramsAction(int number, Call call) {
    const bool isStopping = std::ranges::find(stoppingSignals, number) != stoppingSignals.end();
    if (!isStopping || catchingProcess == 0 || catchingProcess != getpid())
        return call();
    putActionBack(number);
    const auto result = call();
    if (isDebuggerAbsent())
        standInForAction(number);
    return result;
}

void putAllActionsBack() {
    std::ranges::for_each(stoppingSignals, putActionBack);
}

} // namespace

void catchStoppingSignals() {
    provideSignalStack();
    std::ranges::for_each(stoppingSignals, standInForAction);
    catchingProcess = getpid();
    pthread_atfork(nullptr, nullptr, putAllActionsBack);
}

extern "C" [[gnu::visibility("default")]] int sigaction(int number, const Action* wanted, Action* previous) noexcept {
    return withProgramsAction(number, [&] { return setAction(number, wanted, previous); });
}

extern "C" [[gnu::visibility("default")]] sighandler_t signal(int number, sighandler_t handler) noexcept {
    return withProgramsAction(number, [&] { return nextFunction<&::signal>("signal")(number, handler); });
}

} // namespace warplight::agent
