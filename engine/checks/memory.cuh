#pragma once

#include "engine/checks/addresses.cuh"

// Bounds of every space, and which bytes of global memory have been written. Outside the routines for ranges, a size is
// a power of two up to 32.

// In a cluster, the bits above these name the block.
constexpr int sharedOffsetBits = 24;
constexpr uint32_t sharedOffsetMask = (1U << sharedOffsetBits) - 1;
// What the driver may keep for itself, before the kernel's own variables.
constexpr uint32_t reservedSharedBytes = 1024;

HELPER uint32_t sharedWindowSize() {
    uint32_t size = 0;
    asm("mov.u32 %0, %%total_smem_size;" : "=r"(size));
    return size + reservedSharedBytes;
}

HELPER uint64_t leafOf(uint64_t address) {
    const auto* regions = reinterpret_cast<const uint64_t*>(setting(control().regions));
    return setting(control().blankLeaf) + __ldg(regions + (address >> regionShift) % regionCount);
}

HELPER uint32_t stateOf(uint64_t address) {
    return __ldg(reinterpret_cast<const uint16_t*>(leafOf(address)) + uint32_t(address % regionSize >> granuleShift));
}

HELPER uint32_t reportAddress(uint32_t site, uint64_t address, Flaw flaw) {
    return report(site, flaw, address) | SkipsAccess;
}

// Of bytes within one granule.
HELPER Flaw flawOfBytes(uint32_t site, uint64_t address, uint32_t size) {
    const uint32_t state = stateOf(address);
    if (uint32_t(address) % granuleSize + size <= validBytesIn(state))
        return Flaw::None;
    if (state & FreedGranule)
        return Flaw::Freed;
    const bool isOutside = (state & RedzoneGranule) || warplight_is_unmapped(site, address) ||
                           (size > 1 && warplight_is_unmapped(site, address + size - 1));
    return isOutside ? Flaw::OutsideAllocation : Flaw::None;
}

ROUTINE uint32_t warplight_judge_global(uint32_t site, uint64_t address, uint32_t size, uint32_t alignment) {
    const Flaw flaw = address % alignment != 0 ? Flaw::Misaligned : flawOfBytes(site, address, size);
    return flaw == Flaw::None ? Passes : reportAddress(site, address, flaw);
}

// An aligned access never crosses a granule.
HELPER bool isGoodGlobal(uint64_t address, uint32_t size, uint32_t alignment) {
    const uint32_t end = uint32_t(address) % granuleSize + size;
    return (end <= validBytesIn(stateOf(address))) & ((uint32_t(address) & (alignment - 1)) == 0);
}

// `size` is less than `alignment` where only a part of the access has to lie within a buffer.
ROUTINE uint32_t warplight_check_global(uint32_t site, uint64_t address, uint32_t size, uint32_t alignment) {
    return isGoodGlobal(address, size, alignment) ? Passes : warplight_judge_global(site, address, size, alignment);
}

// The finding names the first byte that is bad, as far as the map tells.
ROUTINE uint32_t warplight_check_global_range(uint32_t site, uint64_t address, uint32_t size, uint32_t alignment) {
    if (address % alignment != 0)
        return reportAddress(site, address, Flaw::Misaligned);
#pragma unroll 1
    for (const uint64_t end = address + size; address < end;) {
        const uint64_t granule = address - address % granuleSize;
        const uint64_t next = min(end, granule + granuleSize);
        if (const Flaw flaw = flawOfBytes(site, address, uint32_t(next - address)); flaw != Flaw::None)
            return reportAddress(site, max(address, granule + validBytesIn(stateOf(address))), flaw);
        address = next;
    }
    return Passes;
}

// These three have no branch, and report nothing.
ROUTINE uint32_t warplight_is_bad_global(uint64_t address, uint32_t size) {
    return !isGoodGlobal(address, size, size);
}

// For accesses of one size that cover `span` bytes from the address on.
template <typename Address>
HELPER bool isBadSpan(Address address, uint32_t size, Address span, Address start, Address length) {
    return (span > length) | (address - start > length - span) | ((uint32_t(address) & (size - 1)) != 0);
}

ROUTINE uint32_t warplight_is_bad_span(uint32_t address, uint32_t size, uint32_t span, uint32_t start,
                                       uint32_t length) {
    return isBadSpan(address, size, span, start, length);
}

ROUTINE uint32_t warplight_is_outside(uint64_t address, uint32_t size, uint64_t span, uint64_t start, uint64_t length) {
    return isBadSpan(address, size, span, start, length);
}

