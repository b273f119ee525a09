// What a Family does when its members tell it something, and what it passes on to the Session.
#include "engine/server/family.h"

#include "engine/machine/files.h"
#include "engine/machine/processes.h"

#include <csignal>

namespace warplight {
namespace {

// It gives the job's nodes back to Slurm once srun has been killed.
bool isSlurmsWatcher(qint64 pid) {
    return isNamed(pid, "srun") && isNamed(processStatus(pid).value(1).toLongLong(), "srun");
}

} // namespace

void Family::onIntroduced(Member& member, const Introduction& introduction) {
    if (!isUnderWay())
        return;
    member.state.id.pid = introduction.pid;
    member.state.command = commandOf(introduction.pid);
    member.mailbox = introduction.mailbox;
    if (listener_ && &member == &first())
        listener_->setFirstTerminal(introduction.terminal);
    else if (listener_)
        listener_->admit(member.state.id, member.mailbox, !start_.target.runsWithoutDebugger());
}

void Family::onEvent(Member& member, const Event& event) {
    const bool isFirst = &member == &first();
    if (const auto* began = std::get_if<event::Began>(&event);
        began && isFirst && began->run == start_.run && phase_.is(Starting))
        phase_.enter(Running, Starting);
    if (const auto* answered = std::get_if<event::Answered>(&event)) {
        if (answered->id >= firstOwnRequest)
            return onStackRead(member, *answered);
        member.requests.remove(answered->id);
    }
    if (!isUnderWay())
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
                       passIf(members_.size() == 1 || member.isStepping() || !warnings_.contains(warning.text));
                       warnings_ << warning.text;
                   },
                   [&](const event::Running&) {
                       member.noteMotion(Motion::Continue);
                       passIf(isCurrent);
                       // Joining a job stops it, as attaching does.
                       if (isFirst && start_.target.kind == TargetKind::Job)
                           pauseAll({});
                   },
                   [&](const event::Stopped& stopped) { onStopped(member, stopped); },
                   [&](const event::Output&) {
                       // What a launcher prints about a child's end follows the child's last words.
                       if (listener_)
                           listener_->flush();
                       passIf(true);
                   },
                   [&](event::Logged logged) {
                       if (!isFirst)
                           logged.row.process = member.state.id;
                       emit happened(logged);
                   },
                   [&](event::GpuLogged logged) {
                       if (!isFirst)
                           logged.batch.process = member.state.id;
                       emit happened(logged);
                   },
                   [&](const event::Selected& selected) { onSelected(member, selected); },
                   [&](const event::Interim& interim) { onInterim(member, interim.stop); },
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

void Family::onStopped(Member& member, event::Stopped stopped) {
    const bool isOnlyPaused = stopped.stop.reason == StopReason::Paused;
    const bool resumes = member.resumesWhenAttached && isOnlyPaused;
    member.resumesWhenAttached = false;
    const bool hasJustCome = member.hasComeLate && member.is(ProcessPhase::Starting);
    if (hasJustCome && isOnlyPaused)
        stopped.stop.description = tr("Paused");
    member.noteStop(stopped);
    if (phase_.is(Closing) && &member != &first()) {
        if (endsWithRun(member))
            killProcess(member.state.id);
        dismiss(member, {});
    } else if (resumes) {
        move(member, {});
    } else if (&member == current_ && !(showsSmallestGroup_ && isOnlyPaused)) {
        showStop();
    }
    askForStack(member);
    followNextStop();
    endIfOver();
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

void Family::onInterim(Member& member, const Stop& stop) {
    member.checks = stop.checks;
    Stop merged{.process = first().state.id};
    merged.checks = mergedChecks(members_, {});
    merged.findings = merged.checks.value_or(CheckOutcome{}).findings;
    emit happened(event::Interim{merged});
}

void Family::onEnded(Member& member, const event::Ended& how) {
    member.noteEnd(how.exit, how.exit ? how.exit->description : how.failure);
    if (&member == &first()) {
        phase_.enter(Lingering, Running);
        firstsEnd_ = how;
    } else {
        Node* node = nodeOf(member.state.id);
        if (!how.exit && !phase_.is(Closing) && (node || !processStatus(member.state.id.pid).isEmpty()))
            emit happened(event::Warning{
                tr("Process %1 is not debugged. %2").arg(QString::number(member.state.id.pid), how.failure)});
        release(member);
        if (node && isPaused_)
            node->control(protocol::node::Action::Pause, member.state.id.pid);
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
    if (listener_)
        listener_->flush();
    current_->noteShown();
    event::Stopped stopped = current_->stopped;
    stopped.stop.checks = mergedChecks(members_, Ending::of(stopped.stop));
    publish();
    emit happened(stopped);
}

void Family::followNextStop() {
    const bool isBeingAttached = current_->hasComeLate && current_->is(ProcessPhase::Starting);
    if (current_->is(ProcessPhase::Stopped) || current_->isStepping() || isBeingAttached)
        return;
    for (Member* member : living()) {
        const bool isNews = !member->wasShown() && member->stopped.stop.reason != StopReason::Paused;
        if (member->is(ProcessPhase::Stopped) && (isNews || current_->is(ProcessPhase::Ended)))
            return makeCurrent(*member);
    }
}

// Of a child that has ended.
void Family::release(Member& member) {
    if (Node* node = nodeOf(member.state.id))
        node->control(protocol::node::Action::DropDebugger, member.state.id.pid);
    else if (listener_)
        listener_->refuse(member.state.id.pid);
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

bool Family::endsWithRun(const Member& member) const {
    const Node* node = nodeOf(member.state.id);
    return !node || node->endsWithRun();
}

void Family::killProcess(const ProcessId& process) {
    if (process.node.isEmpty())
        kill(pid_t(process.pid), SIGKILL);
    else if (Node* node = nodeOf(process))
        node->control(protocol::node::Action::Kill, process.pid);
}

void Family::dismiss(Member& child, const QString& description) {
    child.noteEnd(std::nullopt, description);
    release(child);
    followNextStop();
}

// A debugger that is attaching when its process is killed may wait for ever, and until it lets go, the process's parent
// does too.
void Family::dismissZombies() {
    constexpr int patience = 4;
    for (Member* member : living()) {
        if (member == &first() || member->is(ProcessPhase::Ended) || !member->state.id.node.isEmpty())
            continue;
        member->timesSeenAsZombie = isZombie(member->state.id.pid) ? member->timesSeenAsZombie + 1 : 0;
        if (member->timesSeenAsZombie >= patience)
            dismiss(*member, tr("Ended"));
    }
    endIfOver();
    publish();
}

// Debugged processes end with the first, but not under the user's eyes. Without a debugger, the others go on as they
// would alone. Each still reports what it has found.
void Family::endIfOver() {
    if (!phase_.is(Lingering, Closing))
        return;
    event::Ended how = firstsEnd_;
    const QList<Member*> left = how.exit ? living() : QList<Member*>();
    const auto holdsRun = [](const Member* member) {
        return member->is(ProcessPhase::Stopped) || member->isStepping();
    };
    if (std::ranges::any_of(left, holdsRun))
        return;
    phase_.enter(Closing, Lingering, Closing);
    const bool leavesOthers = how.exit && start_.target.runsWithoutDebugger();
    for (Member* member : left) {
        if (!endsWithRun(*member)) {
            dismiss(*member, {});
        } else if (!leavesOthers) {
            killProcess(member->state.id);
        } else if (!member->phase.is(Member::Phase::Released)) {
            member->noteRelease();
            send(*member, command::Release{});
        }
    }
    if (how.exit && !living().isEmpty())
        return;
    if (how.exit)
        how.exit = mergedExit(members_, start_.breakpoints.breakpoints);
    if (listener_)
        listener_->flush();
    publish();
    // A launcher that has died of the signal leaves its workers without it.
    if (passedSignal_ != 0)
        kill(pid_t(-first().state.id.pid), passedSignal_);
    if (leavesOthers)
        closeRun();
    else
        killEveryone();
    emit happened(how);
}

void Family::killEveryone(bool killsJoined) {
    const qint64 firstPid = first().state.id.pid;
    if (listener_ && firstPid > 0) {
        // A launcher may have put its workers into groups of their own.
        QList<qint64> descendants = first().is(ProcessPhase::Ended) ? QList<qint64>() : descendantsOf(firstPid);
        descendants.removeIf(isSlurmsWatcher);
        for (const qint64 pid : std::as_const(descendants))
            kill(pid_t(pid), SIGKILL);
        if (first().is(ProcessPhase::Ended))
            kill(pid_t(-firstPid), SIGKILL);
    }
    phase_.reset();
    for (Member* member : living()) {
        if (member != &first()) {
            if (endsWithRun(*member) || killsJoined)
                killProcess(member->state.id);
            member->noteEnd(std::nullopt, {});
            release(*member);
        }
    }
    for (Node* node : cluster_ ? cluster_->nodes() : QList<Node*>())
        if (node->endsWithRun() || killsJoined)
            node->control(protocol::node::Action::Kill);
    closeRun();
}

void Family::closeRun() {
    phase_.reset();
    zombieWatch_.stop();
    current_ = &first();
    listener_.reset();
    closeCluster();
    isPaused_ = false;
    showsSmallestGroup_ = false;
}

} // namespace warplight
