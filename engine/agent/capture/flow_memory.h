#pragma once

#include "engine/agent/capture/reach.h"

// The agent's end of engine/protocol/flow.h. One launch at a time has this memory. The caller works as the agent.
namespace warplight::agent {

// Queued in the stream, before a launch of the copy. Returns whether there is room.
bool giveFlowControl(const Copy& copy, const FlowRequest& request, std::vector<MappedRange> mapped, CUstream stream);
// After that launch. Returns whether it could be read. The rows of a trace go into the mailbox's window.
bool readFlowOutcome(FlowOutcome& outcome, CUstream stream);

} // namespace warplight::agent
