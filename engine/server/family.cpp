#include "engine/server/family.h"

#include "engine/api/quit_signals.h"
#include "engine/gdb/breakpoint_entry.h"
#include "engine/machine/processes.h"
#include "engine/server/server.h"
#include "engine/server/thread_link.h"

#include <csignal>

namespace warplight {
namespace {

// Each has a debugger, which may take a gigabyte.
constexpr qsizetype mostProcesses = 64;
constexpr int zombieWatchMs = 250;
constexpr int gatheringMs = 30;
constexpr int stackPatienceMs = 15000;

bool isAboutMachine(const command::Ask& ask) {
    return std::visit([]<typename R>(const R&) { return MachineRequest<R>; }, ask.request);
}

} // namespace

Family::Family() {
    members_.push_back(std::make_unique<Member>());
    current_ = &first();
    retiring_.setMaxThreadCount(mostProcesses);
    zombieWatch_.setInterval(zombieWatchMs);
    connect(&zombieWatch_, &QTimer::timeout, this, [this] { guarded([this] { dismissZombies(); }); });
    for (const auto& [timer, interval] :
         {std::pair(&nextPublication_, gatheringMs), {&stackPatience_, stackPatienceMs}}) {
        timer->setInterval(interval);
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, this, [this] { guarded([this] { publishAll(); }); });
    }
    // The link has to belong to the thread that this object is about to move to.
    QMetaObject::invokeMethod(
        this, [this] { connectServer(first(), ProcessRole::First); }, Qt::QueuedConnection);
}

Family::~Family() {
    members_.clear();
    delete cluster_;
    retiring_.waitForDone();
}

Member* Family::memberWith(const ProcessId& process) const {
    for (const std::unique_ptr<Member>& member : members_)
        if (!member->is(ProcessPhase::Ended) && member->state.id.isSameAs(process))
            return member.get();
    return nullptr;
}

QList<Member*> Family::living() const {
    QList<Member*> found;
    for (const std::unique_ptr<Member>& member : members_)
        if (!member->is(ProcessPhase::Ended))
            found << member.get();
    return found;
}

void Family::connectServer(Member& member, ProcessRole role) {
    auto* server = new Server(role);
    member.link = std::make_unique<ThreadLink<Server>>(server);
    // The link is the context, so that nothing arrives for a member that has lost it.
    connect(server, &Server::introduced, member.link.get(),
            [this, &member](const Introduction& introduction) { onIntroduced(member, introduction); });
    connect(member.link.get(), &Link::received, this,
            [this, &member](const Event& event) { guarded([&] { onEvent(member, event); }); });
}

void Family::send(Member& member, const Command& command, bool isAwaited) {
    if (const auto* ask = std::get_if<command::Ask>(&command); ask && !isAboutMachine(*ask))
        member.requests << ask->id;
    if (endsInSelection(command))
        member.selections.push_back(isAwaited);
    member.link->send(command);
}

void Family::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const Fatal& fatal) {
        abandonRun({std::nullopt, fatal.message});
    }
}

void Family::abandonRun(const event::Ended& how) {
    killEveryone();
    send(first(), command::End{});
    emit happened(how);
}

void Family::route(const Command& command) {
    const auto sendToAll = [&] {
        for (Member* member : living())
            send(*member, command, member == current_);
    };
    std::visit(Overloaded{
                   [&](const command::Start& run) { start(run); },
                   [&](const command::End& end) {
                       killEveryone(end.killsAttached);
                       send(first(), command);
                   },
                   [&](const command::Resume& motion) { resume(motion); },
                   [&](const command::Pause& pause) { pauseAll(pause); },
                   [&](const command::ControlProcess& action) { control(action); },
                   [&](const command::Signal& signal) { passSignal(signal); },
                   [&](const command::SetBreakpoints& update) {
                       start_.breakpoints = update;
                       sharePythonBreakpoints();
                       for (Member* member : living())
                           send(*member, member->ownPartOf(update));
                       if (!isPaused_)
                           attachWhereBreakpointsApply();
                   },
                   [&](const command::SetHexadecimal& setting) {
                       start_.hexadecimal = setting.on;
                       sendToAll();
                   },
                   [&](const command::SetSources& setting) {
                       start_.target.sources = setting.sources;
                       sendToAll();
                   },
                   [&](const command::SourceLine&) { sendToAll(); },
                   [&](const command::Compiled&) { sendToAll(); },
                   [&](const command::Input&) { send(first(), command); },
                   [&](const command::Ask& ask) { send(isAboutMachine(ask) ? first() : *current_, command); },
                   [&](const auto&) { send(*current_, command); },
               },
               command);
    publish();
}

