#pragma once

#include "engine/agent/choice.h"

// The memory that a launch could change, as it was before it. There is one, and its ranges stand in the mailbox.
namespace warplight::agent {

// Whoever holds it owns the saved memory, and may call the next three.
std::mutex& savedMemoryTurn();
Saving saveMemory(const std::vector<WritableVariable>& variables, CUstream stream);
// It is not put back, since other host threads may own it. A replay is safe only if it is as it was.
bool hasPinnedMemoryChanged();
bool restoreMemory(CUstream stream);

// Before the program allocates: saved memory must not be why it runs out.
void makeRoomFor(size_t size);
void dropSavedMemory();

// The program has imported memory from another process or a graphics API, or exported some. Such memory is either not
// saved, or may be written by others while it is.
void noteSharedMemory();
bool sharesMemory();

} // namespace warplight::agent
