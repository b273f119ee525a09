#pragma once

#include "engine/checks/shared_races.cuh"

// Mbarriers, and the bulk copies that end with their phases. The hardware tells only whether a phase is even or odd.
// But some thread has to wait for each phase before the next can end, and so the waits keep count.

// Null, and the check loses track, if the block has too many. A number is the same for as long as the block runs.
HELPER MbarrierShadow* mbarrierAt(BlockShadow shadow, uint32_t address, uint32_t& number) {
    const uint32_t key = (address & sharedOffsetMask) + 1;
    const BlockShadow owner = shadow.ofRank(rankOfAddress(address));
#pragma unroll 1
    for (uint32_t tried = 0; tried < mostMbarriers && rankOfAddress(address) < blocksInCluster(); ++tried) {
        number = (key / sizeof(uint64_t) + tried) % mostMbarriers;
        MbarrierShadow& mbarrier = owner.mbarrier(number);
        const uint32_t seen = readLatest(mbarrier.key);
        const uint32_t earlier = seen == 0 ? atomicCAS(&mbarrier.key, 0, key) : seen;
        if (earlier == 0 || earlier == key)
            return &mbarrier;
    }
    loseTrack(shadow);
    return nullptr;
}

HELPER MbarrierShadow* mbarrierAt(uint64_t shadowAddress, uint32_t address) {
    uint32_t number = 0;
    return shadowAddress ? mbarrierAt(BlockShadow(shadowAddress), address, number) : nullptr;
}

HELPER uint64_t clocksOf(MbarrierShadow& mbarrier) {
    return reinterpret_cast<uint64_t>(&mbarrier + 1);
}

// That of another block cannot be asked, so its count may be one behind.
HELPER uint32_t completedPhasesOf(MbarrierShadow& mbarrier, uint32_t address) {
    uint32_t counted = readLatest(mbarrier.completedPhases);
    while (rankOfAddress(address) == ownRank()) {
        uint32_t isOdd = 0;
        asm volatile("{ .reg .pred wl_is_odd; mbarrier.test_wait.parity.shared.b64 wl_is_odd, [%1], 0;"
                     "selp.u32 %0, 1, 0, wl_is_odd; }"
                     : "=r"(isOdd)
                     : "r"(address)
                     : "memory");
        const uint32_t completed = counted + (counted + isOdd) % 2;
        const uint32_t latest = atomicMax(&mbarrier.completedPhases, completed);
        if (latest == counted)
            return completed;
        counted = latest;
    }
    return counted;
}

// The count goes on where an earlier mbarrier in that place has left it, from an even phase.
ROUTINE uint32_t warplight_init_mbarrier(uint64_t shadowAddress, uint32_t address) {
    if (MbarrierShadow* mbarrier = mbarrierAt(shadowAddress, address)) {
        atomicAdd(&mbarrier->completedPhases, readLatest(mbarrier->completedPhases) % 2);
        mbarrier->spareBytes = {};
    }
    return Passes;
}

// Between blocks, bytes could be counted for the wrong phase.
HELPER void addSpareBytes(MbarrierShadow& mbarrier, uint32_t phase, int32_t bytes) {
    if (blocksInCluster() == 1)
        atomicAdd(&mbarrier.spareBytes[phase % 2], bytes);
}

// Also for an expectation of bytes alone, which does not arrive.
ROUTINE uint32_t warplight_arrive_at_mbarrier(uint64_t shadowAddress, uint32_t address, uint32_t bytes) {
    MbarrierShadow* mbarrier = mbarrierAt(shadowAddress, address);
    if (!mbarrier)
        return Passes;
    if (bytes != 0)
        addSpareBytes(*mbarrier, completedPhasesOf(*mbarrier, address), int32_t(bytes));
    return warplight_release_into(shadowAddress, clocksOf(*mbarrier));
}

// After a wait that has succeeded.
ROUTINE uint32_t warplight_pass_mbarrier(uint32_t site, uint64_t shadowAddress, uint32_t address, uint32_t parity) {
    using namespace access;
    const uint32_t lanes = __match_any_sync(activeLanes(), address);
    MbarrierShadow* mbarrier = mbarrierAt(shadowAddress, address);
    if (!mbarrier)
        return Passes;
    const BlockShadow shadow(shadowAddress);
    int32_t spareBytes = 0;
    if (leads(lanes)) {
        const uint32_t completed = completedPhasesOf(*mbarrier, address);
        // Another phase may have ended since the wait.
        const bool isAhead = parity != anyParity && completed > 0 && (completed - 1) % 2 != parity % 2;
        const uint32_t awaited = completed - isAhead;
        uint64_t& wait = mbarrier->waits[ownWarp()];
        if (progress::Count::of(readCell(wait)) < awaited) {
            atomicMax(counter(wait), progress::Count::with(awaited) | progress::Time::with(timeOf(shadow)));
            spareBytes = atomicAdd(&mbarrier->spareBytes[(awaited - 1) % 2], 0);
        }
        if (spareBytes < 0 && completedPhasesOf(*mbarrier, address) != awaited)
            spareBytes = 0;
    }
    __syncwarp(lanes);
    warplight_acquire_from(shadowAddress, clocksOf(*mbarrier));
    if (spareBytes >= 0 || site == 0 || hasLostTrack(shadow))
        return Passes;
    const uint64_t copy = readCell(mbarrier->lastCopy);
    return report(site, Flaw::UnexpectedBytes, -spareBytes, Thread::of(copy), Site::siteOf(copy), blockInGrid());
}

