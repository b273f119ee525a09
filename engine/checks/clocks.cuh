#pragma once

#include "engine/checks/block_shadow.cuh"

// What has happened before what, among the threads of a block or cluster. Each warp has a clock, which it advances
// before it takes part in any synchronisation. Two lanes' accesses at the same reading have nothing between them.
//
// Between warps, most kernels have only barriers of the whole block. A thread's *epoch* is then the number of those
// that it has passed, and accesses of different epochs are in order. A count that has reached its greatest value orders
// everything.
//
// Any other kernel uses vector clocks. Each warp knows a reading of every other warp's clock, up to which that warp's
// accesses have happened before its own. A warp *releases* what it knows into a barrier or mbarrier before it arrives
// there, and *acquires* from it after it has waited. What one lane releases or acquires counts for its warp, and all
// rounds of a barrier share one vector. Both can hide a race, but never make a false finding.

// A time, without vector clocks.
namespace moment {
using Clock = Field<0, 11>;
using Epoch = Field<11, 15>;
} // namespace moment

// How many groups or phases were over after a wait, and the time of that wait.
namespace progress {
using Time = Field<0, 32>;
using Count = Field<32, 32>;
} // namespace progress

constexpr uint32_t lastEpoch = moment::Epoch::greatest;
constexpr uint32_t threadsInWarpgroup = 128;

HELPER uint32_t epochOf(BlockShadow shadow) {
    return readOwn(shadow.barriersPassed()) + 1;
}

HELPER uint32_t timeOf(BlockShadow shadow) {
    const uint32_t clock = readOwn(shadow.header().warpClocks[ownWarp()]) + 1;
    return copyHas(UsesClocks) ? clock : moment::Epoch::with(epochOf(shadow)) | moment::Clock::withAtMost(clock);
}

// Its block's rank stands above its number in that block.
HELPER uint32_t threadInCluster(uint32_t rank, uint32_t thread) {
    return rank << threadBitsInBlock | thread;
}

HELPER uint32_t ownThreadInCluster() {
    return threadInCluster(ownRank(), threadInBlock());
}

HELPER uint32_t rankOfThread(uint32_t thread) {
    return thread >> threadBitsInBlock;
}

HELPER uint32_t numberInBlock(uint32_t thread) {
    return thread % (1 << threadBitsInBlock);
}

HELPER uint32_t placeInVector(uint32_t thread) {
    return rankOfThread(thread) * warpsInBlock() + numberInBlock(thread) / lanesInWarp;
}

// Whether what that thread did at that time is in order before what this one does now. Each access asks this several
// times, and a branch costs a warp as much as five other instructions. So the tests are joined by `|` and `&`.
HELPER bool hasHappened(BlockShadow shadow, uint32_t now, uint32_t thread, uint32_t time) {
    using namespace moment;
    const bool isOwnThread = thread == ownThreadInCluster();
    const bool isOwnWarp = (thread ^ ownThreadInCluster()) < lanesInWarp;
    if (copyHas(UsesClocks)) {
        const uint32_t known = readOwn(shadow.clocksOfWarp(ownWarp())[placeInVector(thread)]);
        return isOwnThread | (time <= (isOwnWarp ? now - 1 : known));
    }
    const bool isOtherEpoch = (Epoch::of(time ^ now) != 0) | (Epoch::of(now) == lastEpoch);
    const bool isOtherClock = (Clock::of(time ^ now) != 0) | (Clock::of(now) == Clock::greatest);
    return isOwnThread | isOtherEpoch | (isOwnWarp & isOtherClock);
}

// The lanes that have come here with the same vector share the work.
template <typename Step>
HELPER void forEachWarp(uint64_t vector, Step step) {
    const uint32_t lanes = __match_any_sync(activeLanes(), vector);
#pragma unroll 1
    for (uint32_t warp = __popc(lanes & ((1U << ownLane()) - 1)); warp < warpsInCluster(); warp += __popc(lanes))
        step(warp);
    fenceInCluster();
    __syncwarp(lanes);
}

