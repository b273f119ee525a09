#include "engine/control/backend.h"

#include "engine/api/signal_names.h"
#include "engine/expression/expression.h"
#include "engine/gdb/console_settings.h"
#include "engine/gdb/startup.h"
#include "engine/history/host_symbols.h"
#include "engine/ranks/stack_reader.h"

#include <QRegularExpression>
#include <csignal>
#include <cstring>

namespace warplight {

Backend::Backend(RunContext& context, const Target& target)
    : context_(context), gdb_(context, target), debuggee_{context, gdb_, target} {
    connect(&gdb_, &Connection::notified, this, &Backend::onNotification);
    connect(&gdb_, &Connection::ended, this, &Backend::debuggerEnded);
    debuggee_.gpuLocator = &cells_;
    debuggee_.kernelBuilder = &advice_;
    debuggee_.rebuiltSources = &rebuilder_;
    debuggee_.misplacedLocals = &replay_;
    debuggee_.shownKernels = &triton_;
    images_.substitutes = {&rebuilder_, &triton_};
    context_.history->symbolize = [this](const QList<quint64>& addresses) {
        return hostPlacesOf(debuggee_, addresses);
    };
}

Backend::~Backend() {
    context_.history->symbolize = nullptr;
    // The group takes the target's children along. It is killed first, since a busy debugger may take long to do it.
    // If the first of a family has ended by itself, the user may still be looking at another.
    if (launchedGroup_ > 0 && !(exit_ && context_.role == ProcessRole::First))
        kill(pid_t(-launchedGroup_), SIGKILL);
    if (context_.killWanted && debuggee_.target.kind == TargetKind::Attach && debuggee_.pid > 0 && !exit_)
        kill(pid_t(debuggee_.pid), SIGKILL);
    gdb_.quit();
}

void Backend::start(bool hexadecimal) {
    // Before any sign of progress, since that is the user's cue to start the awaited program.
    const QSet<qint64> namesakes = namesakesOf(debuggee_.target);
    context_.progress(tr("Starting the debugger"));
    late_.examineRun();
    configureDebugger(debuggee_);
    perform(command::SetHexadecimal{hexadecimal});
    if (!debuggee_.isLive())
        return announce(stops_.ofDump(openDumps(debuggee_)));
    if (context_.role == ProcessRole::Child)
        return adoptChild();
    if (debuggee_.target.kind == TargetKind::Attach) {
        attachToProcess(debuggee_, namesakes, [this](qint64 pid) { agent_.join(pid); });
        rebuilder_.begin();
        return announce(stops_.ofAttach());
    }
    const BreakOptions options = context_.newBreakpoints.value_or(command::SetBreakpoints{}).options;
    const bool mayBeLate = late_.suitsRun();
    QString preload =
        debuggee_.hasCudaGdb && options.agent ? agent_.install(options, maskOf(debuggee_.target.checks)) : QString();
    if (mayBeLate)
        preload += LateDebugger::exports();
    prepareLaunch(debuggee_, preload);
    if (checker_.isOn() && !agent_.isPresent())
        throw Fatal(tr("Checks need cuda-gdb and the agent. Install the one, and do not switch the other off."), true);
    if (debuggee_.usesCuda)
        warnOfMissingGpuSupport(debuggee_);
    beginGoal(debuggee_.target.goal);
    if (debuggee_.target.goal.stopAtMain)
        breakpoints_.insertTemporary({0, BreakpointKind::Function, "main"});
    if (const std::optional<LaunchChoice>& chosen = debuggee_.target.goal.stopInLaunch;
        chosen && (!agent_.isPresent() || chosen->ordinal == 0)) {
        breakpoints_.insertTemporary({0, BreakpointKind::Function, chosen->symbol});
        context_.tell(event::Warning{tr(
            "This stops in the kernel's first launch. Launches are counted only with the agent, and not in graphs.")});
    }
    context_.consoleSettings->apply(debuggee_);
    context_.tell(event::Running{});
    if (!mayBeLate || !late_.suitsProgram() || !late_.suitsBreakpoints())
        return runUntilStop([this] { return executor_.go("-exec-run"); });
    late_.start(preload);
    launchedGroup_ = debuggee_.pid;
    runUntilStop([this] { return runWithLateDebugger(); });
}

Halt Backend::runWithLateDebugger() {
    if (const std::optional<Halt> exit = late_.awaitNeedAndAttach())
        return *exit;
    navigator_.arrive(0);
    gpu_.arrive({}, breakpoints_.addresses());
    if (const QString exception = stops_.focusOnHeldFault(); !exception.isEmpty())
        return {.kind = Halt::Kind::GpuException, .signalMeaning = exception};
    // __trap() is no exception, and a debugger that finds a warp held at one says nothing of it.
    if (late_.holdsFault() && !navigator_.kernels().isEmpty()) {
        stops_.focusOnTrap();
        return {.kind = Halt::Kind::Trap,
                .signalName = nameOfSignal(SIGTRAP),
                .signalMeaning = QString::fromUtf8(strsignal(SIGTRAP))};
    }
    return context_.pauseWanted ? Halt{Halt::Kind::Interrupt} : executor_.go("-exec-continue");
}

void Backend::beginGoal(const RunGoal& goal) {
    if (checker_.isOn() || guard_.isOn())
        agent_.announcePlan();
    beginSearch(goal);
    rebuilder_.begin();
    breakpoints_.sync();
    if (goal.destination)
        breakpoints_.insertTemporary(*goal.destination);
}

void Backend::beginSearch(const RunGoal& goal) {
    if (!goal.writerQuery && !goal.fault && !goal.destination)
        return;
    if (goal.writerQuery && !agent_.isPresent())
        throw Fatal(tr("Finding a writer needs cuda-gdb and the agent."), true);
    heldBack_ = context_.newBreakpoints;
    if (context_.newBreakpoints)
        context_.newBreakpoints->breakpoints.clear();
    if (goal.writerQuery)
        probes_.writerFinder.beginRun(*goal.writerQuery);
    guard_.begin();
}

void Backend::endSearch() {
    probes_.writerFinder.end();
    traps_.dropWriterQuery();
    if (heldBack_ && breakpoints_.entries().isEmpty() && !context_.newBreakpoints)
        context_.newBreakpoints = heldBack_;
    heldBack_.reset();
}

// It waits in the agent, and is to run on as if it had been launched under this debugger.
void Backend::adoptChild() {
    const qint64 pid = debuggee_.target.process.pid;
    const bool isLate = late_.suitsRun();
    if (!isLate)
        attachToProcess(debuggee_, {}, [](qint64) {});
    const QString mailbox = agent_.makeMailbox(maskOf(debuggee_.target.checks));
    context_.killWanted = true;
    if (!isLate)
        navigator_.arrive(0);
    // A writer is looked for only in the first process.
    RunGoal goal = debuggee_.target.goal;
    goal.writerQuery.reset();
    beginGoal(goal);
    if (isLate)
        late_.adopt(pid);
    context_.listener->introduce({pid, {}, mailbox});
    context_.tell(event::Running{});
    runUntilStop([&] { return isLate ? runWithLateDebugger() : executor_.go("-exec-continue"); });
}

// A script's interpreter, or env, often makes way for the real program.
void Backend::noticeNewProgram() {
    const QString program = QFileInfo(QString("/proc/%1/exe").arg(debuggee_.pid)).symLinkTarget();
    if (program.isEmpty() || program == QFileInfo(debuggee_.target.program).canonicalFilePath())
        return;
    debuggee_.target.program = program;
    attempt([&] { inspectProgram(debuggee_); });
}

void Backend::release() {
    if (debuggee_.target.kind != TargetKind::Attach || exit_ || context_.killWanted)
        return;
    agent_.withdrawPlan();
    context_.abortWanted = false;
    executor_.comeToRest();
    traps_.disarm();
}

void Backend::onNotification(const QByteArray& name, const mi::Value& results) {
    if (name == "thread-group-started") {
        debuggee_.pid = results["pid"].text.toLongLong();
        agent_.follow(debuggee_.pid);
        if (launchedGroup_ == 0 && debuggee_.target.kind == TargetKind::Launch) {
            launchedGroup_ = debuggee_.pid;
            context_.listener->introduce({debuggee_.pid, context_.streams->terminal()});
        }
    } else if (name == "cmd-param-changed") {
        changedSetting_ = results["param"].text;
    } else if (name == "library-loaded" && debuggee_.hasHost) {
        if (debuggee_.isLive())
            noticeNewProgram();
        const QFileInfo library(results["host-name"].text);
        debuggee_.binariesModified = std::max(
            debuggee_.binariesModified, library.filePath().startsWith("/usr/") || library.filePath().startsWith("/lib")
                                            ? 0
                                            : library.lastModified().toMSecsSinceEpoch());
        const bool isCuda =
            library.fileName().startsWith("libcuda.so") || library.fileName().startsWith("libcudart.so");
        if (isCuda && !debuggee_.usesCuda) {
            debuggee_.usesCuda = true;
            warnOfMissingGpuSupport(debuggee_);
        }
    }
}

void Backend::runUntilStop(const std::function<Halt()>& motion) {
    variables_.forget();
    context_.moving = true;
    gdb_.clearDriverLog();
    const quint64 resumesBefore = executor_.resumeCount();
    Halt halt;
    const Result<Stop> stop = attempt([&] {
        halt = motion();
        variables_.setReturned(halt.returned);
        return stops_.ofHalt(halt);
    });
    context_.moving = false;
    context_.pauseWanted = false;
    replay_.reset();
    probes_.log.passOnRows(true);
    if (!checker_.isOn())
        agent_.warnOfRefusedCompilations();
    if (context_.streams)
        context_.streams->flush();
    if (stop && stop->reason == StopReason::Exited) {
        breakpoints_.publishFinal();
        exit_ = *stop;
        if (checker_.isOn()) {
            exit_->checks = checker_.outcome(true);
            exit_->findings << exit_->checks->findings;
        }
        addReplaysFindings(*exit_);
        exit_->isOutOfMemory = context_.history->isOutOfMemory();
        exit_->rebuild = rebuilder_.state();
        exit_->operations = replay_.operations();
        return;
    }

    breakpoints_.removeTemporaries();
    if (!stop && navigator_.frames().isEmpty())
        throw Fatal(tr("The program could not be started: %1").arg(stop.error().simplified()));
    if (stop)
        return announce(*stop, halt);
    context_.tell(event::Warning{stop.error()});
    if (executor_.resumeCount() == resumesBefore)
        announce(stop_, halt_);
    else
        announce(stops_.ofUnreadableHalt());
}

// Calls stay allowed at other times: conditions use them, and so does cuda-gdb itself to attach and detach.
void Backend::allowCalls(bool allowed) {
    gdb_.post(allowed ? "-gdb-set may-call-functions on" : "-gdb-set may-call-functions off");
}

Variables Backend::readInPassing(const QStringList& expressions) {
    const auto forget = qScopeGuard([this] { variables_.forget(); });
    hostMap_.forget();
    return read(EvaluateRequest{expressions});
}

Variables Backend::readLocalsInPassing() {
    const auto forget = qScopeGuard([this] { variables_.forget(); });
    return read(LocalsRequest{});
}

void Backend::announce(const Stop& stop, const Halt& halt) {
    stop_ = stop;
    halt_ = halt;
    if (stop.reason != StopReason::Check)
        endSearch();
    if (stop.onDevice)
        agent_.releaseHost();
    hostMap_.forget();
    launchTensors_.forget();
    breakpoints_.sync();
    breakpoints_.publish();
    replay_.setOptions(breakpoints_.options());
    const auto assigns = [](const BreakpointEntry& entry) { return changesValues(entry.wanted.condition); };
    if (std::ranges::any_of(breakpoints_.entries(), assigns))
        replay_.noteEdit();
    const Kernel kernel = navigator_.selection().kernel;
    stop_.replay = replay_.stateAt(stop_, kernel.name, [&] { return traps_.skippedLaunchOf(kernel.id); });
    if (checker_.isOn() && agent_.isPresent())
        stop_.checks = checker_.outcome(false);
    addReplaysFindings(stop_);
    stop_.past = attempt([&] { return reverseStepper_.arrive(halt_, stop_.replay); }).valueOr({});
    stop_.isOutOfMemory = context_.history->isOutOfMemory() ||
                          (stop.reason == StopReason::ApiError && stop.description.contains("out of memory"));
    stop_.operations = replay_.operations();
    stop_.rebuild = rebuilder_.state();
    stop_.rebuild.tritonKernels = triton_.shownKernels();
    stop_.rebuild.isInOptimisedKernel =
        stop.onDevice && context_.history->useOf(kernel.name).lacksDebugInfo && !rebuilder_.hasLaunched(kernel.name);
    python_.select(-1, -1);
    if (python_.isInListedThread()) {
        stop_.place = selection().frame.place;
        stop_.pythonPlace = stop_.place;
    }
    context_.tell(event::Stopped{stop_, selection()});
}

void Backend::addReplaysFindings(Stop& stop) const {
    if (replay_.findings().isEmpty())
        return;
    CheckOutcome outcome = checker_.isOn() ? stop.checks.value_or(CheckOutcome{}) : CheckOutcome{};
    outcome.findings << replay_.findings();
    stop.checks = outcome;
}

void Backend::changeCode(const command::Resume& resume) {
    const int revision = rebuilder_.revision();
    context_.moving = true;
    if (resume.motion == Motion::Rebuild)
        rebuilder_.rebuild(resume.file, resume.oldText);
    else
        rebuilder_.revertEdits();
    context_.moving = false;
    context_.pauseWanted = false;
    if (rebuilder_.revision() != revision) {
        replay_.noteEdit();
        reverseStepper_.forgetRecord();
    }
    variables_.forget();
    announce(stop_, halt_);
}

Halt Backend::saveLaunch(const QString& file) {
    saving_.expectHeld(file, replay_.isEdited() || rebuilder_.isActive() || guard_.isOn() || checker_.isOn());
    return reverseStepper_.move({Motion::SaveLaunch}, stop_.replay);
}

void Backend::perform(const command::Resume& resume) {
    breakpoints_.sync();
    if (!resume.commands.isEmpty())
        rebuilder_.addCommands(resume.commands);
    switch (resume.motion) {
    case Motion::Rebuild:
    case Motion::RevertEdits:
        return changeCode(resume);
    case Motion::FinishLaunch:
    case Motion::RestartLaunch:
    case Motion::ReplayTo:
    case Motion::ReplayToRecorded:
    case Motion::Record:
        reverseStepper_.leaveTracedPass();
        return runUntilStop([&] { return replayer_.move(resume, stop_.replay); });
    case Motion::SaveLaunch:
        return runUntilStop([&] { return saveLaunch(resume.file); });
    case Motion::ReplayEdited:
    case Motion::CompareBuilds:
        reverseStepper_.leaveTracedPass();
        return runUntilStop([&] { return comparer_.move(resume.motion, stop_.replay); });
    case Motion::BackOver:
    case Motion::BackInto:
    case Motion::BackOut:
    case Motion::BackToHit:
    case Motion::ToStatement:
    case Motion::RecordPast:
    case Motion::FindWriters:
    case Motion::ToWriter:
    case Motion::ToLastWriter:
        return runUntilStop([&] { return reverseStepper_.move(resume, stop_.replay); });
    default:
        return runUntilStop([&] {
            const bool isPythonsStep = pythonStops_.beginMotion(resume.motion);
            return stepper_.move(isPythonsStep ? command::Resume{} : resume);
        });
    }
}

void Backend::perform(const command::Select& select) {
    variables_.forget();
    navigator_.select({select.focus.gpu, select.focus.hostThread, select.focus.frame});
    python_.select(select.focus.frame, select.focus.pythonFrame);
}

void Backend::perform(const command::SetHexadecimal& setting) {
    variables_.forget();
    debuggee_.radix = setting.on ? 16 : 10;
    gdb_.post(QString("-gdb-set output-radix %1").arg(debuggee_.radix));
}

void Backend::perform(const command::SetSources& setting) {
    debuggee_.target.sources = setting.sources;
    applySourceSearch(debuggee_);
    navigator_.follow();
    gpu_.arrive(gpu_.exception(), breakpoints_.addresses());
}

void Backend::perform(const command::Console& command) {
    // These would wait for more lines on the stream that carries MI.
    static const QRegularExpression needsMoreLines(
        R"(^\s*((define|document|commands|if|while|compile|pi|python-interactive|tui|layout)\b|(python|py|shell|!)\s*$))");
    if (command.text.contains(needsMoreLines) || command.text.contains('\n'))
        throw Failure(tr("The console takes commands of one line. Put longer ones in a file, and “source” it."));
    variables_.forget();

    replay_.noteEdit();
    changedSetting_.clear();
    debuggee_.inConsoleCommand = true;
    const Reply reply = gdb_.tryRun(mi::console(command.text));
    debuggee_.inConsoleCommand = false;
    hostMap_.forget();
    context_.tell(
        event::ConsoleText{reply.console + (reply.ok || !reply.log.isEmpty() ? reply.log : reply.error() + '\n')});
    if (reply.ok)
        sayHowLongItLasts(command.text);
    if (reply.resumed || gdb_.hasStop()) {
        context_.tell(event::Running{});
        return runUntilStop([this] { return executor_.await(); });
    }

    if (debuggee_.isLive() && gdb_.tryRun("-thread-list-ids")["number-of-threads"].toInt() == 0)
        exit_ = Stop{StopReason::Exited, false, {}, tr("Ended from the console")};
    navigator_.follow();
    breakpoints_.publish();
}

void Backend::sayHowLongItLasts(const QString& command) {
    ConsoleSettings* kept = context_.consoleSettings;
    const QString note =
        kept ? kept->note(command, changedSetting_) : ConsoleSettings::noteWithoutKeeping(command, changedSetting_);
    if (!note.isEmpty())
        context_.tell(event::ConsoleText{note + '\n'});
}

Variables Backend::answer(const LocalsRequest&) {
    python::FrameReader* python = python_.reader();
    return python ? python->locals() : variables_.locals();
}

Variables Backend::answer(const EvaluateRequest& request) {
    python::FrameReader* python = attempt([this] { return python_.reader(); }).valueOr(nullptr);
    if (!python)
        return variables_.evaluate(request.expressions);
    Variables values;
    for (const QString& expression : request.expressions) {
        const bool isPythons = python->isMeant(expression);
        values.items << (isPythons ? python->evaluate(expression) : variables_.evaluate({expression}).items.first());
    }
    return values;
}

Variables Backend::answer(const ChildrenRequest& request) {
    python::FrameReader* python = python::FrameReader::isOwnHandle(request.handle) ? python_.reader() : nullptr;
    return python ? python->children(request) : variables_.children(request);
}

BufferInfo Backend::answer(const BufferRequest& request) {
    python::FrameReader* python = attempt([this] { return python_.reader(); }).valueOr(nullptr);
    return python && python->isMeant(request.expression) ? python->describe(request) : memory_.describe(request);
}

Stacks Backend::answer(const StacksRequest&) {
    Stacks stacks = navigator_.stacks();
    python_.amend(stacks);
    const std::optional<GpuThread> thread = stacks.threads.value(0).focus.gpu;
    const auto kernel = std::ranges::find(navigator_.kernels(), thread.value_or(GpuThread{}).kernel, &Kernel::id);
    if (const auto origin = kernel == navigator_.kernels().end() ? std::nullopt : context_.history->originOf(*kernel)) {
        stacks.threads[0].launchCaption = origin->isCertain ? tr("Launched from") : tr("Probably launched from");
        stacks.threads[0].launchFrames = origin->launch.frames;
        stacks.threads[0].pythonFrames = origin->launch.pythonFrames;
    }
    return stacks;
}

RankStack Backend::answer(const RankStackRequest&) {
    return readRankStack(navigator_.excursion([this] { return mainThreadOf(debuggee_); }), *context_.history);
}

SourceFiles Backend::answer(const SourceFilesRequest&) {
    SourceFiles files{usersSourceFiles(gdb_) + context_.history->generatedSources()};
    files.paths.removeDuplicates();
    files.paths.sort();
    return files;
}

Done Backend::answer(const SaveDumpRequest& request) {
    if (request.gpu && navigator_.kernels().isEmpty())
        throw Failure(tr("No kernel is running, so there is nothing on the GPU to dump."));
    // Written beside its destination and then renamed, so that a failure leaves an earlier dump whole.
    const QTemporaryDir staging(QFileInfo(request.path).absolutePath() + "/.warplight-XXXXXX");
    if (!staging.isValid())
        throw Failure(tr("Cannot write to %1: %2.").arg(QFileInfo(request.path).absolutePath(), staging.errorString()));
    // gcore's versions disagree about quoting, so it gets a plain name.
    QFile::remove(context_.scratch.filePath("staging"));
    QFile::link(staging.path(), context_.scratch.filePath("staging"));
    const QString gpuPath = context_.scratch.filePath("staging/dump");
    const QString arguments = request.gpu            ? "--no-cpu --cuda-core-file " + mi::consoleWord(gpuPath)
                              : debuggee_.hasCudaGdb ? "--no-gpu staging/dump"
                                                     : "staging/dump";
    const Reply reply = navigator_.excursion([&] { return gdb_.run(mi::console("gcore " + arguments)); });
    if (std::rename(QFile::encodeName(staging.filePath("dump")), QFile::encodeName(request.path)) != 0)
        throw Failure(
            tr("The dump was not written: %1").arg(reply.log.isEmpty() ? qt_error_string() : reply.log.simplified()));
    return {};
}

} // namespace warplight
