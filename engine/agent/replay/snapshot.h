#pragma once

#include "engine/agent/copies/choice.h"
#include "engine/agent/replay/peers.h"

// The memory that a launch could change, as it was before it. There is one, and its ranges stand in the mailbox.
//
// Only a part of a large program's memory is saved: saved_set.h tells which. Of the rest, a digest is taken before the
// launch and again before each replay. So a write outside the saved memory refuses the replay, and does no harm.
namespace warplight::agent {

// Whoever holds it owns the saved memory, and may call the next five.
std::mutex& savedMemoryMutex();
// If it is generous, it also saves all else that the budget has room for. Those who share any of it are held.
Refusal saveMemory(const std::vector<WritableVariable>& variables, std::vector<uint64_t> pointers, bool isGenerous,
                   PeerHold& peers, CUstream stream);
// Refusal::None if all that was not saved is as it was.
Refusal checkUnsavedMemory(CUstream stream);
bool restoreMemory(CUstream stream);
// Pinned memory is among them only if it has changed, since another host thread may be using it.
std::vector<SavedRange> rangesToPutBack();
// At the launch's end. What has grown past the budget would keep other processes from the GPU's memory.
void dropIfOverBudget();

// What would be freed if the program needed it, and what the program may therefore count as free.
size_t savedBytesOnThisGpu();

} // namespace warplight::agent