ROUTINE uint32_t warplight_release_into(uint64_t address, uint64_t vector) {
    const BlockShadow shadow(address);
    auto* clocks = globalAt<uint32_t>(vector);
    forEachWarp(vector, [&](uint32_t warp) {
        const bool isOwn = warp == placeInVector(ownThreadInCluster());
        const uint32_t time = isOwn ? atomicAdd(&shadow.header().warpClocks[ownWarp()], 1) + 1
                                    : readOwn(shadow.clocksOfWarp(ownWarp())[warp]);
        if (time != 0)
            atomicMax(&clocks[warp], time);
    });
    return Passes;
}

ROUTINE uint32_t warplight_acquire_from(uint64_t address, uint64_t vector) {
    const auto* clocks = globalAt<uint32_t>(vector);
    uint32_t* known = BlockShadow(address).clocksOfWarp(ownWarp());
    forEachWarp(vector, [&](uint32_t warp) {
        const uint32_t time = readLatest(clocks[warp]);
        if (time > readOwn(known[warp]))
            atomicMax(&known[warp], time);
    });
    return Passes;
}

HELPER uint64_t clocksOf(BlockShadow shadow, uint32_t object) {
    if (object == FirstWarpgroup)
        return reinterpret_cast<uint64_t>(shadow.clocksOfObject(object + threadInBlock() / threadsInWarpgroup));
    return reinterpret_cast<uint64_t>(
        shadow.ofRank(object < ClusterBarrier ? ownRank() : 0).clocksOfObject(object % SyncObjectCount));
}

ROUTINE uint32_t warplight_release(uint64_t address, uint32_t object) {
    return address ? warplight_release_into(address, clocksOf(BlockShadow(address), object)) : Passes;
}

ROUTINE uint32_t warplight_acquire(uint64_t address, uint32_t object) {
    return address ? warplight_acquire_from(address, clocksOf(BlockShadow(address), object)) : Passes;
}

ROUTINE uint32_t warplight_pass_barrier(uint64_t address) {
    if (!address)
        return Passes;
    const BlockShadow shadow(address);
    const uint32_t epoch = epochOf(shadow);
    if (epoch < lastEpoch)
        shadow.barriersPassed() = epoch;
    if (epoch == lastEpoch - 1)
        launchNotes().hasLostTrack = 1;
    return Passes;
}

ROUTINE uint32_t warplight_join_lanes(uint64_t address) {
    if (address && leads(activeLanes())) {
        atomicAdd(&BlockShadow(address).header().warpClocks[ownWarp()], 1);
        __threadfence_block();
    }
    return Passes;
}

// A background access belongs to the group that its thread commits next. Groups count from 1.
HELPER uint32_t openGroupOf(BlockShadow shadow, Completion kind) {
    return shadow.groupCounts(kind).committed + 1;
}

ROUTINE uint32_t warplight_commit_group(uint64_t address, Completion kind) {
    if (address)
        ++BlockShadow(address).groupCounts(kind).committed;
    return Passes;
}

// After the wait, which has left so many groups pending.
ROUTINE uint32_t warplight_await_groups(uint64_t address, Completion kind, uint32_t pending) {
    if (!address)
        return Passes;
    const BlockShadow shadow(address);
    GroupCounts& counts = shadow.groupCounts(kind);
    const uint32_t last = counts.committed - min(pending, counts.committed);
    const uint32_t first = max(counts.awaited, last - min(rememberedGroups, last)) + 1;
    const uint64_t now = progress::Time::with(timeOf(shadow));
#pragma unroll 1
    for (uint32_t group = first; group <= last; ++group)
        writeCell(shadow.waitFor(kind, group, threadInBlock()), progress::Count::with(group) | now);
    counts.awaited = max(counts.awaited, last);
    return Passes;
}
