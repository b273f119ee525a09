#pragma once

#include "engine/agent/mailbox.h"

#include <optional>

// Which of the program's allocations others can use too.
namespace warplight::agent {

struct Sharing {
    Saving refusal = Saving::None; // For when those others cannot be kept waiting.
    std::string circle;            // As in peers.h. Empty if nobody knows who they are.
};

// By a handle that is plain bytes. An import also becomes one of the program's allocations.
void noteExport(uint64_t address, std::string_view handle);
void noteImport(uint64_t address, std::string_view handle);
// A descriptor does not tell which memory it stands for, so all that cuMemMap maps counts as shared from then on.
void noteSharingByDescriptor();
// A network card or a drive may write the allocation around this address at any time.
void noteWritesByDevice(uint64_t address);
std::optional<Sharing> sharingOf(const AllocationRecord& allocation);

// Of memory whose place is not known, which can neither be saved nor watched. `refusal` then holds for every launch.
void noteUntrackedSharing(Saving refusal);
std::optional<Saving> untrackedSharing();

} // namespace warplight::agent
