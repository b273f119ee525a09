#pragma once

#include "engine/agent/process/mailbox.h"

#include <optional>

// Writes down what the checks find between kernels.
namespace warplight::agent {

// One with the same flaw, kernels and places is only counted. Returns its index, unless it is not new or has no room.
std::optional<uint32_t> recordFinding(const OperationFinding& finding);
// Has the engine read those that are new. The caller holds no lock, since the user may stay at the stop.
void announceFindings();
// Into the log that the timeline shows. Returns its number.
uint64_t logOperation(OperationRecord record, uint64_t awaited = 0);

} // namespace warplight::agent
