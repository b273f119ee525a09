#pragma once

#include "engine/agent/operations/operation.h"

#include <optional>

// Which of the program's allocations others can use too.
namespace warplight::agent {

struct OtherUsers {
    Refusal refusal = Refusal::None; // For when they cannot be kept waiting.
    std::string group;               // As in peers.h. Empty if nobody knows who they are.
};

void noteSharing(const Sharing& sharing);
std::optional<OtherUsers> otherUsersOf(const AllocationRecord& allocation);
// Shared memory whose place is not known can neither be saved nor watched. This then holds for every launch.
Refusal refusalForUnknownSharing();

} // namespace warplight::agent
