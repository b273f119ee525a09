#pragma once

#include "engine/agent/agent.h"

namespace warplight::agent {

// The memory that a launch could change, as it was before it. There is one, and its ranges stand in the mailbox.
Saving saveMemory(const std::vector<Variable>& variables, Handle stream);
bool restoreMemory(Handle stream);

} // namespace warplight::agent
