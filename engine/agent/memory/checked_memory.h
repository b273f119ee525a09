#pragma once

#include "engine/agent/memory/shadow_memory.h"

#include <optional>

// What the `memory` and `init` checks do when the program allocates, frees, copies and fills. Each allocation gets a
// redzone after it, so that an overrun does not land in the next. Freed memory stays in quarantine for a while, so that
// nothing else gets its address. Without those checks, none of this has any effect.
namespace warplight::agent {

// Frees all memory that is in quarantine. Returns whether there was any.
bool emptyQuarantine();
// Frees the memory around this address if it is in quarantine, since the program is about to ask the driver about it.
void endQuarantineAround(uint64_t address);
// From its first block on, a pool's allocation is guarded only block by block.
void stopGuardingSegment(uint64_t address);

// Of the allocation around the address, as the program has asked for it. Nothing if that has no redzone.
std::optional<uint64_t> sizeWithoutRedzone(uint64_t address);
bool isInQuarantine(uint64_t address);
// What the checks take of a pool, or else what the quarantine would give back to the current context if it were needed.
uint64_t bytesHeldForChecks(CUmemoryPool pool = nullptr);

// By something whose writes the agent cannot follow.
void markAllWritten();

// For the current context. Returns false if there is no memory for the map.
bool publishShadowMemory(uint64_t context, CUstream stream, CheckControl& control);
// For a kernel that asks. The map then knows the answer too.
AddressRange answerAboutAddress(uint64_t context, uint64_t address);
// After publishShadowMemory().
Bounds goodBoundsAround(uint64_t context, uint64_t address, CUstream stream);

} // namespace warplight::agent
