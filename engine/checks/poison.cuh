#pragma once

#include "engine/checks/origins.cuh"

// The quick form of the `init` check for shared memory. engine/ptx/checks/poison_checks.cpp tells how it works.

constexpr uint32_t poisonedWordSize = sizeof sharedPoison;

// Set if the block itself has written the word. Words may share a mark, which can hide a finding but never makes one.
HELPER volatile uint8_t& markOf(uint32_t offset) {
    constexpr uint64_t scrambler = 0x9e3779b97f4a7c15;
    const uint64_t start = blockInGrid() * scrambler >> 32;
    return reinterpret_cast<uint8_t*>(control().poisonMarks)[(start + offset / poisonedWordSize) % poisonMarkCount];
}

ROUTINE uint32_t warplight_poison(uint32_t start, uint32_t length) {
    const uint32_t first = (start + poisonedWordSize - 1) / poisonedWordSize + threadInBlock();
    const uint32_t end = (start + length) / poisonedWordSize;
#pragma unroll 1
    for (uint32_t word = first; word < end; word += threadsInBlock())
        asm volatile("st.shared.u32 [%0], %1;" : : "r"(word * poisonedWordSize), "r"(sharedPoison) : "memory");
    return Passes;
}

ROUTINE uint32_t warplight_mark_written(uint32_t address, uint32_t size) {
    if (!control().poisonMarks)
        return Passes;
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += poisonedWordSize)
        markOf((address & sharedOffsetMask) + done) = 1;
    reinterpret_cast<Evidence*>(control().evidence)->thread = 1;
    __threadfence_block();
    return Passes;
}

// After a write of an undefined value, which may as well be the poison.
ROUTINE uint32_t warplight_poison_again(uint32_t address, uint32_t size, uint64_t word) {
    const uint32_t offset = address & sharedOffsetMask;
    if (!control().poisonMarks || offset + size > sharedWindowSize() || offset % poisonedWordSize != 0)
        return Passes;
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += poisonedWordSize) {
        origin::store(origin::keyOfSharedWord(offset + done), word);
        asm volatile("st.shared.u32 [%0], %1;" : : "r"(address + done), "r"(sharedPoison) : "memory");
    }
    __threadfence_block();
    return Passes;
}

// Returns whether a read is undefined. `earlierOrigin` stays 0 if that is because nothing has written there.
// A compiler may widen a read over a structure's padding, so one defined word is enough.
HELPER bool isPoisoned(uint32_t address, uint32_t size, uint64_t& earlierOrigin) {
    const uint32_t offset = address & sharedOffsetMask;
    if (!control().poisonMarks || offset + size > sharedWindowSize() || offset % poisonedWordSize != 0)
        return false;
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += poisonedWordSize) {
        uint32_t word = 0;
        asm volatile("ld.volatile.shared.u32 %0, [%1];" : "=r"(word) : "r"(address + done) : "memory");
        if (word != sharedPoison)
            return false;
        earlierOrigin = origin::find(origin::keyOfSharedWord(offset + done));
        if (earlierOrigin == 0 && markOf(offset + done) != 0)
            return false;
    }
    return true;
}

ROUTINE uint32_t warplight_check_poison(uint32_t site, uint32_t address, uint32_t size) {
    uint64_t earlierOrigin = 0;
    const bool isUndefined = isPoisoned(address, size, earlierOrigin);
    if (!isUndefined)
        return Passes;
    return earlierOrigin ? warplight_report_use(site, earlierOrigin)
                         : report(site, Flaw::UnwrittenShared, address & sharedOffsetMask);
}

ROUTINE uint64_t warplight_origin_of_poison(uint32_t site, uint32_t address, uint32_t size) {
    uint64_t earlierOrigin = 0;
    const bool isUndefined = isPoisoned(address, size, earlierOrigin);
    if (!isUndefined)
        return 0;
    return earlierOrigin ? earlierOrigin : origin::ofShared(site, address & sharedOffsetMask);
}
