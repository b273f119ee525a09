#pragma once

#include "engine/instrument/inquirer.h"
#include "engine/instrument/recall.h"

namespace warplight {

// The engine's ends of what engine/protocol/probes.h describes.
struct Probes {
    Probes(Debuggee& debuggee, AgentLink& agent, DebugImages& images)
        : log(debuggee, agent), watches(debuggee.context, agent), inquirer(debuggee.context, agent, watches, log),
          recall(agent, images) {}

    GpuLogReader log;
    Watches watches;
    Inquirer inquirer;
    Recall recall;
};

} // namespace warplight
