#pragma once

#include "engine/checks/origins.cuh"

// A block's shadow memory: what its threads have done to its shared memory and barriers. The blocks of a cluster lease
// theirs together when they start. If none is free, the launch counts as not checked.

constexpr uint32_t wordSize = 4;
constexpr uint32_t threadBitsInBlock = 10;
constexpr uint32_t mostWarps = (1 << threadBitsInBlock) / lanesInWarp;
constexpr uint32_t mostBlocksInCluster = 8;
constexpr uint32_t mostMbarriers = 128;
constexpr uint32_t chunkSize = 256;
constexpr uint32_t groupKinds = 3;
constexpr uint32_t rememberedGroups = 8;

HELPER uint32_t warpsInBlock() {
    return (threadsInBlock() + lanesInWarp - 1) / lanesInWarp;
}

HELPER uint32_t ownWarp() {
    return threadInBlock() / lanesInWarp;
}

HELPER uint32_t warpsInCluster() {
    return blocksInCluster() * warpsInBlock();
}

HELPER uint32_t rankOfAddress(uint32_t address) {
    return blocksInCluster() > 1 ? address >> sharedOffsetBits : 0;
}

HELPER uint32_t sharedWords() {
    return (sharedWindowSize() - firstSharedOffset()) / wordSize;
}

// Within one block, the nearest cache is up to date.
HELPER uint64_t readCell(const uint64_t& cell) {
    uint64_t value = 0;
    if (blocksInCluster() > 1)
        asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(&cell) : "memory");
    else
        asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(value) : "l"(&cell) : "memory");
    return value;
}

HELPER uint32_t readOwn(const uint32_t& counter) {
    uint32_t value = 0;
    asm volatile("ld.relaxed.cta.global.u32 %0, [%1];" : "=r"(value) : "l"(&counter) : "memory");
    return value;
}

HELPER uint32_t readLatest(const uint32_t& counter) {
    uint32_t value = 0;
    asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(&counter) : "memory");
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

HELPER void fenceInCluster() {
    if (blocksInCluster() > 1)
        __threadfence();
    else
        __threadfence_block();
}

template <typename Item>
HELPER Item* globalAt(uint64_t address) {
    return static_cast<Item*>(__cvta_global_to_generic(address));
}

struct alignas(uint4) ShadowHeader {
    std::array<uint64_t, 2> arrivals; // At the barriers of even and of odd epochs.
    uint64_t skipper;
    uint32_t hasLostTrack; // That of a cluster's first block counts.
    std::array<uint32_t, mostWarps> warpClocks;
};

// A vector clock follows it.
struct alignas(uint4) MbarrierShadow {
    uint32_t key; // Its offset in shared memory, plus 1.
    uint32_t completedPhases;
    std::array<int32_t, 2> spareBytes;     // Expected and not copied, in even and in odd phases.
    uint64_t lastCopy;                     // As a cell.
    std::array<uint64_t, mostWarps> waits; // Each warp's latest, as a Progress.
};

// The last writer of some memory, and two of its readers.
struct Cells {
    uint64_t& writer;
    uint64_t& firstReader;
    uint64_t& secondReader;
};

// The cells of accesses to all of a chunk, and of those to a part.
struct ChunkShadow {
    std::array<uint64_t, 3> ofWhole;
    std::array<uint64_t, 3> ofPart;

    __device__ Cells whole() { return {ofWhole[0], ofWhole[1], ofWhole[2]}; }
    __device__ Cells part() { return {ofPart[0], ofPart[1], ofPart[2]}; }
};

// A thread's counts for one kind of group.
struct GroupCounts {
    uint32_t committed;
    uint32_t awaited;
};

// The sizes of its parts depend on the launch, and a part that the copy does not need has none.
class BlockShadow {
public:
    __device__ explicit BlockShadow(uint64_t address) : address_(address) {}

