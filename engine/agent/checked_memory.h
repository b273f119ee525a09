#pragma once

#include "engine/agent/memory_map.h"

// What the `memory` and `init` checks do when the program allocates, frees, copies and fills.
// Without those checks, none of this has any effect.
namespace warplight::agent {

// How many bytes to allocate beyond the program's, so that an overrun does not land in the next buffer.
uint64_t gapAfter(MemoryKind kind, uint64_t size);
void markAllocated(MemoryKind kind, uint64_t address, uint64_t size, uint64_t gap);
// Returns whether the agent keeps the memory for now, so that nothing else gets its address.
bool quarantine(uint64_t address);
// Frees all such memory. Returns whether there was any.
bool emptyQuarantine();
void markReleased(uint64_t address);
// Of a context that has ended, or of any allocation that the driver no longer knows.
void forgetDeadMemory();

// The driver would refuse such a copy or fill, were it not for the gap.
bool reachesIntoGap(uint64_t address, uint64_t size);
void markWritten(uint64_t address, uint64_t size);
// By something whose writes the agent cannot follow.
void markAllWritten();

// For the current context. Returns false if there is no memory for the map.
bool publishMemoryMap(uint64_t context, CUstream stream, CheckControl& control);
// After that.
Bounds goodBoundsAround(uint64_t context, uint64_t address, CUstream stream);

} // namespace warplight::agent
