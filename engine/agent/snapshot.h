#pragma once

#include "engine/agent/agent.h"

namespace warplight::agent {

// The memory that a launch could change, as it was before it. There is one, and its ranges stand in the mailbox.
Saving saveMemory(const std::vector<Variable>& variables, Handle stream);
// It is not put back, since other host threads may own it. A replay is safe only if it is as it was.
bool hasPinnedMemoryChanged();
bool restoreMemory(Handle stream);

} // namespace warplight::agent
