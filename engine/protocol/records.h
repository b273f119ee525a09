#pragma once

#include "engine/protocol/comparison.h"

// How the journal describes a buffer, which is whatever the program takes for one: an allocation, or a pool's block.
namespace warplight::agent {

enum class MemoryKind : uint32_t { Device, Pitched, StreamOrdered, Managed, Mapped, PinnedHost, Pooled };

struct ElementType {
    NumberKind kind;
    uint32_t size; // 0 if the type is not known.

    constexpr bool isFloating() const { return size != 0 && kind >= NumberKind::Float; }
};

// Of the tensor that a pool's block was allocated for.
struct TensorFacts {
    static constexpr uint32_t mostDimensions = 6;

    ElementType element;
    uint32_t rank; // 0 for a scalar, and where the shape is not known.
    std::array<uint32_t, mostDimensions> shape;
};

struct AllocationRecord {
    uint64_t serial; // 0 while the record is being written.
    uint64_t address;
    uint64_t size;
    uint64_t pitch;
    MemoryKind kind;
    uint32_t stack;
    uint32_t freeStack;
    uint32_t isFreed;
    uint32_t redzone;   // The bytes behind it that no other buffer can have.
    uint32_t isSegment; // A pool has divided it into blocks.
    TensorFacts tensor;
    // How many launches there had been by then. Only checks follow the uses.
    uint64_t launchesAtStart;
    uint64_t launchesAtLastUse;
    uint64_t launchesAtFree;
    uint32_t isUsed;
    uint32_t isOfGraph; // It was captured, so it is there only while a launch of that graph has it.
};

} // namespace warplight::agent