    __device__ BlockShadow ofRank(uint32_t rank) const {
        return BlockShadow(address_ + int64_t(int32_t(rank - ownRank())) * size());
    }
    __device__ ShadowHeader& header() const { return *at<ShadowHeader>(0); }
    __device__ uint32_t& barriersPassed() const { return at<uint32_t>(sizeof(ShadowHeader))[threadInBlock()]; }
    __device__ uint32_t* clocksOfWarp(uint32_t warp) const { return at<uint32_t>(clocksStart() + warp * clocksSize()); }
    __device__ uint32_t* clocksOfObject(uint32_t object) const { return clocksOfWarp(warpsInBlock() + object); }
    __device__ MbarrierShadow& mbarrier(uint32_t number) const {
        return *at<MbarrierShadow>(mbarriersStart() + number * mbarrierSize());
    }
    __device__ GroupCounts& groupCounts(Completion kind) const {
        return at<GroupCounts>(groupsStart())[rowOf(kind) * threads() + threadInBlock()];
    }
    // A Progress, for the thread's wait that has ended this group or a later one.
    __device__ uint64_t& waitFor(Completion kind, uint32_t group, uint32_t thread) const {
        return at<uint64_t>(groupsStart())[(rowOf(kind) + 1 + group % rememberedGroups) * threads() + thread];
    }
    __device__ ChunkShadow& chunkAt(uint32_t offset) const {
        return at<ChunkShadow>(chunksStart())[offset / chunkSize];
    }
    __device__ Cells wordAt(uint32_t offset) const {
        uint64_t* writer = at<uint64_t>(wordsStart()) + (offset - firstSharedOffset()) / wordSize;
        return {*writer, writer[sharedWords()], writer[2 * sharedWords()]};
    }
    // If its writer has stored an undefined value.
    __device__ uint64_t& originAt(uint32_t offset) const {
        return at<uint64_t>(originsStart())[(offset - firstSharedOffset()) / wordSize];
    }

    __device__ void clear() const {
#pragma unroll 1
        for (uint32_t index = threadInBlock(); index < originsStart() / sizeof(uint4); index += threadsInBlock())
            at<uint4>(0)[index] = make_uint4(0, 0, 0, 0);
    }
    static __device__ uint32_t size() {
        return originsStart() + sizeIf(TracksOrigins, cellsSize());
    }

private:
    template <typename Item>
    __device__ Item* at(uint32_t offset) const {
        return globalAt<Item>(address_ + offset);
    }

    static __device__ uint32_t sizeIf(CopyTrait trait, uint32_t size) {
        return copyHas(trait) ? (size + sizeof(uint4) - 1) / sizeof(uint4) * sizeof(uint4) : 0;
    }
    static __device__ uint32_t rowOf(Completion kind) {
        return (uint32_t(kind) - uint32_t(Completion::CopyGroup)) * (1 + rememberedGroups);
    }
    static __device__ uint32_t threads() {
        return warpsInBlock() * lanesInWarp;
    }
    static __device__ uint32_t cellsSize() {
        return sharedWords() * sizeof(uint64_t);
    }
    static __device__ uint32_t clocksSize() {
        return sizeIf(UsesClocks, warpsInCluster() * sizeof(uint32_t));
    }
    static __device__ uint32_t mbarrierSize() {
        return sizeof(MbarrierShadow) + clocksSize();
    }
    static __device__ uint32_t clocksStart() {
        return sizeof(ShadowHeader) + threads() * sizeof(uint32_t);
    }
    static __device__ uint32_t mbarriersStart() {
        return clocksStart() + (warpsInBlock() + SyncObjectCount) * clocksSize();
    }
    static __device__ uint32_t groupsStart() {
        return mbarriersStart() + sizeIf(HasMbarriers, mostMbarriers * mbarrierSize());
    }
    static __device__ uint32_t chunksStart() {
        return groupsStart() + sizeIf(HasGroups, groupKinds * (1 + rememberedGroups) * threads() * sizeof(uint64_t));
    }
    static __device__ uint32_t wordsStart() {
        return chunksStart() + sizeIf(HasBulkCopies, (sharedWindowSize() / chunkSize + 1) * sizeof(ChunkShadow));
    }
    static __device__ uint32_t originsStart() {
        return wordsStart() + sizeIf(TracksWriters, cellsSize()) + sizeIf(TracksReaders, 2 * cellsSize());
    }