void Family::start(const command::Start& start) {
    killEveryone();
    members_.resize(1);
    Member fresh{{{0, agent::ownRank()}}, qEnvironmentVariable("CUDA_VISIBLE_DEVICES")};
    fresh.link = std::move(first().link);
    first() = std::move(fresh);
    start_ = start;
    phase_.enter(Starting, Over);
    passedSignal_ = 0;
    warnings_.clear();
    published_.clear();

    pythonFolder_.reset();
    start_.target.pythonFolder.clear();
    if (start.target.kind == TargetKind::Launch)
        start_.target.pythonFolder = pythonFolder_.emplace().path();
    sharePythonBreakpoints();

    command::Start own = start_;
    own.breakpoints = first().ownPartOf(start.breakpoints);
    if (pythonFolder_)
        own.target.environment << python::folderVariable + ('=' + pythonFolder_->path());
    if (hasFamily(start)) {
        listener_ = std::make_unique<ChildListener>();
        connect(listener_.get(), &ChildListener::announced, this,
                [this](const ProcessId& process, agent::Reason reason, const QString& visibleDevices) {
                    adopt({{process, commandOf(process.pid)}, reason, visibleDevices});
                });
        connect(listener_.get(), &ChildListener::printed, this,
                [this](const event::Output& output) { emit happened(output); });
        own.target.environment << agent::familyVariable + ('=' + listener_->name());
    }
    if (listener_ || !start.target.job.isEmpty())
        openCluster();
    send(first(), own);
}

void Family::sharePythonBreakpoints(const Breakpoint& destination) {
    if (!pythonFolder_)
        return;
    Breakpoint temporary = destination;
    temporary.id = 0;
    const QList<Breakpoint> all = start_.breakpoints.breakpoints + QList{temporary};
    if (const Result<Done> shared = attempt([&] { pythonFolder_->setBreakpoints(all); }); !shared)
        warnOnce(shared.error());
}

void Family::move(Member& member, const command::Resume& resume) {
    member.noteMotion(resume.motion);
    send(member, resume);
}

void Family::resume(const command::Resume& resume) {
    sharePythonBreakpoints(resume.destination);
    if (current_->is(ProcessPhase::Stopped))
        move(*current_, resume);
    if (resume.motion != Motion::Continue)
        return;
    attachWhereBreakpointsApply();
    endMerging();
    for (Member* member : living())
        member->resumesWhenAttached |= member->hasComeLate && member->is(ProcessPhase::Starting);
    for (Member* member : living())
        if (member->is(ProcessPhase::Stopped) &&
            (member->wasShown() || member->stopped.stop.reason == StopReason::Paused))
            move(*member, resume);
    followNextStop();
    endIfOver();
}

void Family::pauseAll(const command::Pause& pause) {
    const bool hasNodes = cluster_ && !cluster_->isEmpty();
    // The first of several is a launcher that waits for the others.
    for (Member* member : living())
        if (!hasNodes && current_ == &first() && !first().isStepping() && member->is(ProcessPhase::Running))
            makeCurrent(*member);
    showsSmallestGroup_ = hasNodes && !current_->isStepping();
    if (showsSmallestGroup_)
        makeCurrent(first());
    for (Member* member : living()) {
        member->resumesWhenAttached = false;
        send(*member, command::Pause{});
    }
    if (pause.wantsStacks || hasNodes || living().size() > 1)
        beginMerging();
}

void Family::control(const command::ControlProcess& control) {
    Member* member = memberWith(control.process);
    if (!member)
        return controlWithoutDebugger(control);
    switch (control.action) {
    case ProcessAction::Follow:
        makeCurrent(*member);
        break;
    case ProcessAction::Continue:
        if (!member->is(ProcessPhase::Stopped))
            break;
        move(*member, {});
        if (member == current_)
            emit happened(event::Running{});
        followNextStop();
        endIfOver();
        break;
    case ProcessAction::Pause:
        if (!current_->is(ProcessPhase::Stopped))
            makeCurrent(*member);
        send(*member, command::Pause{});
        break;
    case ProcessAction::Kill:
        if (member != &first()) {
            killProcess(member->state.id);
            dismiss(*member, tr("Ended by you"));
        }
        endIfOver();
        break;
    }
}

void Family::passSignal(const command::Signal& signal) {
    const auto pid = pid_t(first().state.id.pid);
    if (phase_.is(Over) || pid <= 0 || first().is(ProcessPhase::Ended))
        return;
    kill(signal.isForGroup ? -pid : pid, signal.number);
    if (asksToEnd(signal.number) && !signal.isForGroup)
        passedSignal_ = signal.number;
    for (Member* member : living())
        send(*member, signal);
}

