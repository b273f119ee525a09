#pragma once

#include "engine/agent/memory_map.h"

#include <optional>

// What the `memory` and `init` checks do when the program allocates, frees, copies and fills.
// Without those checks, none of this has any effect.
namespace warplight::agent {

// How many bytes to allocate beyond the program's, so that an overrun does not land in the next buffer.
uint64_t gapAfter(uint64_t size);
void markAllocated(MemoryKind kind, uint64_t address, uint64_t size, uint64_t gap);
// These two return whether the agent keeps the memory for now, so that nothing else gets its address.
bool quarantine(uint64_t address);
bool quarantineAfter(CUstream stream, uint64_t address);
// Frees all such memory. Returns whether there was any.
bool emptyQuarantine();
// Frees the memory around this address if it is such, since the program is about to ask the driver about it.
void endQuarantineAround(uint64_t address);
// Of any kind of memory.
void markReleased(uint64_t address, uint64_t size = 1);
// A module has gone, with its variables.
void forgetForeignMemory();
// Of a context that has ended, or of any allocation that the driver no longer knows.
void forgetDeadMemory();

// Of the allocation around the address, as the program has asked for it. Nothing if that has no gap.
std::optional<uint64_t> sizeWithoutGap(uint64_t address);
// What the checks take of a pool, or else what the quarantine would give back to the current context if it were needed.
uint64_t bytesHeldForChecks(CUmemoryPool pool = nullptr);

// The driver would refuse such a copy or fill, were it not for the gap.
bool reachesIntoGap(uint64_t address, uint64_t size);
void markWritten(uint64_t address, uint64_t size);
// The allocation around the address.
void markWhollyWritten(uint64_t address);
// By something whose writes the agent cannot follow.
void markAllWritten();

// For the current context. Returns false if there is no memory for the map.
bool publishMemoryMap(uint64_t context, CUstream stream, CheckControl& control);
// For a kernel that asks. The map then knows the answer too.
AddressRange answerAboutAddress(uint64_t context, uint64_t address);
// After publishMemoryMap().
Bounds goodBoundsAround(uint64_t context, uint64_t address, CUstream stream);

} // namespace warplight::agent