    uint64_t address_;
};

// From here on, a finding about the cluster's shared memory could be false, so none is made.
HELPER void loseTrack(BlockShadow shadow) {
    atomicExch(&shadow.ofRank(0).header().hasLostTrack, 1);
    launchNotes().hasLostTrack = 1;
    __threadfence();
}

HELPER bool hasLostTrack(BlockShadow shadow) {
    return readLatest(shadow.ofRank(0).header().hasLostTrack) != 0;
}

// Using no more than twice as many as can run at once keeps them in the cache.
HELPER uint32_t leaseCount() {
    constexpr uint32_t mostResidentWarps = 64;
    constexpr uint32_t mostResidentBlocks = 32;
    uint32_t processors = 0;
    asm("mov.u32 %0, %%nsmid;" : "=r"(processors));
    const uint32_t resident = processors * min(mostResidentBlocks, mostResidentWarps / warpsInBlock());
    return min(min(maxBlockShadows, 2 * resident), uint32_t(poolSize) / BlockShadow::size()) / blocksInCluster();
}

HELPER ShadowLease& leaseNumbered(uint32_t number) {
    return globalAt<ShadowLease>(setting(control().leases))[number];
}

HELPER uint32_t ownerMark() {
    return (uint32_t(blockOfRank(0)) & INT32_MAX) + 1;
}

// Tries the leases in the cluster's own order. Returns the shadow of the first that is accepted, or 0.
template <typename Test>
HELPER uint64_t searchLeases(Test accepts) {
    if (!setting(control().leases) || blocksInCluster() > mostBlocksInCluster)
        return 0;
    const uint32_t count = leaseCount();
    uint32_t number = ownerMark() / blocksInCluster() % count;
#pragma unroll 1
    for (uint32_t tried = 0; tried < count; ++tried) {
        if (accepts(leaseNumbered(number)))
            return setting(control().pool) + (number * blocksInCluster() + ownRank()) * BlockShadow::size();
        number = number + 1 == count ? 0 : number + 1;
    }
    return 0;
}

// A kernel begins with these three, and has a barrier of the cluster after the first and the last.
ROUTINE uint32_t warplight_lease_shadow() {
    if (threadInBlock() != 0 || ownRank() != 0 || !setting(control().leases))
        return Passes;
    const uint64_t address =
        searchLeases([](ShadowLease& lease) { return atomicCAS(&lease.owner, 0, ownerMark()) == 0; });
    if (!address)
        launchNotes().hasSkippedBlocks = 1;
    return Passes;
}

// Also for a function that the kernel calls. Returns the shadow's address, or 0.
ROUTINE uint64_t warplight_find_shadow() {
    return searchLeases([](const ShadowLease& lease) { return readOwn(lease.owner) == ownerMark(); });
}

ROUTINE uint32_t warplight_clear_shadow(uint64_t address) {
    if (address)
        BlockShadow(address).clear();
    return Passes;
}

ROUTINE uint32_t warplight_release_shadow(uint64_t address) {
    if (!address)
        return Passes;
    const uint32_t lanes = activeLanes();
    __syncwarp(lanes);
    if (!leads(lanes))
        return Passes;
    ShadowLease& lease =
        leaseNumbered(uint32_t(address - setting(control().pool)) / (BlockShadow::size() * blocksInCluster()));
    // No write of this block may land after the next one has cleared the shadow.
    uint32_t exited = 0;
    asm volatile("atom.release.gpu.global.add.u32 %0, [%1], %2;"
                 : "=r"(exited)
                 : "l"(&lease.exitedThreads), "r"(__popc(lanes))
                 : "memory");
    if (exited + __popc(lanes) == threadsInBlock() * blocksInCluster())
        exchangeCell(reinterpret_cast<uint64_t&>(lease), 0);
    return Passes;
}
