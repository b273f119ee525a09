#include "engine/server/family.h"

#include "engine/gdb/breakpoint_entry.h"
#include "engine/machine/processes.h"
#include "engine/server/server.h"
#include "engine/server/thread_link.h"

#include <csignal>

namespace warplight {
namespace {

// Each has a debugger, which may take a gigabyte.
constexpr qsizetype mostProcesses = 64;
constexpr size_t mostEndedListed = 16;

bool isAboutMachine(const command::Ask& ask) {
    return std::visit([]<typename R>(const R&) { return MachineRequest<R>; }, ask.request);
}

} // namespace

Family::Family() {
    members_.push_back(std::make_unique<Member>());
    current_ = &first();
    retiring_.setMaxThreadCount(mostProcesses);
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
    connect(member.link.get(), &Link::received, this, [this, &member](const Event& event) { onEvent(member, event); });
}

void Family::send(Member& member, const Command& command, bool isAwaited) {
    if (const auto* ask = std::get_if<command::Ask>(&command); ask && !isAboutMachine(*ask))
        member.requests << ask->id;
    if (endsInSelection(command))
        member.selections.push_back(isAwaited);
    member.link->send(command);
}

void Family::receive(const Command& command) {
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
    isRunOver_ = false;
    isKilling_ = false;
    firstsEnd_.reset();
    warnings_.clear();
    published_.clear();

    command::Start own = start;
    own.breakpoints = first().ownPartOf(start.breakpoints);
    own.followsChildren = start.followsChildren && !start.breakpoints.options.followChild &&
                          (start.target.kind == TargetKind::Launch || start.target.kind == TargetKind::CheckOnly);
    if (own.followsChildren) {
        door_ = std::make_unique<Door>();
        connect(door_.get(), &Door::announced, this, &Family::adopt);
        connect(door_.get(), &Door::printed, this, [this](const event::Output& output) { emit happened(output); });
        own.target.environment << agent::familyVariable + ('=' + door_->name());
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
            (member->wasShown || member->stopped.stop.reason == StopReason::Paused))
            move(*member, resume);
    followNextStop();
    endIfOver();
}

void Family::pauseAll() {
    // The first of several is a launcher that waits for the others.
    for (Member* member : living())
        if (current_ == &first() && !first().isStepping && member->is(ProcessPhase::Running))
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

void Family::adopt(const ProcessId& process, agent::Reason reason, const QString& visibleDevices) {
    // It has run another program since it came in.
    if (Member* known = memberWith(process.pid)) {
        known->state.command = commandOf(process.pid);
        publish();
        return door_->admit(known->state.id, known->mailbox);
    }
    const bool lacksDebugger = start_.target.runsWithoutDebugger();
    const auto isInKernelsFile = [](const Breakpoint& each) { return !each.enabled || isInCudaSource(each); };
    const bool canWait = lacksDebugger || (reason == agent::Reason::LibraryBesideDriver &&
                                           std::ranges::all_of(start_.breakpoints.breakpoints, isInKernelsFile));
    if (isKilling_ || (canWait && reason != agent::Reason::Cuda))
        return door_->turnAway(process.pid);
    if (living().size() >= mostProcesses) {
        onEvent(first(),
                event::Warning{
                    tr("Only %1 processes are debugged at a time. Others run without a debugger.").arg(mostProcesses)});
        return door_->turnAway(process.pid);
    }
    // When the first was introduced, it was still the shell that starts it.
    if (!first().is(ProcessPhase::Ended))
        first().state.command = commandOf(first().state.id.pid);
    members_.push_back(std::make_unique<Member>(Member{{process, commandOf(process.pid)}, visibleDevices}));
    Member& child = *members_.back();
    connectServer(child, ProcessRole::Child);
    command::Start own = start_;
    own.breakpoints = child.ownPartOf(start_.breakpoints);
    own.target.kind = lacksDebugger ? TargetKind::CheckOnly : TargetKind::Attach;
    own.target.pid = process.pid;
    own.target.program.clear();
    send(child, own);
    publish();
}

void Family::onIntroduced(Member& member, const Introduction& introduction) {
    if (isRunOver_ || heardRun_ != start_.run)
        return;
    member.state.id.pid = introduction.pid;
    member.state.command = commandOf(introduction.pid);
    member.mailbox = introduction.mailbox;
    if (door_ && &member == &first())
        door_->setFirstTerminal(introduction.terminal);
    else if (door_)
        door_->admit(member.state.id, member.mailbox);
}

void Family::onEvent(Member& member, const Event& event) {
    const bool isFirst = &member == &first();
    if (const auto* began = std::get_if<event::Began>(&event); began && isFirst)
        heardRun_ = began->run;
    if (const auto* answered = std::get_if<event::Answered>(&event))
        member.requests.remove(answered->id);
    if (isRunOver_ || heardRun_ != start_.run)
        return emit happened(event);
    const auto passIf = [&](bool passes) {
        if (passes)
            emit happened(event);
    };
    const bool isCurrent = &member == current_;
    std::visit(Overloaded{
                   [&](const event::Began&) { passIf(isFirst); },
                   [&](const event::Attached& attached) {
                       member.state.id.pid = attached.process.pid;
                       passIf(isFirst);
                   },
                   [&](const event::Silence& silence) { passIf(isCurrent || !silence.silent); },
                   [&](const event::Progress&) {
                       passIf(isCurrent || (member.is(ProcessPhase::Running) && current_->is(ProcessPhase::Running)));
                   },
                   [&](const event::Warning& warning) {
                       // Each rank would say the same.
                       passIf(members_.size() == 1 || member.isStepping || !warnings_.contains(warning.text));
                       warnings_ << warning.text;
                   },
                   [&](const event::Running&) {
                       member.noteMotion(Motion::Continue);
                       passIf(isCurrent);
                   },
                   [&](const event::Stopped& stopped) {
                       member.noteStop(stopped);
                       if (isKilling_ && !isFirst)
                           dismiss(member, {});
                       else if (isCurrent)
                           showStop();
                       followNextStop();
                       endIfOver();
                   },
                   [&](const event::Output&) {
                       // What a launcher prints about a child's end follows the child's last words.
                       if (door_)
                           door_->flush();
                       passIf(true);
                   },
                   [&](const event::Selected& selected) { onSelected(member, selected); },
                   [&](const event::Ended& how) { onEnded(member, how); },
                   [&](const event::BreakpointStates& update) {
                       member.breakpoints = update.states;
                       emit happened(event::BreakpointStates{mergedStates(members_)});
                   },
                   [&](const auto&) { passIf(true); },
               },
               event);
    publish();
}

void Family::onSelected(Member& member, event::Selected selected) {
    member.stopped.selection = selected.selection;
    if (member.selections.empty())
        return;
    const bool isAwaited = member.selections.front();
    member.selections.pop_front();
    if (isAwaited)
        emit happened(std::move(selected));
}

void Family::onEnded(Member& member, const event::Ended& how) {
    member.noteEnd(how.exit, how.exit ? how.exit->description : how.failure);
    if (&member == &first()) {
        firstsEnd_ = how;
    } else {
        if (!how.exit && !isKilling_ && !processStatus(member.state.id.pid).isEmpty())
            emit happened(event::Warning{
                tr("Process %1 is not debugged. %2").arg(QString::number(member.state.id.pid), how.failure)});
        release(member);
    }
    followNextStop();
    endIfOver();
}

// What was asked of the process before would be answered too late, or about the wrong one.
void Family::makeCurrent(Member& member) {
    if (&member == current_)
        return;
    for (const quint64 id : std::as_const(current_->requests))
        current_->link->send(command::Cancel{id});
    for (bool& isAwaited : current_->selections) {
        if (isAwaited)
            emit happened(event::Selected{current_->stopped.selection});
        isAwaited = false;
    }
    current_ = &member;
    if (member.is(ProcessPhase::Stopped))
        showStop();
    else
        emit happened(event::Running{});
}

void Family::showStop() {
    if (door_)
        door_->flush();
    current_->wasShown = true;
    event::Stopped stopped = current_->stopped;
    stopped.stop.checks = mergedChecks(members_);
    publish();
    emit happened(stopped);
}

void Family::followNextStop() {
    if (current_->is(ProcessPhase::Stopped) || current_->isStepping)
        return;
    for (Member* member : living()) {
        const bool isNews = !member->wasShown && member->stopped.stop.reason != StopReason::Paused;
        if (member->is(ProcessPhase::Stopped) && (isNews || current_->is(ProcessPhase::Ended)))
            return makeCurrent(*member);
    }
}

// Of a child that has ended.
void Family::release(Member& member) {
    if (door_)
        door_->turnAway(member.state.id.pid);
    for (const quint64 id : std::exchange(member.requests, {}))
        emit happened(event::Answered{id, std::nullopt, tr("The process has ended.")});
    if (&member == current_)
        makeCurrent(first());
    // Later, since this may have been called by one of its signals.
    member.link->disconnect();
    QMetaObject::invokeMethod(
        this,
        [this, link = std::shared_ptr<Link>(std::move(member.link))]() mutable {
            link->moveToThread(nullptr);
            retiring_.start([retired = std::move(link)]() mutable { retired.reset(); });
        },
        Qt::QueuedConnection);
}

void Family::dismiss(Member& child, const QString& description) {
    kill(pid_t(child.state.id.pid), SIGKILL);
    child.noteEnd(std::nullopt, description);
    release(child);
    followNextStop();
}

// The others end with the first process, but not under the user's eyes. Each still reports what it has found.
void Family::endIfOver() {
    if (!firstsEnd_ || isRunOver_)
        return;
    event::Ended how = *firstsEnd_;
    const QList<Member*> left = how.exit ? living() : QList<Member*>();
    const auto holdsRun = [](const Member* member) { return member->is(ProcessPhase::Stopped) || member->isStepping; };
    if (std::ranges::any_of(left, holdsRun))
        return;
    isKilling_ = true;
    for (const Member* member : left)
        kill(pid_t(member->state.id.pid), SIGKILL);
    if (!left.isEmpty())
        return;
    if (how.exit)
        how.exit = mergedExit(members_, start_.breakpoints.breakpoints);
    if (door_)
        door_->flush();
    publish();
    killEveryone();
    emit happened(how);
}

void Family::killEveryone() {
    const qint64 firstPid = first().state.id.pid;
    if (door_ && firstPid > 0) {
        // A launcher may have put its workers into groups of their own.
        for (const qint64 pid : first().is(ProcessPhase::Ended) ? QList<qint64>() : descendantsOf(firstPid))
            kill(pid_t(pid), SIGKILL);
        if (first().is(ProcessPhase::Ended))
            kill(pid_t(-firstPid), SIGKILL);
    }
    isRunOver_ = true;
    for (Member* member : living()) {
        if (member != &first()) {
            kill(pid_t(member->state.id.pid), SIGKILL);
            member->noteEnd(std::nullopt, {});
            release(*member);
        }
    }
    current_ = &first();
    door_.reset();
}

void Family::publish() {
    if (members_.size() == 1 || isRunOver_)
        return;
    QList<ProcessState> states;
    for (size_t index = 0; index < members_.size(); ++index)
        if (index == 0 || index + mostEndedListed >= members_.size() || !members_[index]->is(ProcessPhase::Ended))
            states << members_[index]->state;
    if (states == published_)
        return;
    published_ = states;
    emit happened(event::Processes{states});
}

} // namespace warplight