HELPER uint32_t checkWithin(uint32_t site, uint64_t address, int64_t offset, uint32_t size, uint32_t alignment,
                            uint64_t length) {
    const bool beginsInside = uint64_t(offset) < length;
    const bool isInside = beginsInside && uint64_t(offset) + size <= length;
    if (isInside && (address & (alignment - 1)) == 0)
        return Passes;
    const bool isRange = size > alignment;
    const int64_t firstBad = beginsInside && isRange ? offset + size - 1 : offset;
    return report(site, isInside ? Flaw::Misaligned : Flaw::OutsideVariable, isInside ? address : firstBad, length) |
           SkipsAccess;
}

ROUTINE uint32_t warplight_judge_variable(uint32_t site, uint32_t address, uint32_t size, uint32_t alignment,
                                          uint32_t offset, uint32_t length) {
    return checkWithin(site, address, int32_t(offset), size, alignment, length);
}

// For an access whose address is known to come from one shared or local variable, which begins at `start`.
ROUTINE uint32_t warplight_check_variable(uint32_t site, uint32_t address, uint32_t size, uint32_t alignment,
                                          uint32_t start, uint32_t length) {
    const uint32_t offset = address - start;
    if (offset < length && size <= length - offset && (address & (alignment - 1)) == 0)
        return Passes;
    return warplight_judge_variable(site, address, size, alignment, offset, length);
}

ROUTINE uint32_t warplight_check_module_variable(uint32_t site, uint64_t address, uint32_t size, uint32_t alignment,
                                                 uint64_t start, uint64_t length) {
    return checkWithin(site, address, int64_t(address - start), size, alignment, length);
}

ROUTINE uint32_t warplight_check_shared(uint32_t site, uint32_t address, uint32_t size, uint32_t alignment) {
    const uint32_t offset = address & sharedOffsetMask;
    const bool isInside = offset + size <= sharedWindowSize();
    if (isInside && (offset & (alignment - 1)) == 0)
        return Passes;
    return report(site, isInside ? Flaw::Misaligned : Flaw::OutsideShared, offset, sharedWindowSize()) | SkipsAccess;
}

ROUTINE uint32_t warplight_check_rank(uint32_t site, uint32_t address, uint32_t blocksInCluster) {
    const uint32_t rank = address >> sharedOffsetBits;
    // An index just below 0 borrows from the rank.
    const bool isNearVariables = (address & sharedOffsetMask) < sharedWindowSize();
    if (rank < blocksInCluster || !isNearVariables)
        return Passes;
    return report(site, Flaw::OutsideCluster, rank, blocksInCluster) | SkipsAccess;
}

// A variable's start, in the block that the address lies in. All blocks of a cluster have theirs at the same offsets.
ROUTINE uint32_t warplight_in_block_of(uint32_t start, uint32_t address) {
    constexpr int rankBits = 32 - sharedOffsetBits;
    return address - uint32_t(int32_t((address - start) << rankBits) >> rankBits);
}

HELPER uint32_t* unwrittenBitsAt(uint64_t address) {
    constexpr uint32_t bitsInWord = 32;
    auto* bits = reinterpret_cast<uint32_t*>(leafOf(address) + unwrittenBitsOffset);
    __builtin_assume(__isGlobal(bits));
    return bits + uint32_t(address % regionSize) / bitsInWord;
}

HELPER uint32_t bitsOf(uint64_t address, uint32_t size) {
    return (~0U >> (32 - size)) << uint32_t(address) % 32;
}

// A compiler may widen a read over a structure's padding, so one written byte is enough.
HELPER bool isUnwritten(uint64_t address, uint32_t size) {
    const uint32_t* word = unwrittenBitsAt(address);
    const uint32_t bits = bitsOf(address, size);
    // The nearest cache may be out of date, but only ever in saying that a byte is unwritten.
    return (*word & bits) == bits && (*static_cast<const volatile uint32_t*>(word) & bits) == bits;
}

ROUTINE uint32_t warplight_check_written(uint32_t site, uint64_t address, uint32_t size) {
    return isUnwritten(address, size) ? report(site, Flaw::UnwrittenGlobal, address) : Passes;
}

HELPER void noteWritten(uint64_t address, uint32_t size) {
    uint32_t* word = unwrittenBitsAt(address);
    const uint32_t bits = bitsOf(address, size);
    if ((*word & bits) != 0)
        atomicAnd(word, ~bits);
}

ROUTINE uint32_t warplight_note_written(uint64_t address, uint32_t size) {
    noteWritten(address, size);
    return Passes;
}

ROUTINE uint32_t warplight_note_written_range(uint64_t address, uint32_t size) {
    constexpr uint64_t bytesOfAWord = 32;
#pragma unroll 1
    for (const uint64_t end = address + size; address < end;) {
        const uint64_t next = min(end, address - address % bytesOfAWord + bytesOfAWord);
        noteWritten(address, uint32_t(next - address));
        address = next;
    }
    return Passes;
}
