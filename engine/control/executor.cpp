#include "engine/control/executor.h"

#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/protocol/harmless_errors.h"
#include "engine/protocol/nvidia_libraries.h"

#include <QDeadlineTimer>
#include <QScopedValueRollback>

namespace warplight {
namespace {

const QString continueCommand = "-exec-continue";
const QString finishCommand = "-exec-finish";

// Whether a failed call is the agent's, a question that its caller expects a no to, or the echo of an earlier failure.
bool isProbe(const QString& meaning, const QList<Frame>& frames) {
    const auto expectsFailures = [](const Frame& frame) {
        return frame.place.function == agent::workSymbol || agent::expectsFailedCalls(frame.library.toStdString());
    };
    return isHarmlessError(prose::readApiError(meaning).code) || meaning.contains("LastError") ||
           std::ranges::any_of(frames, expectsFailures);
}

} // namespace

Halt Executor::go(const QString& command) {
    const Origin origin{navigator_.focus(), navigator_.frames().size(), navigator_.frames().value(0).place};
    // Stepping a warp leaves all the others where they are.
    if (!origin.focus.gpu || command == continueCommand) {
        if (std::optional<Halt> hit = missed_.next())
            return *hit;
        gpuRan_ = true;
    }
    const QScopedValueRollback running(debuggee_.context.targetRunning, true);
    debuggee_.gdb.dropStops();
    heldLooks_ = 0;
    idleLooks_ = 0;
    isSteppingWarp_ = origin.focus.gpu && command != continueCommand;
    Halt halt = resume(command);
    return isSpurious(halt) ? carryOn(command, origin, halt) : halt;
}

Halt Executor::goPastSuspended() {
    while (true) {
        Halt halt = go(continueCommand);
        const BreakpointEntry* entry = halt.isExit() ? nullptr : breakpoints_.find(halt.breakpoint);
        if (!entry || !entry->isSuspendedOnGpu || !navigator_.focus().gpu || debuggee_.context.pauseWanted)
            return halt;
        breakpoints_.refreshSuspended();
    }
}

Halt Executor::await() {
    gpuRan_ = true;
    isSteppingWarp_ = navigator_.focus().gpu.has_value(); // It may be.
    ++resumeCount_;
    const QScopedValueRollback running(debuggee_.context.targetRunning, true);
    Halt halt = awaitHalt();
    return isSpurious(halt) ? carryOn(continueCommand, {}, halt) : halt;
}

Halt Executor::resume(const QString& command) {
    instrumenter_.sync();
    python_.sync();
    debuggee_.gdb.run(command);
    ++resumeCount_;
    return awaitHalt();
}

// Whether the host thread that was stepping stands where its step ends. A call may return to the very start of the next
// line, and one more step would then pass over that.
bool Executor::hasArrived(const QString& command, const Origin& origin, bool isAtLogpoint) const {
    const qsizetype depth = navigator_.frames().size();
    if (origin.focus.gpu)
        return false;
    if (command == finishCommand)
        return depth < origin.depth - origin.focus.frame;
    if (isAtLogpoint && command.startsWith("-exec-step"))
        return true;
    return depth <= origin.depth && navigator_.frames().value(0).place != origin.line;
}

// Picks up a motion that a spurious halt has cut short.
Halt Executor::carryOn(const QString& command, const Origin& origin, Halt halt) {
    const bool isFinish = command == finishCommand;
    const bool stepping = command.startsWith("-exec-next") || command.startsWith("-exec-step") || isFinish;
    const auto returnToOrigin = [&] { navigator_.select({origin.focus.gpu, origin.focus.hostThread, 0}); };
    while (true) {
        const bool isAtLogpoint = halt.kind == Halt::Kind::Logged && !navigator_.focus().gpu &&
                                  navigator_.focus().hostThread == origin.focus.hostThread;
        breakpoints_.sync();
        if (debuggee_.context.pauseWanted)
            return {Halt::Kind::Interrupt};
        if (std::optional<Halt> hit = missed_.next())
            return *hit;
        QString next = continueCommand;
        bool isLast = true;
        const bool resumesStep = stepping ? bool(attempt(returnToOrigin)) : false;
        if (resumesStep && hasArrived(command, origin, isAtLogpoint))
            return {};
        if (resumesStep) {
            const qsizetype wantedDepth = isFinish ? origin.depth - origin.focus.frame - 1 : origin.depth;
            const qsizetype excess = navigator_.frames().size() - wantedDepth;
            isLast = excess <= 0 || isFinish;
            next = excess > 0 ? finishCommand : command;
            debuggee_.gdb.post(QString("-stack-select-frame %1").arg(std::max<qsizetype>(0, excess - 1)));
        }
        gpuRan_ = true;
        isSteppingWarp_ = resumesStep && origin.focus.gpu;
        halt = resume(next);
        if (!isSpurious(halt) && (isLast || !halt.isArrival()))
            return halt;
    }
}

// While other debuggers share the GPU, cuda-gdb now and then misses a trap, and the warp waits for ever. One halt finds
// it. Halts without end would keep the agent from ever letting go of a held kernel that waits for the host. Nothing
// tells when a launch that is not held begins, so there the halts come ever more rarely.
void Executor::lookForMissedTrap(const QElapsedTimer& sinceResume) {
    constexpr qint64 silenceMs = 1500;
    const bool isHeld = instrumenter_.holdsLaunch();
    int& looks = isHeld ? heldLooks_ : idleLooks_;
    const bool isWorthALook = isHeld ? looks == 0 : traps_.isAnyArmed();
    if (!isWorthALook || !sinceResume.hasExpired(silenceMs << looks))
        return;
    ++looks;
    interrupter_.press(false);
}

Halt Executor::awaitHalt() {
    // A quick step ends by itself sooner than an interrupt would help.
    constexpr int graceMs = 100;
    constexpr int publishingMs = 200;
    RunContext& context = debuggee_.context;
    QElapsedTimer clock;
    clock.start();
    // A logpoint's halts may follow each other closely, and its hits are to be counted all the same.
    if (!sincePublish_.isValid())
        sincePublish_.start();
    isRunning_ = true;
    while (true) {
        if (const std::optional<mi::Value> record = debuggee_.gdb.takeStop())
            return take(*record);
        const bool hasDrifted = breakpoints_.hasDrifted() && !instrumenter_.awaitsLoad();
        if (context.pauseWanted || hasDrifted || (context.newBreakpoints && clock.hasExpired(graceMs)))
            interrupter_.press(isSteppingWarp_ && context.pauseWanted);
        if (!isSteppingWarp_)
            lookForMissedTrap(clock);
        if (sincePublish_.hasExpired(publishingMs)) {
            undebuggable_.look();
            instrumenter_.passOnLog();
            breakpoints_.publishKnown();
            sincePublish_.restart();
        }
        debuggee_.gdb.waitForNews();
    }
}

Halt Executor::take(const mi::Value& record) {
    isRunning_ = false;
    python_.forgetStop();
    Halt halt = Halt::from(record);
    halt.remarks = debuggee_.gdb.takeRemarks();
    undebuggable_.look();
    if (halt.isExit())
        return halt;
    interrupter_.recognize(halt);
    navigator_.arrive(0);
    gpu_.arrive({}, breakpoints_.addresses());
    if (gpuRan_)
        gpu_.noteFreeRun();
    missed_.arrive(halt, gpuRan_);
    gpuRan_ = false;
    instrumenter_.passOnLog();
    logger_.take(halt);
    if (halt.kind == Halt::Kind::Trap && navigator_.focus().gpu)
        return missed_.nextTrap().value_or(halt);
    return halt;
}

bool Executor::isSpurious(Halt& halt) {
    switch (halt.kind) {
    case Halt::Kind::Interrupt:
        // One that loses the race with a real halt is delivered at the next resume.
        return !debuggee_.context.pauseWanted;
    case Halt::Kind::Trap:
        // One whose record was taken at an earlier halt is still reported.
        return traps_.isAtOwnTrap();
    case Halt::Kind::ApiError:
        return isProbe(halt.signalMeaning, navigator_.frames());
    case Halt::Kind::Logged:
        return true;
    case Halt::Kind::Signal:
        if (PythonStops::isMessage(halt))
            return !python_.take(halt);
        return instrumenter_.takeRepeatedSignal(halt.signalName) || isAtGuardedPage(halt);
    case Halt::Kind::Breakpoint:
        break;
    default:
        return false;
    }
    if (navigator_.selection().kernel.name.startsWith(agent::ownKernelPrefix))
        return true;
    if (breakpoints_.isAtThrow(halt.breakpoint)) {
        halt.kind = Halt::Kind::Throw;
        return breakpoints_.options().justMyCode && !usersPlaceIn(navigator_.frames());
    }
    const std::optional<agent::Question> question = instrumenter_.serve(halt.breakpoint);
    if (!question)
        return isAtStandIn(halt.breakpoint);
    const std::optional<Finding> finding =
        question == agent::Question::NewFindings ? checker_.takeNewFinding() : std::nullopt;
    if (finding) {
        halt = {Halt::Kind::Check};
        halt.finding = *finding;
        halt.isAtCall = true;
    } else if (question == agent::Question::LaunchEnded && instrumenter_.awaitsEndOfLaunch()) {
        halt = {Halt::Kind::LaunchEnded};
    } else if (question == agent::Question::CallFailed) {
        halt = {.kind = Halt::Kind::ApiError, .signalMeaning = instrumenter_.failedCall()};
    } else if (question == agent::Question::RestoreFailed) {
        halt = Halt::restingAt(Tr::tr("The saved memory could not be put back"));
    } else if (question == agent::Question::WriterQueryEnded) {
        halt = Halt::restingAt(Tr::tr("Stopped after the last launch or copy before your question"));
    } else {
        heldLooks_ = 0;
        return true;
    }
    return false;
}

// The agent's handler takes the signal, and asks if it makes a finding of it.
bool Executor::isAtGuardedPage(const Halt& halt) {
    if (halt.signalName != "SIGSEGV" || !checker_.isOn() || navigator_.focus().gpu)
        return false;
    const Reply address = debuggee_.gdb.tryRun(evaluation("(unsigned long)$_siginfo._sifields._sigfault.si_addr"));
    return checker_.mayGuard(address["value"].text.toULongLong(nullptr, 0));
}

bool Executor::isAtStandIn(int breakpoint) {
    const BreakpointEntry* found = breakpoints_.find(breakpoint);
    if (!found)
        return false;
    const bool isStandIn = breakpoints_.isStandInAt(BreakpointEntry(*found), navigator_.selection().frame.pc);
    if (isStandIn)
        breakpoints_.discountHit(breakpoint);
    return isStandIn;
}

// A SIGSTOP that is still on its way would stop the process once the debugger has left.
void Executor::comeToRest() {
    Connection& gdb = debuggee_.gdb;
    const QDeadlineTimer patience(10000);
    while ((isRunning_ || interrupter_.isStopPending()) && !patience.hasExpired()) {
        if (!isRunning_) {
            // A slow condition would halt the program again and again before the signal arrives.
            gdb.post(mi::console("disable"));
            gdb.run(continueCommand);
            isRunning_ = true;
        } else if (!gdb.hasStop()) {
            interrupter_.press(false);
        }
        const std::optional<mi::Value> record = gdb.takeStop();
        if (!record) {
            gdb.waitForNews();
            continue;
        }
        isRunning_ = false;
        Halt halt = Halt::from(*record);
        if (halt.isExit())
            return;
        interrupter_.recognize(halt);
    }
}

} // namespace warplight
