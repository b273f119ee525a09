#pragma once

#include "engine/checks/origins.cuh"

// A block's shadow memory: what its threads have done to its shared memory and barriers. The block leases it when it
// starts, and its last thread releases it. If an earlier block still has it, this one counts as not checked.
//
// Time is told in epochs. A thread's epoch is the number of barriers that it has passed, from 1, so two accesses in the
// same epoch have no barrier between them. A warp has an epoch too, which each of its lanes raises before it takes part
// in anything that synchronises lanes. A counter that has reached its greatest value orders everything.

// What has last touched one word of shared memory.
struct WordShadow {
    uint64_t writer;
    std::array<uint64_t, 2> readers;
    uint64_t origin; // If the writer has stored an undefined value.
};

constexpr uint32_t mostThreads = 1024;
constexpr uint32_t localUpdateBits = 10;

struct BlockShadow {
    std::array<uint16_t, mostThreads> barriers;
    std::array<uint32_t, mostThreads / lanesInWarp> warpEpochs;
    std::array<uint64_t, 2> arrivals; // At the barriers of even and of odd epochs.
    uint64_t skipper;
    uint64_t padding;
    std::array<uint64_t, 1 << localUpdateBits> updates;

    __device__ WordShadow* words() { return reinterpret_cast<WordShadow*>(this + 1); }
};

constexpr uint32_t lastEpoch = 0xffff;
constexpr uint32_t wordSize = 4;

HELPER uint64_t readCell(const uint64_t& cell) {
    uint64_t value = 0;
    asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(value) : "l"(&cell) : "memory");
    return value;
}

HELPER void writeCell(uint64_t& cell, uint64_t value) {
    asm volatile("st.relaxed.cta.global.u64 [%0], %1;" : : "l"(&cell), "l"(value) : "memory");
}

HELPER uint64_t exchangeCell(uint64_t& cell, uint64_t value) {
    uint64_t old = 0;
    asm volatile("atom.global.exch.b64 %0, [%1], %2;" : "=l"(old) : "l"(&cell), "l"(value) : "memory");
    return old;
}

HELPER BlockShadow& shadowAt(uint64_t address) {
    auto* shadow = reinterpret_cast<BlockShadow*>(address);
    __builtin_assume(__isGlobal(shadow));
    return *shadow;
}

HELPER uint32_t epochOf(const BlockShadow& shadow) {
    return shadow.barriers[threadInBlock()] + 1;
}

HELPER uint32_t warpEpochOf(const BlockShadow& shadow) {
    uint32_t value = 0;
    const uint32_t* counter = &shadow.warpEpochs[threadInBlock() / lanesInWarp];
    asm volatile("ld.relaxed.cta.global.u32 %0, [%1];" : "=r"(value) : "l"(counter) : "memory");
    return value;
}

HELPER uint32_t shadowSize() {
    return sizeof(BlockShadow) + sharedWindowSize() / wordSize * sizeof(WordShadow);
}

HELPER uint32_t ownShadowNumber() {
    return uint32_t(blockInGrid()) % min(maxBlockShadows, uint32_t(poolSize) / shadowSize());
}

HELPER ShadowLease& leaseOf(uint32_t shadow) {
    return reinterpret_cast<ShadowLease*>(control().leases)[shadow + 1];
}

HELPER uint32_t ownerMark() {
    return uint32_t(blockInGrid() % UINT32_MAX) + 1;
}

HELPER void clear(void* start, uint32_t size) {
    for (uint32_t index = threadInBlock(); index < size / sizeof(uint4); index += threadsInBlock())
        static_cast<uint4*>(start)[index] = {};
}

// For all threads, first thing in the kernel. Returns the shadow's address, or 0.
ROUTINE uint64_t warplight_acquire_shadow(uint32_t tracksWords, uint32_t tracksUpdates) {
    if (!control().leases)
        return 0;
    const uint32_t number = ownShadowNumber();
    const bool isFirst = threadInBlock() == 0;
    const bool hasWon = isFirst ? atomicCAS(&leaseOf(number).owner, 0, ownerMark()) == 0 : false;
    if (!__syncthreads_or(hasWon)) {
        if (isFirst)
            atomicAdd(&reinterpret_cast<ShadowLease*>(control().leases)->owner, 1);
        return 0;
    }
    const uint64_t address = control().pool + uint64_t(number) * shadowSize();
    BlockShadow& shadow = shadowAt(address);
    clear(&shadow, tracksUpdates ? sizeof(BlockShadow) : offsetof(BlockShadow, updates));
    if (tracksWords)
        clear(shadow.words(), shadowSize() - sizeof(BlockShadow));
    __threadfence();
    __syncthreads();
    return address;
}

// The same address, for a function that the kernel calls.
ROUTINE uint64_t warplight_find_shadow() {
    if (!control().leases)
        return 0;
    const uint32_t number = ownShadowNumber();
    const volatile ShadowLease& lease = leaseOf(number);
    return lease.owner == ownerMark() ? control().pool + uint64_t(number) * shadowSize() : 0;
}

ROUTINE uint32_t warplight_release_shadow(uint64_t address) {
    if (!address)
        return Passes;
    // No write of this block may land after the next one has cleared the shadow.
    __threadfence();
    ShadowLease& lease = leaseOf(ownShadowNumber());
    if (atomicInc(&lease.exitedThreads, threadsInBlock() - 1) == threadsInBlock() - 1)
        atomicExch(&lease.owner, 0);
    return Passes;
}

ROUTINE uint32_t warplight_pass_barrier(uint64_t address) {
    if (address && epochOf(shadowAt(address)) < lastEpoch)
        ++shadowAt(address).barriers[threadInBlock()];
    return Passes;
}

ROUTINE uint32_t warplight_join_lanes(uint64_t address) {
    if (address && leads(__activemask())) {
        atomicAdd(&shadowAt(address).warpEpochs[threadInBlock() / lanesInWarp], 1);
        __threadfence_block();
    }
    return Passes;
}
