#pragma once

#include "engine/agent/operations/operation.h"

#include <optional>
#include <string_view>

// Whatever the program takes for a buffer, while checks are on: an allocation, or a block that a pool has cut from one.
namespace warplight::agent {

// The driver reserves addresses from about 12 GiB upwards, where two small numbers side by side look like a pointer.
// It allocates near the libraries, far above this.
constexpr uint64_t firstHighAddress = uint64_t(1) << 44;

// What inspection.cpp knows of a buffer's bytes. A ticket names an inspection, and so a point in a stream.
struct Contents {
    uint64_t patternTicket = 0; // After which the pattern is there. 0 until one has been queued.
    uint64_t patternStream = 0;
    uint64_t lastTicket = 0;
    uint64_t readyTicket = 0;         // Until then, its own stream may be busy with these bytes for the agent's sake.
    uint64_t lastStream = 0;          // Of `lastTicket`, in a run with fingerprints.
    uint64_t busyTicket = 0;          // Likewise: up to this one, two streams may have used the buffer at once.
    std::optional<CUstream> filledIn; // Likewise, until its first use.
    bool isSummarised = false;
    // From the last summary that has come back.
    bool isFresh = false;
    bool hasRange = false;
    bool hasNan = false;
    bool isExplained = false; // A finding or a note tells where its NaNs and infinities have come from.
    float least = 0;
    float greatest = 0;
};

struct BufferHistory;

struct Buffer {
    uint64_t address = 0;
    uint64_t size = 0;
    uint64_t spareBytes = 0; // Behind it, which nothing but an overrun touches.
    MemoryKind kind = MemoryKind::Device;
    ElementType element{};
    uint64_t context = 0;
    uint64_t stream = 0; // In whose order it is allocated and freed, or 0.
    PoolBlock block;
    bool followsUseElsewhere = false; // Another stream has used an earlier block at its place in the pool.
    uint64_t serial = 0;
    AllocationRecord* record = nullptr;

    std::atomic<bool> isFreed;
    std::atomic<bool> isUsedElsewhere; // Than in its own stream.
    bool isSegment = false;            // A pool has divided it into blocks.
    bool hasGraphBlocks = false;
    uint64_t lastSearch = 0; // For pointers, that has found one into it.
    Contents contents;
    uint32_t slot = 0;                      // Behind a fence, its number in fences.cpp.
    std::shared_ptr<BufferHistory> history; // Of the `order` check, while it is live.

    uint64_t end() const { return address + size; }
    uint32_t patternSize() const {
        constexpr uint64_t longest = 4096;
        return uint32_t(std::min(spareBytes, longest));
    }
    bool isOnGpuAlone() const { return kind != MemoryKind::Managed && kind != MemoryKind::PinnedHost; }
    // As the journal has it, for a finding.
    AllocationRecord described() const;
};

// The buffer that the address lies in, or else one that has been there and is freed. Otherwise null.
std::shared_ptr<Buffer> bufferAt(uint64_t address);
struct FoundPointer {
    uint32_t offset;
    uint64_t address;
    const std::shared_ptr<Buffer>& buffer;
    bool isFirstIntoBuffer;
};
// Likewise for each aligned word that lies within one argument. `take` must not ask for another buffer.
void forEachPointerIn(std::string_view arguments, const std::vector<Parameter>& parameters,
                      const std::function<void(const FoundPointer&)>& take);
// The pools' blocks that are in use.
std::vector<std::shared_ptr<Buffer>> liveBlocks();
// Null unless the program could free it so.
std::shared_ptr<Buffer> bufferReleasedBy(const Release& release);
// For a kernel that asks about an address. Nothing unless it lies in a pool's block or segment.
std::optional<AddressRange> rangeInPool(uint64_t address);

// All buffers lie in these two: one for the low addresses, and one for the high ones.
struct AddressSpan {
    uint64_t start = UINT64_MAX;
    uint64_t end = 0;

    bool contains(uint64_t address) const { return start <= address && address < end; }
};
std::array<AddressSpan, 2> spansOfBuffers();

} // namespace warplight::agent
