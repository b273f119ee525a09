#pragma once

#include "engine/agent/choice.h"

#include <optional>

// The memory that a launch could change, as it was before it. There is one, and its ranges stand in the mailbox.
namespace warplight::agent {

// Whoever holds it owns the saved memory, and may call the next four.
std::mutex& savedMemoryTurn();
Saving saveMemory(const std::vector<WritableVariable>& variables, CUstream stream);
// The address of an allocation, or 0. Such memory is not put back, since other host threads may own it. A replay is
// safe only if it is as it was.
uint64_t changedPinnedMemory();
bool restoreMemory(CUstream stream);
// At the launch's end. What has grown past the budget would keep other processes from the GPU's memory.
void dropIfOverBudget();

// Before the program allocates: saved memory must not be why it runs out.
void makeRoomFor(size_t size);
// What makeRoomFor() could free, and the program may therefore count as free.
size_t savedBytesOnThisGpu();
void dropSavedMemory();

// The program has exported or imported memory. Such memory is either not saved, or may be written by others while it
// is. `how` is the refusal that follows from that.
void noteSharedMemory(Saving how);
std::optional<Saving> howMemoryIsShared();

} // namespace warplight::agent