namespace access {
// The cells of a tile's chunks mostly differ in nothing but their lanes, and then need to be judged only once.
HELPER void compareWithChunk(Comparison& comparison, const ChunkShadow& chunk, uint32_t offset, bool writes,
                             std::array<uint64_t, 6>& judged) {
    std::array<uint64_t, 6> cells{};
#pragma unroll
    for (uint32_t index = 0; index < chunk.ofWhole.size(); ++index) {
        cells[index] = index == 0 || writes ? readCell(chunk.ofWhole[index]) : 0;
        cells[index + chunk.ofWhole.size()] = index == 0 || writes ? readCell(chunk.ofPart[index]) : 0;
    }
#pragma unroll
    for (uint32_t index = 0; index < cells.size(); ++index) {
        const uint32_t alike = kindOf(cells[index]) == Completion::WgmmaGroup ? threadsInWarpgroup : lanesInWarp;
        const uint64_t essence = cells[index] & ~(Thread::with(alike - 1) | Value::with(Value::greatest));
        if (essence != judged[index])
            comparison.compareWith(cells[index], offset);
        judged[index] = essence;
    }
}
} // namespace access

// `cell` has the completion, and the address names the block.
ROUTINE uint32_t warplight_touch_range(uint32_t site, uint64_t shadowAddress, uint32_t address, uint32_t size,
                                       uint32_t writes, uint64_t cell) {
    using namespace access;
    if (!isShadowed(shadowAddress, address, size))
        return Passes;
    Comparison comparison(shadowAddress, rankOfAddress(address), timeOf(BlockShadow(shadowAddress)), cell);
    std::array<uint64_t, 6> judged{};
    const uint32_t start = address & sharedOffsetMask;
#pragma unroll 1
    for (uint32_t offset = start; offset < start + size;) {
        if (offset % chunkSize == 0 && offset + chunkSize <= start + size) {
            ChunkShadow& chunk = comparison.memory().chunkAt(offset);
            compareWithChunk(comparison, chunk, offset, writes, judged);
            comparison.record(chunk.whole(), writes);
            offset += chunkSize;
            continue;
        }
        if (offset == start || offset % chunkSize == 0)
            comparison.touchPartOfChunk(offset, writes);
        comparison.finishWord(offset, writes, comparison.beginWord(offset, writes));
        offset += wordSize;
    }
    return comparison.hasRace() ? comparison.reportRace(site) : Passes;
}

// For one that no mbarrier signals.
ROUTINE uint32_t warplight_touch_in_bulk(uint32_t site, uint64_t shadowAddress, uint32_t address, uint32_t size,
                                         uint32_t writes, Completion kind) {
    if (!shadowAddress)
        return Passes;
    const BlockShadow shadow(shadowAddress);
    const uint32_t time = kind > Completion::Strong ? openGroupOf(shadow, kind) : timeOf(shadow);
    return warplight_touch_range(site, shadowAddress, address, size, writes, access::cellOf(site, kind, time));
}

// `ranks` has a bit for each block that gets a multicast, or is 0.
ROUTINE uint32_t warplight_copy_with_mbarrier(uint32_t site, uint64_t shadowAddress, uint32_t address, uint32_t size,
                                              uint32_t mbarrierAddress, uint32_t ranks) {
    using namespace access;
    uint32_t verdict = Passes;
#pragma unroll 1
    for (uint32_t left = ranks != 0 ? ranks : 1; left != 0 && shadowAddress; left &= left - 1) {
        const auto inTarget = [&](uint32_t given) {
            return ranks == 0 ? given : (given & sharedOffsetMask) | (__ffs(int(left)) - 1) << sharedOffsetBits;
        };
        uint32_t number = 0;
        MbarrierShadow* mbarrier = mbarrierAt(BlockShadow(shadowAddress), inTarget(mbarrierAddress), number);
        if (!mbarrier)
            break;
        const uint32_t phase = completedPhasesOf(*mbarrier, inTarget(mbarrierAddress));
        const uint64_t cell = cellOf(site, Completion::Mbarrier, Mbarrier::with(number) | Phase::withAtMost(phase));
        addSpareBytes(*mbarrier, phase, -int32_t(size));
        writeCell(mbarrier->lastCopy, cell);
        verdict |= warplight_touch_range(site, shadowAddress, inTarget(address), size, true, cell);
        if (copyHas(UsesClocks))
            warplight_release_into(shadowAddress, clocksOf(*mbarrier));
    }
    return verdict;
}
