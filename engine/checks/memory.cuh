#pragma once

#include "engine/checks/report.cuh"

// Bounds of every space, and which bytes of global memory have been written. Sizes are powers of two up to 32.

// In a cluster, the bits above these name the block.
constexpr uint32_t sharedOffsetMask = 0xffffff;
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

ROUTINE uint32_t warplight_judge_global(uint32_t site, uint64_t address, uint32_t alignment) {
    const uint32_t state = stateOf(address);
    if (state == FrontGranule && !control().trustsFronts)
        return Passes;
    const Flaw flaw = address % alignment != 0 ? Flaw::Misaligned
                      : state == FreedGranule  ? Flaw::Freed
                                               : Flaw::OutsideAllocation;
    return report(site, flaw, address) | SkipsAccess;
}

// An aligned access never crosses a granule.
HELPER bool isGoodGlobal(uint64_t address, uint32_t size, uint32_t alignment) {
    const uint32_t state = stateOf(address);
    const uint32_t end = uint32_t(address) % granuleSize + size;
    return ((state == UnknownGranule) | (end <= state % GapGranule)) & ((uint32_t(address) & (alignment - 1)) == 0);
}

// `size` is less than `alignment` where cp.async reads only a part.
ROUTINE uint32_t warplight_check_global(uint32_t site, uint64_t address, uint32_t size, uint32_t alignment) {
    return isGoodGlobal(address, size, alignment) ? Passes : warplight_judge_global(site, address, alignment);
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

// For an access whose address is known to come from one shared or local variable, which begins at `start`.
ROUTINE uint32_t warplight_check_variable(uint32_t site, uint32_t address, uint32_t size, uint32_t start,
                                          uint32_t length) {
    const uint32_t offset = address - start;
    const bool isInside = offset < length && offset + size <= length;
    if (isInside && (address & (size - 1)) == 0)
        return Passes;
    return report(site, isInside ? Flaw::Misaligned : Flaw::OutsideVariable, isInside ? address : int32_t(offset),
                  length) |
           SkipsAccess;
}

ROUTINE uint32_t warplight_check_shared(uint32_t site, uint32_t address, uint32_t size) {
    const uint32_t offset = address & sharedOffsetMask;
    const bool isInside = offset + size <= sharedWindowSize();
    if (isInside && (offset & (size - 1)) == 0)
        return Passes;
    return report(site, isInside ? Flaw::Misaligned : Flaw::OutsideShared, offset, sharedWindowSize()) | SkipsAccess;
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
ROUTINE uint32_t warplight_check_written(uint32_t site, uint64_t address, uint32_t size) {
    const uint32_t* word = unwrittenBitsAt(address);
    const uint32_t bits = bitsOf(address, size);
    // The nearest cache may be out of date, but only ever in saying that a byte is unwritten.
    if ((*word & bits) != bits || (*static_cast<const volatile uint32_t*>(word) & bits) != bits)
        return Passes;
    return report(site, Flaw::UnwrittenGlobal, address);
}

ROUTINE uint32_t warplight_note_written(uint64_t address, uint32_t size) {
    uint32_t* word = unwrittenBitsAt(address);
    const uint32_t bits = bitsOf(address, size);
    if ((*word & bits) != 0)
        atomicAnd(word, ~bits);
    return Passes;
}
