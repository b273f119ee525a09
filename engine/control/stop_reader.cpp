#include "engine/control/stop_reader.h"

#include "engine/api/signal_names.h"
#include "engine/api/text.h"
#include "engine/diagnosis/exceptions.h"
#include "engine/diagnosis/memory_access.h"
#include "engine/diagnosis/never_hit.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/gdb/startup.h"
#include "engine/history/history.h"

#include <bit>
#include <csignal>

namespace warplight {
namespace {

Stop exitFrom(const Halt& halt) {
    if (!halt.description.isEmpty())
        return {StopReason::Exited, false, {}, halt.description};
    return halt.signalName.isEmpty()
               ? exitWithStatus(halt.exitCode)
               : exitBySignal(numberOfSignal(halt.signalName), halt.signalName, halt.signalMeaning);
}

} // namespace

Stop StopReader::ofHalt(const Halt& halt) {
    Stop stop{StopReason::Step};
    switch (halt.kind) {
    case Halt::Kind::Exit:
        stop = exitFrom(halt);
        stop.findings = explainUnhitBreakpoints(debuggee_, breakpoints_);
        debuggee_.context.history->symbolizeAll();
        return stop;
    case Halt::Kind::Arrival:
    case Halt::Kind::Logged:
    case Halt::Kind::LaunchEnded:
        stop.description = halt.description.isEmpty() ? Tr::tr("Stopped after a step") : halt.description;
        if (!halt.description.isEmpty())
            navigator_.select({std::nullopt, navigator_.focus().hostThread});
        break;
    case Halt::Kind::Breakpoint:
    case Halt::Kind::ValueChanged:
        readBreakpoint(stop, halt);
        break;
    case Halt::Kind::Past:
        stop.description = halt.description;
        showUsersFrame();
        break;
    case Halt::Kind::Throw:
        return ofThrow();
    case Halt::Kind::Check:
        return ofCheck(halt);
    case Halt::Kind::PythonException:
        return ofPythonException(halt);
    case Halt::Kind::WatchEnded:
        stop.description = Tr::tr("The watched value went out of scope");
        breakpoints_.lose(halt.breakpoint, Tr::tr("It went out of scope."));
        break;
    case Halt::Kind::Interrupt:
        stop = {StopReason::Paused, false, {}, Tr::tr("Paused")};
        navigator_.select({navigator_.focus().gpu, navigator_.focus().hostThread});
        if (!navigator_.focus().gpu && !navigator_.kernels().isEmpty())
            focusOnWorstWarp(false);
        break;
    case Halt::Kind::GpuException:
        readGpuException(stop, halt.signalMeaning);
        break;
    case Halt::Kind::ApiError:
        readApiError(stop, halt.signalMeaning);
        break;
    case Halt::Kind::Trap:
    case Halt::Kind::Signal:
        readSignal(stop, halt.signalName, halt.signalMeaning);
        break;
    }
    return completed(stop);
}

Stop StopReader::ofCheck(const Halt& halt) {
    if (halt.isAtCall)
        navigator_.select({std::nullopt, navigator_.focus().hostThread});
    const Place& place = halt.finding.place;
    const Place shown = navigator_.selection().frame.place;
    // In optimised code, the trap may lie among the instructions of any line.
    if (!halt.isAtCall && !place.file.isEmpty() && shown.line != place.line && navigator_.focus().frame == 0)
        navigator_.markFault(place, navigator_.frames().value(0).pc);
    Stop stop{StopReason::Check, true, {}, Tr::tr("Stopped by a check")};
    stop.matchingLanes = halt.matchingLanes;
    stop.findings = {halt.finding};
    return located(stop);
}

// An access may be inside a library's function, such as atomicAdd.
void StopReader::showUsersFrame() {
    if (!navigator_.selection().frame.usersCode)
        navigator_.select({navigator_.focus().gpu, navigator_.focus().hostThread});
}

Stop StopReader::ofThrow() {
    navigator_.select({std::nullopt, navigator_.focus().hostThread});
    Stop stop{StopReason::Breakpoint, false, {}, Tr::tr("Stopped at an exception")};
    stop.findings = {Exceptions(debuggee_, navigator_).describeThrown()};
    return located(stop);
}

// Its finding has the Python line already.
Stop StopReader::ofPythonException(const Halt& halt) {
    Stop stop = located({StopReason::Exception, false, {}, halt.description});
    stop.findings = {halt.finding};
    debuggee_.context.history->nameTestIn(stop.findings[0], stop.test);
    return stop;
}

Stop StopReader::ofUnreadableHalt() {
    attempt([this] { navigator_.arrive(-1); });
    gpu_.arrive({}, {});
    return located({StopReason::Paused, false, {}, Tr::tr("Stopped for a reason that is not known")});
}

void StopReader::readBreakpoint(Stop& stop, const Halt& halt) {
    const BreakpointTable::Entry* entry = breakpoints_.find(halt.breakpoint);
    stop.reason = StopReason::Breakpoint;
    stop.breakpoint = entry ? entry->wanted.id : 0;
    stop.matchingLanes = halt.matchingLanes;
    const int position = breakpoints_.positionOf(stop.breakpoint);
    if (halt.kind == Halt::Kind::ValueChanged)
        stop.description = Tr::tr("%1 changed from %2 to %3").arg(halt.watched, halt.oldValue, halt.newValue);
    else if (!halt.description.isEmpty())
        stop.description = halt.description;
    else if (stop.breakpoint && std::popcount(halt.matchingLanes) > 1)
        stop.description =
            Tr::tr("Stopped at breakpoint %1 in %2 lanes").arg(position).arg(std::popcount(halt.matchingLanes));
    else if (stop.breakpoint)
        stop.description = Tr::tr("Stopped at breakpoint %1").arg(position);
    else if (!halt.breakpoint && navigator_.focus().gpu)
        stop.description = Tr::tr("Stopped at a kernel's start");
    else
        stop.description = Tr::tr("Stopped");
    if (!halt.description.isEmpty())
        showUsersFrame();
    if (const QString error = prose::conditionErrorIn(halt.remarks); !error.isEmpty())
        debuggee_.context.tell(
            event::Warning{Tr::tr("The breakpoint's condition could not be evaluated: %1").arg(error)});
}

void StopReader::readSignal(Stop& stop, const QString& name, const QString& meaning) {
    navigator_.select({navigator_.focus().gpu, navigator_.focus().hostThread});
    const bool failedAssert = std::ranges::any_of(
        navigator_.frames(), [](const Frame& frame) { return frame.place.function.contains("__assert_fail"); });
    if (failedAssert) {
        stop.reason = StopReason::Assert;
        stop.description = Tr::tr("Assertion failed");
    } else {
        stop.reason = StopReason::Signal;
        stop.description = QString("%1 (%2)").arg(name, meaning);
    }
}

// On a busy machine, the call that waits for a kernel can fail before cuda-gdb has announced the kernel's fault.
void StopReader::readApiError(Stop& stop, const QString& meaning) {
    if (const QString exception = hasReadGpuException_ ? QString() : focusOnHeldFault(); !exception.isEmpty())
        return readGpuException(stop, exception);
    stop.reason = StopReason::ApiError;
    stop.description = prose::readApiError(meaning).description;
    navigator_.select({navigator_.focus().gpu, navigator_.focus().hostThread});
}

void StopReader::readGpuException(Stop& stop, const QString& exception) {
    hasReadGpuException_ = true;
    stop.reason = exception.contains("Assert") ? StopReason::Assert : StopReason::Fault;
    stop.description = exception;
    gpu_.arrive(exception, breakpoints_.addresses());
    // The warp has run on a little, so its own address often belongs to the next line.
    const quint64 faultingPc = debuggee_.gdb.tryRun(evaluation("$errorpc"))["value"].toAddress();
    navigator_.markFault(faultingPc ? prose::placesAt(debuggee_.gdb, {faultingPc}).first() : Place{},
                         navigator_.frames().value(0).pc);
}

QString StopReader::focusOnHeldFault() {
    if (navigator_.kernels().isEmpty())
        return {};
    // The debugger's own choice is the better one, since it knows which lane has failed an assertion.
    if (QString exception = exceptionOfFocus(); !exception.isEmpty())
        return exception;
    focusOnWorstWarp(true);
    return exceptionOfFocus();
}

void StopReader::focusOnTrap() {
    const GpuState state = gpu_.state();
    QSet<quint64> tried;
    for (const Warp& warp : state.warps) {
        const quint64 pc = warp.branches.first().pc;
        if (tried.contains(pc))
            continue;
        tried << pc;
        navigator_.select({state.threadOf(warp, warp.activeLanes()), navigator_.focus().hostThread});
        if (disassembled(debuggee_.gdb, pc - instructionSize, pc).value(0).text.contains("BPT.TRAP"))
            return;
    }
}

void StopReader::focusOnWorstWarp(bool onlyIfFaulted) {
    gpu_.arrive("?", {});
    const GpuState& state = gpu_.state();
    const auto worst = std::ranges::max_element(state.warps, {}, &Warp::state);
    if (worst != state.warps.end() && (worst->state == WarpState::Faulted || !onlyIfFaulted))
        navigator_.select({state.threadOf(*worst, worst->activeLanes()), navigator_.focus().hostThread});
    gpu_.arrive({}, {});
}

QString StopReader::exceptionOfFocus() {
    const Reply lanes = navigator_.focus().gpu ? debuggee_.gdb.tryRun("-cuda-info-lanes") : Reply{};
    for (const mi::Value& lane : lanes["InfoCudaLanesTable"]["body"])
        if (lane["current"].text == "*" && lane["exception"].text != "None")
            return lane["exception"].text;
    return {};
}

Stop StopReader::ofAttach() {
    navigator_.arrive(-1);
    gpu_.arrive({}, {});
    if (!navigator_.kernels().isEmpty())
        focusOnWorstWarp(navigator_.focus().gpu.has_value());
    Stop stop{StopReason::Paused, false, {}, Tr::tr("Attached")};
    // A standby process is held at its fault.
    if (const QString exception = exceptionOfFocus(); !exception.isEmpty())
        readGpuException(stop, exception);
    return completed(stop);
}

Stop StopReader::ofDump(const QString& remarks) {
    const prose::DumpRemarks said = prose::readDumpRemarks(remarks);
    navigator_.arrive(-1);
    gpu_.arrive({}, {});
    // A pair of dumps opens on the host, and an assert is not announced.
    if (!navigator_.kernels().isEmpty() && !navigator_.focus().gpu)
        focusOnWorstWarp(said.signalName == "SIGSEGV");
    QString exception = exceptionOfFocus();
    exception = exception.isEmpty() ? said.gpuException : exception;
    Stop stop{StopReason::Paused, false, {}, Tr::tr("Core dump")};
    if (!exception.isEmpty() && navigator_.focus().gpu)
        readGpuException(stop, exception);
    else if (!said.signalName.isEmpty() && said.signalName != "SIGTRAP" && !navigator_.focus().gpu)
        readSignal(stop, said.signalName, said.signalMeaning);
    return completed(stop);
}

Stop StopReader::completed(Stop stop) {
    stop.findings = diagnosis_.findingsAt(stop);
    if (stop.findings.value(0).kind == "uncaught-exception")
        stop.description = Tr::tr("Uncaught exception");
    return located(stop);
}

Stop StopReader::located(Stop stop) const {
    stop.onDevice = navigator_.focus().gpu.has_value();
    stop.place = navigator_.selection().frame.place;
    stop.kernels = navigator_.kernels();
    stop.binariesModified = debuggee_.binariesModified;
    History& history = *debuggee_.context.history;
    const std::optional<History::Origin> origin =
        stop.onDevice && history.hasPythonStacks() ? history.originOf(navigator_.selection().kernel) : std::nullopt;
    addPythonLine(stop, origin);
    stop.test = origin ? history.testOfLaunch(origin->launch.number) : history.currentTest();
    for (Finding& finding : stop.findings) {
        if (finding.kind == "no-debug-info")
            continue;
        history.nameTestIn(finding, stop.test);
        finding.launches = stop.isAtGpuFault() ? history.spanOf(navigator_.selection().kernel)
                                               : history.spanOf(finding.launch.value_or(LaunchChoice{}));
    }
    return stop;
}

void StopReader::addPythonLine(Stop& stop, const std::optional<History::Origin>& origin) const {
    stop.pythonPlace = usersPlaceIn(origin ? origin->launch.pythonFrames : navigator_.pythonFrames());
    if (!stop.pythonPlace)
        return;
    const QString sentence = !origin             ? Tr::tr("It was called from %1.")
                             : origin->isCertain ? Tr::tr("The kernel was launched from %1.")
                                                 : Tr::tr("The kernel was probably launched from %1.");
    // A check's finding knows its very launch.
    for (Finding& finding : stop.findings)
        if (finding.kind != "no-debug-info" && stop.reason != StopReason::Check)
            finding.message += ' ' + sentence.arg(stop.pythonPlace->toString());
}

} // namespace warplight
