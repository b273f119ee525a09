#pragma once

#include "engine/api/stop.h"
#include "engine/api/text.h"

#include <QStringList>

namespace warplight {

// Nothing is known of a process whose node does not answer.
enum class ProcessPhase { Starting, Running, Stopped, Unknown, Ended };

// One of the processes of a run that has a debugger of its own, or a rank on another node, which may have none.
struct ProcessState {
    ProcessId id;
    QString command;
    ProcessPhase phase = ProcessPhase::Starting;
    QString description; // Of its stop or its end, or why nothing is known.
    Place place;         // The user's own line, while it is stopped.
    QStringList gpus;    // Those on which it had a kernel at any of its stops.
    bool hasDebugger = true;

    bool operator==(const ProcessState&) const = default;
};

enum class ProcessAction { Follow, Continue, Pause, Kill };

inline QString nameOf(const ProcessId& process) {
    return process.rank ? Tr::tr("rank %1").arg(*process.rank) : Tr::tr("process %1").arg(process.pid);
}

} // namespace warplight
