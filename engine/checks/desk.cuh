#pragma once

#include "engine/checks/origins.cuh"

// A block's notes about itself. The block borrows its desk when it starts, and its last thread gives it back. If an
// earlier block still has it, this one goes without, and is counted as not checked.
//
// Time is told in epochs. A thread's epoch is the number of barriers that it has passed, from 1, so two accesses in the
// same epoch have no barrier between them. A warp has an epoch too, which each of its lanes raises before it takes part
// in anything that synchronises lanes. A counter that has reached its greatest value orders everything.

// What has last touched one word of shared memory.
struct WordNotes {
    uint64_t writer;
    std::array<uint64_t, 2> readers;
    uint64_t origin; // If the writer has stored an undefined value.
};

constexpr uint32_t mostThreads = 1024;
constexpr uint32_t localUpdateBits = 10;

struct Desk {
    std::array<uint16_t, mostThreads> barriers;
    std::array<uint32_t, mostThreads / lanesInWarp> warpEpochs;
    std::array<uint64_t, 2> arrivals; // At the barriers of even and of odd epochs.
    uint64_t leaver;
    uint64_t padding;
    std::array<uint64_t, 1 << localUpdateBits> updates;

    __device__ WordNotes* words() { return reinterpret_cast<WordNotes*>(this + 1); }
};

constexpr uint32_t lastEpoch = 0xffff;
constexpr uint32_t wordSize = 4;

HELPER uint64_t readNote(const uint64_t& note) {
    uint64_t value = 0;
    asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(value) : "l"(&note) : "memory");
    return value;
}

HELPER void writeNote(uint64_t& note, uint64_t value) {
    asm volatile("st.relaxed.cta.global.u64 [%0], %1;" : : "l"(&note), "l"(value) : "memory");
}

HELPER uint64_t exchangeNote(uint64_t& note, uint64_t value) {
    uint64_t old = 0;
    asm volatile("atom.global.exch.b64 %0, [%1], %2;" : "=l"(old) : "l"(&note), "l"(value) : "memory");
    return old;
}

HELPER Desk& deskAt(uint64_t address) {
    auto* desk = reinterpret_cast<Desk*>(address);
    __builtin_assume(__isGlobal(desk));
    return *desk;
}

HELPER uint32_t epochOf(const Desk& desk) {
    return desk.barriers[threadInBlock()] + 1;
}

HELPER uint32_t warpEpochOf(const Desk& desk) {
    uint32_t value = 0;
    const uint32_t* counter = &desk.warpEpochs[threadInBlock() / lanesInWarp];
    asm volatile("ld.relaxed.cta.global.u32 %0, [%1];" : "=r"(value) : "l"(counter) : "memory");
    return value;
}

HELPER uint32_t deskSize() {
    return sizeof(Desk) + sharedWindowSize() / wordSize * sizeof(WordNotes);
}

HELPER uint32_t ownDeskNumber() {
    return uint32_t(blockInGrid()) % min(maxDesks, uint32_t(poolSize) / deskSize());
}

HELPER DeskLease& leaseOf(uint32_t desk) {
    return reinterpret_cast<DeskLease*>(control().leases)[desk + 1];
}

HELPER uint32_t ownerMark() {
    return uint32_t(blockInGrid() % UINT32_MAX) + 1;
}

HELPER void clear(void* start, uint32_t size) {
    for (uint32_t index = threadInBlock(); index < size / sizeof(uint4); index += threadsInBlock())
        static_cast<uint4*>(start)[index] = {};
}

// For all threads, first thing in the kernel. Returns the desk's address, or 0.
ROUTINE uint64_t warplight_borrow_desk(uint32_t notesWords, uint32_t notesUpdates) {
    if (!control().leases)
        return 0;
    const uint32_t number = ownDeskNumber();
    const bool isFirst = threadInBlock() == 0;
    const bool hasWon = isFirst ? atomicCAS(&leaseOf(number).owner, 0, ownerMark()) == 0 : false;
    if (!__syncthreads_or(hasWon)) {
        if (isFirst)
            atomicAdd(&reinterpret_cast<DeskLease*>(control().leases)->owner, 1);
        return 0;
    }
    const uint64_t address = control().pool + uint64_t(number) * deskSize();
    Desk& desk = deskAt(address);
    clear(&desk, notesUpdates ? sizeof(Desk) : offsetof(Desk, updates));
    if (notesWords)
        clear(desk.words(), deskSize() - sizeof(Desk));
    __threadfence();
    __syncthreads();
    return address;
}

// The same address, for a function that the kernel calls.
ROUTINE uint64_t warplight_find_desk() {
    if (!control().leases)
        return 0;
    const uint32_t number = ownDeskNumber();
    const volatile DeskLease& lease = leaseOf(number);
    return lease.owner == ownerMark() ? control().pool + uint64_t(number) * deskSize() : 0;
}

ROUTINE uint32_t warplight_return_desk(uint64_t address) {
    if (!address)
        return Passes;
    // No note of this block may land after the next one has cleared the desk.
    __threadfence();
    DeskLease& lease = leaseOf(ownDeskNumber());
    if (atomicInc(&lease.leavers, threadsInBlock() - 1) == threadsInBlock() - 1)
        atomicExch(&lease.owner, 0);
    return Passes;
}

ROUTINE uint32_t warplight_pass_barrier(uint64_t address) {
    if (address && epochOf(deskAt(address)) < lastEpoch)
        ++deskAt(address).barriers[threadInBlock()];
    return Passes;
}

ROUTINE uint32_t warplight_join_lanes(uint64_t address) {
    if (address && leads(__activemask())) {
        atomicAdd(&deskAt(address).warpEpochs[threadInBlock() / lanesInWarp], 1);
        __threadfence_block();
    }
    return Passes;
}
