#include "engine/server/node_server.h"

#include "engine/machine/files.h"
#include "engine/machine/processes.h"
#include "engine/protocol/job.h"
#include "engine/ranks/stack_reader.h"
#include "engine/server/server.h"
#include "engine/server/thread_link.h"

#include <csignal>

namespace warplight {

using protocol::node::Action;

NodeServer::NodeServer(Channel& channel) : channel_(channel) {
    constexpr int searchMs = 1000;
    constexpr int gatheringMs = 10;
    search_.setInterval(searchMs);
    nextState_.setInterval(gatheringMs);
    nextState_.setSingleShot(true);
    connect(&search_, &QTimer::timeout, this, &NodeServer::findRanksAgain);
    connect(&nextState_, &QTimer::timeout, this, &NodeServer::sendState);
    connect(&channel, &Channel::received, this, &NodeServer::receive);
}

NodeServer::NodeServer(Channel& channel, const QString& jobFolder, int familySocket) : NodeServer(channel) {
    listener_ = std::make_unique<ChildListener>(familySocket);
    connect(listener_.get(), &ChildListener::announced, this, &NodeServer::onAnnounced);
    watch({{agent::jobVariable, QFile::encodeName(jobFolder)}});
}

NodeServer::~NodeServer() {
    ranks_.clear();
    // So that they detach side by side.
    for (auto& [pid, debugger] : debuggers_)
        debugger->send(command::End{});
    debuggers_.clear();
    readers_.waitForDone();
}

void NodeServer::watch(const Environment& marks) {
    Environment own = marks;
    if (qEnvironmentVariableIsSet(agent::slurmNodeVariable))
        own[agent::slurmNodeVariable] = qgetenv(agent::slurmNodeVariable);
    marks_ = own;
    search_.start();
    findRanksAgain();
    sendState();
}

void NodeServer::receive(const protocol::Message& message) {
    if (const auto* join = std::get_if<protocol::node::Join>(&message)) {
        watch(join->slurmJob.isEmpty() ? Environment() : Environment{{"SLURM_JOB_ID", join->slurmJob.toUtf8()}});
    } else if (const auto* order = std::get_if<protocol::node::Control>(&message)) {
        if (order->pid == order->everyRank) {
            pausesNewRanks_ = order->action == Action::Pause;
            findRanksAgain();
        }
        for (const auto& [pid, rank] : ranks_)
            if (order->pid == order->everyRank)
                control(order->action, pid);
        if (order->pid > 0)
            control(order->action, order->pid);
        ++controlsObeyed_;
        nextState_.start();
    } else if (const auto* passed = std::get_if<protocol::node::ForRank>(&message)) {
        if (const auto* start = std::get_if<command::Start>(&passed->command))
            startDebugger(passed->pid, !start->target.runsWithoutDebugger());
        if (debuggers_.contains(passed->pid))
            debuggers_[passed->pid]->send(passed->command);
    }
}

void NodeServer::findRanksAgain() {
    std::map<qint64, Rank> gone = std::exchange(ranks_, {});
    for (const ProcessState& found : marks_ ? findRanks(*marks_) : QList<ProcessState>()) {
        const qint64 pid = found.id.pid;
        if (gone.contains(pid)) {
            ranks_.insert(gone.extract(pid));
            ranks_[pid].state.command = found.command;
            continue;
        }
        ranks_[pid] = {found};
        if (pausesNewRanks_)
            pause(pid);
        nextState_.start();
    }
    for (auto& [pid, rank] : gone) {
        // One that lives on has turned out to be the script around a rank.
        const bool hasEnded = processStatus(pid).value(0, "Z") == "Z";
        if (hasEnded && rank.state.id.rank)
            endedByRank_[rank.state.id.rank.value_or(0)] = {rank.state.id, rank.state.command, ProcessPhase::Ended};
        nextState_.start();
    }
    for (const auto& [pid, rank] : ranks_)
        endedByRank_.erase(rank.state.id.rank.value_or(-1));
}

void NodeServer::onAnnounced(const ProcessId& process, agent::Reason reason, const QString& visibleDevices) {
    waiting_[process.pid] = reason;
    channel_.send(protocol::node::Announced{{process, commandOf(process.pid)}, reason, visibleDevices});
}

void NodeServer::refuse(qint64 pid) {
    const bool wasWaiting = waiting_.remove(pid);
    if (wasWaiting)
        listener_->refuse(pid);
}

void NodeServer::control(Action action, qint64 pid) {
    const bool isKnown = ranks_.contains(pid);
    switch (action) {
    case Action::Pause:
        if (isKnown)
            pause(pid);
        break;
    case Action::Continue:
        if (isKnown)
            ranks_[pid] = {ranks_[pid].state};
        break;
    case Action::Kill:
        if (isKnown || debuggers_.contains(pid)) {
            for (const qint64 helper : descendantsOf(pid))
                kill(pid_t(helper), SIGKILL);
            kill(pid_t(pid), SIGKILL);
        }
        break;
    case Action::DropDebugger:
        if (debuggers_.contains(pid))
            retire(std::move(debuggers_.extract(pid).mapped()));
        refuse(pid);
        break;
    case Action::Refuse:
        refuse(pid);
        break;
    }
}

void NodeServer::pause(qint64 pid) {
    if (ranks_[pid].pause || debuggers_.contains(pid))
        return;
    const auto own = std::make_shared<std::weak_ptr<PausedProcess>>();
    ranks_[pid].pause = std::make_shared<PausedProcess>(pid, [this, pid, own](const Result<MainThread>& thread) {
        QMetaObject::invokeMethod(this, [=, this] { readStack(pid, *own, thread); });
    });
    *own = ranks_[pid].pause;
}

// On another thread, since debug information can take longer to read than a heartbeat may be late.
void NodeServer::readStack(qint64 pid, const std::weak_ptr<PausedProcess>& pause, const Result<MainThread>& thread) {
    readers_.start([=, this] {
        History history;
        history.memory.open(standbyMemoryOf(pid));
        const RankStack stack =
            thread ? readRankStack(*thread, history) : RankStack{{pid}, {}, thread.error(), history.ncclLaunches()};
        QMetaObject::invokeMethod(this, [=, this] {
            if (pause.expired() || !ranks_.contains(pid) || ranks_[pid].pause != pause.lock())
                return;
            ranks_[pid].stack = stack;
            nextState_.start();
        });
    });
}

void NodeServer::startDebugger(qint64 pid, bool endsWithRun) {
    std::shared_ptr<PausedProcess> pause;
    if (ranks_.contains(pid))
        pause = std::exchange(ranks_[pid], {ranks_[pid].state}).pause;
    // One that has crashed keeps the journal that it has.
    const bool isAtItsStart = waiting_.value(pid, agent::Reason::Crash) != agent::Reason::Crash;
    auto* server = new Server(isAtItsStart ? ProcessRole::Child : ProcessRole::Alone, std::move(pause));
    debuggers_[pid] = std::make_unique<ThreadLink<Server>>(server);
    Link* link = debuggers_[pid].get();
    connect(server, &Server::introduced, this, [this, pid, endsWithRun](const Introduction& introduction) {
        const bool wasWaiting = waiting_.remove(pid);
        if (wasWaiting)
            listener_->admit({pid}, introduction.mailbox, endsWithRun);
    });
    connect(link, &Link::received, this, [this, pid](const Event& event) {
        if (std::holds_alternative<event::Stopped>(event) && waiting_.value(pid) == agent::Reason::Crash)
            refuse(pid);
        channel_.send(protocol::node::FromRank{pid, event});
    });
    nextState_.start();
}

void NodeServer::sendState() {
    protocol::node::State state{QString::fromStdString(agent::ownNodeName()), controlsObeyed_};
    for (const auto& [pid, rank] : ranks_) {
        ProcessState& listed = state.ranks.emplace_back(rank.state);
        listed.phase = rank.pause ? ProcessPhase::Stopped : ProcessPhase::Running;
        if (rank.stack)
            state.stacks << *rank.stack;
    }
    for (const auto& [number, ended] : endedByRank_)
        state.ranks << ended;
    channel_.send(state);
}

} // namespace warplight
