#pragma once

#include "engine/agent/checks/inspection_queue.h"

// Checks a kernel from outside, so that it needs no PTX. After each launch, a kernel of the agent's looks at the
// launch's buffers in the same stream: at a pattern behind each for `memory`, and at the numbers in each tensor for
// `nan`. The host reads the results whenever it next calls the driver. Under a debugger it waits for them, so that the
// program stops at the launch.
namespace warplight::agent {

// Reads those that are still on their way, if they come soon.
void finishInspections();

// Each is in a file of its own. The inspection is done, and so are all that came before it in its stream.
void judgePatterns(const QueuedInspection& inspection, const InspectionQueue& queue);
void judgeNumbers(const QueuedInspection& inspection, const InspectionQueue& queue);
// For the debugger, which sees a fault before the agent does.
void recordBuffersOfLaunch(uint64_t number, const Work& work);
// The launch that it follows has touched an address without memory.
void blameForIllegalAddress(const QueuedInspection& inspection);

} // namespace warplight::agent
