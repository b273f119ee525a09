#pragma once

#include "engine/agent/buffers/buffer_map.h"

// A fence is a page without memory. With `memory`, the agent puts a buffer at the very end of a mapping of its own, a
// slot, and leaves the next page unmapped. The hardware then stops an overrun in any kernel, even one that only reads.
//
// A pool's block stays allocated while its tensor lives in a slot, so that the pool behaves as it would alone. Mapping
// is slow, so a freed slot serves the next tensor of the same stream. If another stream has used it too, only the pool
// knows when that is over, and the slot waits until the pool hands out the same block again.
namespace warplight::agent {

// Buffers keep the alignment that the driver gives them, so up to 511 bytes lie between the end of one and its fence.
constexpr uint64_t bytesBeforeFence(uint64_t size) {
    constexpr uint64_t alignment = 512;
    return (alignment - size % alignment) % alignment;
}

// Whether it lies in the addresses that are kept for slots and fences.
bool isAmongFences(uint64_t address);
// Whether the next tensor is likely to get one.
bool expectsFence();
// Null unless the address lies in a live buffer in a slot.
std::shared_ptr<Buffer> fencedBufferAt(uint64_t address);
// The GPU memory that the program would have to itself without fences.
uint64_t bytesHeldForFences();
// The program lacks memory for an allocation of this size. Returns whether any has become free.
bool giveUpFences(uint64_t wantedBytes);

} // namespace warplight::agent
