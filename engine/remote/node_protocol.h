#pragma once

#include "engine/api/messages.h"
#include "engine/protocol/family.h"

// What passes between a run's Family and the monitor on one node of its job.
//
// The monitor either has connected by itself, as engine/protocol/job.h tells, or was started through ssh or srun to
// join ranks on standby. In the second case the Family begins with Join.
//   - The monitor sends its whole State whenever that changes. A rank that is paused there has no debugger.
//   - A rank that starts waits in the agent, and is Announced. The Family refuses it, or starts a debugger for it.
//   - A command::Start in a ForRank makes the monitor start a Server for that rank, whether it waits, runs or is
//     paused. Further commands and events pass to and from that Server, until the Family drops it.
//   - When the connection ends, paused ranks go on and the Servers end. A rank is killed only on an order, or if its
//     debugger was with it from its start.
namespace warplight::protocol::node {

struct Join {
    QString slurmJob; // Empty for all of the user's processes on standby.
};

enum class Action { Pause, Continue, Kill, Refuse, DropDebugger };

struct Control {
    static constexpr qint64 everyRank = 0;

    Action action = Action::Pause;
    qint64 pid = everyRank;
};

struct ForRank {
    qint64 pid = 0;
    Command command;
};

struct State {
    QString name;
    quint64 controlsObeyed = 0; // So that the Family can tell an old state from an answer.
    QList<ProcessState> ranks;
    QList<RankStack> stacks; // Of the paused ones, as far as they have been read.
};

struct Announced {
    ProcessState process;
    agent::Reason reason = agent::Reason::Program;
    QString visibleDevices;
};

struct FromRank {
    qint64 pid = 0;
    Event event;
};

} // namespace warplight::protocol::node
