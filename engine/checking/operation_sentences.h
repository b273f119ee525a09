#pragma once

#include "engine/history/history.h"

namespace warplight {

// What the agent has found between kernels, in words. `lines` has the line in each side's kernel, where a dry run has
// told it. The program should still be there, so that its places can be looked up.
Finding findingOf(const agent::OperationFinding& record, const std::array<std::optional<Place>, 2>& lines,
                  History& history);

} // namespace warplight
