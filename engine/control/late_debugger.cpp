#include "engine/control/late_debugger.h"

#include "engine/api/signal_names.h"
#include "engine/gdb/console_settings.h"
#include "engine/gdb/prose.h"
#include "engine/gdb/startup.h"
#include "engine/machine/doctor.h"
#include "engine/machine/elf_file.h"
#include "engine/machine/files.h"
#include "engine/machine/gpu_clients.h"

#include <QFileInfo>
#include <QTimer>
#include <csignal>
#include <sys/stat.h>

namespace warplight {
namespace {

bool hasGoal(const RunGoal& goal) {
    return goal.stopAtMain || goal.stopInLaunch || goal.savedLaunch || goal.writerQuery || goal.fault ||
           goal.destination;
}

bool canAttach() {
    const TracingRights rights = TracingRights::current();
    return rights.obstacle(rights.user, true).isEmpty() && !lacksDebuggingLibrary() && !driverMayRefuseAttaching();
}

} // namespace

void LateDebugger::examineRun() {
    const RunContext& context = debuggee_.context;
    const Target& target = debuggee_.target;
    const command::SetBreakpoints wanted = context.newBreakpoints.value_or(command::SetBreakpoints{});
    const bool hasConsoleSettings = context.consoleSettings && !context.consoleSettings->isEmpty();
    const bool isOurs = target.kind == TargetKind::Launch || target.process.mayGoWithoutDebugger;
    if (isOurs && wanted.options.agent && allowLateDebugger(wanted.breakpoints, wanted.options) &&
        !hasGoal(target.goal) && target.checks.checks.isEmpty() && target.rebuild.files.isEmpty() &&
        !hasConsoleSettings)
        canAttach_ = std::async(std::launch::async, canAttach);
}

// The breakpoints may have changed meanwhile.
bool LateDebugger::suitsRun() const {
    const command::SetBreakpoints wanted = debuggee_.context.newBreakpoints.value_or(command::SetBreakpoints{});
    return debuggee_.hasCudaGdb && canAttach_.valid() && allowLateDebugger(wanted.breakpoints, wanted.options) &&
           canAttach_.get();
}

QString LateDebugger::exports() {
    return QString("export %1=1 %2=\"${%2:-0}\"\n").arg(agent::lateDebuggerVariable, agent::waitOnFaultVariable);
}

// Any other program gains nothing, or does not take the agent.
bool LateDebugger::suitsProgram() const {
    const QString& path = debuggee_.target.program;
    ElfFile program(path);
    constexpr uint changesIdentity = S_ISUID | S_ISGID;
    struct stat status {};
    stat(QFile::encodeName(path), &status);
    const bool takesAgent =
        agent_.isPresent() && program.hasSection(".interp") && (status.st_mode & changesIdentity) == 0;
    return takesAgent && (QFileInfo(path).fileName().startsWith("python") || program.hasSection(".nv_fatbin") ||
                          program.mappedSection(".dynstr").contains("cuda"));
}

bool LateDebugger::suitsBreakpoints() const {
    QList<Breakpoint> breakpoints;
    for (const BreakpointEntry& entry : breakpoints_.entries())
        breakpoints << entry.wanted;
    return allowLateDebugger(breakpoints, breakpoints_.options());
}

void LateDebugger::start(const QString& exports) {
    agent_.lateBox().isAbsent = 1;
    tellAgentOfBreakpoints();
    process_.emplace(debuggee_.context, debuggee_.target, debugSettingsFor(*debuggee_.context.streams) + exports,
                     PlainProcess::Addresses::Repeatable);
    debuggee_.pid = process_->pid();
    agent_.follow(debuggee_.pid);
}

void LateDebugger::adopt(qint64 pid) {
    agent_.lateBox().isAbsent = 1;
    debuggee_.pid = pid;
    tellAgentOfBreakpoints();
}

bool LateDebugger::hasEnded() const {
    if (process_)
        return process_->hasEnded();
    const QByteArray state = processStatus(debuggee_.pid).value(0);
    return state.isEmpty() || (state == "Z" && isZombie(debuggee_.pid));
}

void LateDebugger::tellAgentOfBreakpoints() {
    agent::LateDebuggerBox& box = agent_.lateBox();
    box.stopsAtFailedCalls = breakpoints_.options().apiErrors;
    std::atomic_ref(box.hasBreakpoints).store(!breakpoints_.armed().isEmpty());
    instrumenter_.prepareProgram();
    python_.sync();
}

// Those that need the debugger are left waiting, and are set once it has attached.
void LateDebugger::takeNewBreakpoints() {
    const std::optional<command::SetBreakpoints>& update = debuggee_.context.newBreakpoints;
    if (!update || !allowLateDebugger(update->breakpoints, update->options))
        return;
    breakpoints_.sync();
    tellAgentOfBreakpoints();
}

bool LateDebugger::isNeeded() const {
    agent::LateDebuggerBox& box = agent_.lateBox();
    const std::optional<command::SetBreakpoints>& update = debuggee_.context.newBreakpoints;
    const bool mayStopInKernel = box.hasBreakpoints && std::atomic_ref(box.hasLoadedLines).load() != 0;
    return std::atomic_ref(box.isWanted).load() != 0 || debuggee_.context.pauseWanted || mayStopInKernel ||
           (update && !allowLateDebugger(update->breakpoints, update->options));
}

void LateDebugger::serveAgent() {
    agent::LateDebuggerBox& box = agent_.lateBox();
    const bool hasList = std::atomic_ref(box.hasListedLibraries).exchange(0) != 0;
    if (hasList)
        preloader_.expect(contentsOf(agent_.librariesPath()));
    if (std::atomic_ref(box.isEnding).load() != 0) {
        symbols_.noteFilesOf(debuggee_.pid);
        std::atomic_ref(box.isEnding).store(0);
    }
}

bool LateDebugger::isFaultAnnounced() {
    return prose::announcesHeldFault(debuggee_.newestOutput(), debuggee_.pid);
}

bool LateDebugger::holdsFault() {
    return agent_.lateBox().holdsFault != 0 || isFaultAnnounced();
}

std::optional<Halt> LateDebugger::awaitNeedAndAttach() {
    constexpr int lookMs = 5;
    constexpr int slowLookMs = 500;
    QTimer wakeUp;
    wakeUp.start(lookMs);
    QDeadlineTimer nextSlowLook(slowLookMs);
    while (!hasEnded() && !isNeeded()) {
        takeNewBreakpoints();
        serveAgent();
        preloader_.advance();
        if (nextSlowLook.hasExpired()) {
            if (isFaultAnnounced())
                break;
            python_.noteBoundWithoutDebugger();
            breakpoints_.publishKnown();
            nextSlowLook.setRemainingTime(slowLookMs);
        }
        debuggee_.gdb.waitForNews();
    }
    try {
        if (!hasEnded())
            attach();
    } catch (const Fatal& refusal) {
        constexpr int lastMomentsMs = 200;
        for (const QDeadlineTimer patience(lastMomentsMs); !hasEnded() && !patience.hasExpired();)
            debuggee_.context.wait();
        if (!hasEnded())
            throw Fatal(refusal.message + ' ' +
                        Tr::tr("With --debugger-from-start, Warplight does not need to attach."));
    }
    python_.noteBoundWithoutDebugger();
    return hasEnded() ? std::optional(noteExit()) : std::nullopt;
}

// The debugger runs the driver's code in the main thread, wherever that stands. In a launch or a system call it holds
// none of the locks that this code needs.
void LateDebugger::awaitSafeMoment() {
    constexpr int patienceMs = 200;
    const QDeadlineTimer patience(patienceMs);
    agent_.holdLaunches();
    while (debuggee_.gdb.owesReply() || (processStatus(debuggee_.pid).value(0) == "R" && !patience.hasExpired()))
        debuggee_.gdb.waitForNews();
}

void LateDebugger::attach() {
    agent::LateDebuggerBox& box = agent_.lateBox();
    debuggee_.context.progress(Tr::tr("Attaching to process %1").arg(debuggee_.pid));
    awaitSafeMoment();
    const AttachedSides sides = box.mayHoldLock ? AttachedSides::Host : AttachedSides::HostAndGpu;
    debuggee_.target.process.pid = debuggee_.pid;
    preloader_.beforeAttach();
    const auto doNothing = [](qint64) {};
    attachToProcess(debuggee_, {}, doNothing, sides);
    preloader_.afterAttach();
    debuggee_.context.progress({});
    if (sides == AttachedSides::Host && hasOpenedGpu(debuggee_.pid))
        debuggee_.context.tell(event::Warning{
            Tr::tr("The GPU cannot be looked at, since the program has crashed inside CUDA or the C library before "
                   "the debugger had attached. With --debugger-from-start it can.")});
    breakpoints_.sync();
    debuggee_.gdb.clearDriverLog();
    if (const QString reason = QString::fromUtf8(box.failedCall.reason.data()); !reason.isEmpty())
        debuggee_.gdb.addToDriverLog(prose::asDriverComplaint(reason));
    agent_.listen();
    if (box.deferredSignal != 0)
        kill(pid_t(debuggee_.pid), int(box.deferredSignal));
    std::atomic_ref(box.isAbsent).store(0);
}

Halt LateDebugger::noteExit() {
    debuggee_.context.history->symbolize = [this](const QList<quint64>& addresses) {
        return symbols_.placesOf(debuggee_.pid, addresses);
    };
    const agent::LateDebuggerBox& box = agent_.lateBox();
    if (!process_ && !box.hasExitStatus)
        return {.kind = Halt::Kind::Exit, .description = Tr::tr("Ended")};
    if (const int signal = process_ ? process_->fatalSignal() : 0)
        return {.kind = Halt::Kind::Exit,
                .signalName = nameOfSignal(signal),
                .signalMeaning = QString::fromUtf8(strsignal(signal))};
    return {.kind = Halt::Kind::Exit, .exitCode = process_ ? process_->exitCode() : int(box.exitStatus)};
}

} // namespace warplight
