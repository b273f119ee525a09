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
    // The link has to belong to the thread that this object is about to move to.
    QMetaObject::invokeMethod(
        this, [this] { connectServer(first(), ProcessRole::First); }, Qt::QueuedConnection);
}

Family::~Family() {
    members_.clear();
    retiring_.waitForDone();
}

Member* Family::memberWith(qint64 pid) const {
    for (Member* member : living())
        if (member->state.id.pid == pid)
            return member;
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
        killEveryone();
        send(first(), command::End{});
        emit happened(event::Ended{std::nullopt, fatal.message});
    }
}

void Family::route(const Command& command) {
    const auto sendToAll = [&] {
        for (Member* member : living())
            send(*member, command, member == current_);
    };
    std::visit(Overloaded{
                   [&](const command::Start& run) { start(run); },
                   [&](const command::End&) {
                       killEveryone();
                       send(first(), command);
                   },
                   [&](const command::Resume& motion) { resume(motion); },
                   [&](const command::Pause&) { pauseAll(); },
                   [&](const command::ControlProcess& action) { control(action); },
                   [&](const command::Signal& signal) { passSignal(signal); },
                   [&](const command::SetBreakpoints& update) {
                       start_.breakpoints = update;
                       for (Member* member : living())
                           send(*member, member->ownPartOf(update));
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

    command::Start own = start;
    own.breakpoints = first().ownPartOf(start.breakpoints);
    if (hasFamily(start)) {
        listener_ = std::make_unique<ChildListener>();
        connect(listener_.get(), &ChildListener::announced, this, &Family::adopt);
        connect(listener_.get(), &ChildListener::printed, this,
                [this](const event::Output& output) { emit happened(output); });
        own.target.environment << agent::familyVariable + ('=' + listener_->name());
    }
    send(first(), own);
}

void Family::move(Member& member, const command::Resume& resume) {
    member.noteMotion(resume.motion);
    send(member, resume);
}

void Family::resume(const command::Resume& resume) {
    if (current_->is(ProcessPhase::Stopped))
        move(*current_, resume);
    if (resume.motion != Motion::Continue)
        return;
    for (Member* member : living())
        if (member->is(ProcessPhase::Stopped) &&
            (member->wasShown() || member->stopped.stop.reason == StopReason::Paused))
            move(*member, resume);
    followNextStop();
    endIfOver();
}

void Family::pauseAll() {
    // The first of several is a launcher that waits for the others.
    for (Member* member : living())
        if (current_ == &first() && !first().isStepping() && member->is(ProcessPhase::Running))
            makeCurrent(*member);
    for (Member* member : living())
        send(*member, command::Pause{});
}

void Family::control(const command::ControlProcess& control) {
    Member* member = memberWith(control.pid);
    if (!member)
        return;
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
        if (member != &first())
            dismiss(*member, tr("Ended by you"));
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
    const qint64 starting = std::ranges::count_if(living(), [](const Member* each) { return each->mailbox.isEmpty(); });
    if (spareDescriptors() < (starting + 1) * descriptorsOfAProcess)
        return tr("Warplight may open no more files, so further processes run without a debugger. “ulimit -n” raises "
                  "that limit.");
    return {};
}

void Family::adopt(const ProcessId& process, agent::Reason reason, const QString& visibleDevices) {
    // It has run another program since it came in.
    if (Member* known = memberWith(process.pid)) {
        known->state.command = commandOf(process.pid);
        publish();
        return listener_->admit(known->state.id, known->mailbox, !start_.target.runsWithoutDebugger());
    }
    const bool lacksDebugger = start_.target.runsWithoutDebugger();
    const auto isInKernelsFile = [](const Breakpoint& each) { return !each.enabled || isInCudaSource(each); };
    const bool canWait = lacksDebugger || (reason == agent::Reason::LibraryBesideDriver &&
                                           std::ranges::all_of(start_.breakpoints.breakpoints, isInKernelsFile));
    if (phase_.is(Closing) || (canWait && reason != agent::Reason::Cuda))
        return listener_->refuse(process.pid);
    if (const QString refusal = whyNoMoreProcesses(); !refusal.isEmpty()) {
        first().hasUnseenChildren |= reason == agent::Reason::Cuda;
        if (!warnings_.contains(refusal))
            onEvent(first(), event::Warning{refusal});
        return listener_->refuse(process.pid);
    }
    // When the first was introduced, it was still the shell that starts it.
    if (!first().is(ProcessPhase::Ended))
        first().state.command = commandOf(first().state.id.pid);
    members_.push_back(std::make_unique<Member>(Member{{process, commandOf(process.pid)}, visibleDevices}));
    Member& child = *members_.back();
    child.usesCuda = reason == agent::Reason::Cuda;
    connectServer(child, ProcessRole::Child);
    if (!lacksDebugger && !zombieWatch_.isActive())
        zombieWatch_.start();
    command::Start own = start_;
    own.breakpoints = child.ownPartOf(start_.breakpoints);
    own.target.kind = lacksDebugger ? TargetKind::CheckOnly : TargetKind::Attach;
    own.target.process.pid = process.pid;
    own.target.program.clear();
    send(child, own);
    publish();
}

} // namespace warplight