QString Family::whyNoMoreProcesses() const {
    // For its thread, its debugger, its mailbox and its terminal. Qt aborts if a thread cannot have its own.
    constexpr qint64 descriptorsOfAProcess = 16;
    if (living().size() >= mostProcesses)
        return tr("Only %1 processes are debugged at a time. Others run without a debugger.").arg(mostProcesses);
    // Those that are still starting have not opened all of theirs.
    const qint64 starting = std::ranges::count_if(
        living(), [](const Member* each) { return each->mailbox.isEmpty() && each->state.id.node.isEmpty(); });
    if (spareDescriptors() < (starting + 1) * descriptorsOfAProcess)
        return tr("Warplight may open no more files, so further processes run without a debugger. “ulimit -n” raises "
                  "that limit.");
    return {};
}

void Family::warnOnce(const QString& text) {
    if (!warnings_.contains(text))
        onEvent(first(), event::Warning{text});
}

bool Family::hasBreakpointFor(const ProcessId& process) const {
    const auto applies = [&process](const Breakpoint& each) {
        return each.enabled && (!each.rank || each.rank == process.rank);
    };
    return start_.breakpoints.options.everyLaunch || std::ranges::any_of(start_.breakpoints.breakpoints, applies);
}

bool Family::needsServer(const ProcessId& process, agent::Reason reason) const {
    const Target& target = start_.target;
    if (phase_.is(Closing) || reason == agent::Reason::Launcher)
        return false;
    if (reason == agent::Reason::Crash)
        return !target.runsWithoutDebugger();
    if (reason == agent::Reason::BeforeCuda)
        return allowLateDebugger(start_.breakpoints.breakpoints, start_.breakpoints.options);
    const bool changesKernels = !target.checks.checks.isEmpty() || !target.rebuild.files.isEmpty();
    if (!process.node.isEmpty() && !hasBreakpointFor(process) && !(changesKernels && reason == agent::Reason::Cuda))
        return false;
    const auto isInKernelsFile = [](const Breakpoint& each) { return !each.enabled || isInCudaSource(each); };
    const bool canWait =
        target.runsWithoutDebugger() || (reason == agent::Reason::LibraryBesideDriver &&
                                         std::ranges::all_of(start_.breakpoints.breakpoints, isInKernelsFile));
    return !canWait || reason == agent::Reason::Cuda;
}

void Family::refuse(const ProcessId& process) {
    if (Node* node = nodeOf(process))
        node->control(protocol::node::Action::Refuse, process.pid);
    else if (listener_)
        listener_->refuse(process.pid);
}

void Family::adopt(const protocol::node::Announced& announced) {
    const ProcessId& process = announced.process.id;
    const bool isLocal = process.node.isEmpty();
    if (isLocal && announced.reason == agent::Reason::Launcher)
        return serveLauncher(process.pid);
    // It has run another program since it came in.
    if (Member* known = memberWith(process)) {
        known->state.command = announced.process.command;
        publish();
        if (isLocal)
            return listener_->admit(known->state.id, known->mailbox, !start_.target.runsWithoutDebugger());
        return refuse(process);
    }
    if (!needsServer(process, announced.reason))
        return refuse(process);
    if (const QString refusal = whyNoMoreProcesses(); !refusal.isEmpty()) {
        first().hasUnseenChildren |= announced.reason == agent::Reason::Cuda;
        warnOnce(refusal);
        return refuse(process);
    }
    // When the first was introduced, it was still the shell that starts it.
    if (!first().is(ProcessPhase::Ended))
        first().state.command = commandOf(first().state.id.pid);
    Member& child =
        addMember(announced.process, announced.visibleDevices, isLocal && announced.reason != agent::Reason::Cuda);
    child.usesCuda = announced.reason == agent::Reason::Cuda || announced.reason == agent::Reason::BeforeCuda;
    child.hasComeLate = announced.reason == agent::Reason::Crash;
    child.resumesWhenAttached = child.hasComeLate;
    publish();
}

Member& Family::addMember(const ProcessState& process, const QString& visibleDevices, bool mayGoWithoutDebugger) {
    const bool lacksDebugger = start_.target.runsWithoutDebugger();
    members_.push_back(std::make_unique<Member>(Member{process, visibleDevices}));
    Member& child = *members_.back();
    if (Node* node = nodeOf(process.id)) {
        connectNode(child, *node);
        child.stack = node->stackOf(process.id.pid);
    } else {
        connectServer(child, ProcessRole::Child);
    }
    if (!lacksDebugger && !zombieWatch_.isActive())
        zombieWatch_.start();
    command::Start own = start_;
    own.breakpoints = child.ownPartOf(start_.breakpoints);
    own.target.kind = lacksDebugger ? TargetKind::CheckOnly : TargetKind::Attach;
    own.target.process = {.pid = process.id.pid, .mayGoWithoutDebugger = mayGoWithoutDebugger};
    own.target.program.clear();
    own.target.goal = goalOfRank(own.target.goal, process.id.rank);
    send(child, own);
    return child;
}

} // namespace warplight
