#pragma once

#include <array>
#include <cstdint>

// What the routines of the `races` check, the agent and the engine agree on. engine/checks/shared_races.cuh and
// engine/checks/global_races.cuh tell how the check works.
namespace warplight::agent {

// What a copy's routines have to do. The bits are put into their text, so ptxas drops all that is not needed.
enum CopyTrait : uint32_t {
    TracksWriters = 1 << 0, // Of the words of shared memory.
    TracksReaders = 1 << 1,
    TracksOrigins = 1 << 2, // Of undefined values there.
    UsesClocks = 1 << 3,    // Its threads synchronise by other means than barriers of the whole block.
    HasGroups = 1 << 4,     // Of background accesses.
    HasMbarriers = 1 << 5,
    HasBulkCopies = 1 << 6,
    OrdersBlocks = 1 << 7,    // A block may learn that another has got somewhere.
    ComparesUpdates = 1 << 8, // Of the warps of one block, since nothing but its barriers orders them.
    HasBarriers = 1 << 9,
    HasFixedPattern = 1 << 10, // As AccessPattern tells.
};

// When an access to shared memory is over. The first two are over at once, and the others go on in the background.
enum class Completion : uint32_t { Plain, Strong, CopyGroup, BulkGroup, WgmmaGroup, Mbarrier };

// What warps synchronise through, besides mbarriers. The numbers before these are those of a block's barriers.
enum SyncObject : uint32_t { ClusterBarrier = 16, Flags, FirstWarpgroup, SyncObjectCount = FirstWarpgroup + 8 };

// Stands for the parity of a wait that names its phase by a token.
constexpr uint32_t anyParity = 2;

enum class RaceCause : uint32_t {
    None,
    Unordered,
    NotAwaited,      // The other access goes on in the background, and nobody has waited for it.
    AwaitedByOthers, // Some thread has, but nothing orders that wait before this access.
    NotReleased,     // The other block has made no fence and signal since.
    NotObserved,     // It has, but this block has looked at no signal.
    Stale,           // This block has, but without a fence, and its cache still holds the old value.
};
// In the evidence of a race, after the place in memory and the other side's thread, site and block.
constexpr int causeDetail = 4;

// The blocks of a cluster lease their shadows from a pool, and the last of their threads gives them back.
struct ShadowLease {
    uint32_t owner; // The cluster's number plus 1.
    uint32_t exitedThreads;
};
constexpr uint32_t maxBlockShadows = 1 << 14;
constexpr uint64_t poolSize = uint64_t(320) << 20;

// The shadow of global memory has a cell for each granule, in pages from a pool. Before a launch, the agent enters the
// pages of the buffers that it knows the kernel to use. The kernel takes any others from the rest of the pool.
constexpr int cellsInPageBits = 16;
constexpr uint64_t shadowPageSize = sizeof(uint64_t) << cellsInPageBits;
constexpr uint32_t pageEntryCount = 1 << 17;
// An entry has its key in these bits, and its page's number above them. Pages count from 1.
constexpr int pageKeyBits = 40;
struct PageTable {
    std::array<uint64_t, pageEntryCount> entries; // A key's own is at its remainder.
    uint32_t takenPages;                          // By kernels.
};

constexpr uint64_t pageKeyOf(uint64_t granule) {
    return (granule >> cellsInPageBits) + 1;
}

// A cell names its thread and time by a stamp. Each launch gets stamps above all earlier ones, so that the cells need
// clearing only when the stamps are used up.
constexpr int stampBits = 36;

// Of one block, in a kernel with OrdersBlocks. Its epoch is the number of fences that its warps have made.
struct BlockOrder {
    uint32_t epoch;
    uint32_t releasedWrites; // Those of earlier epochs than this.
    uint32_t releasedReads;
    uint16_t hasObserved;
    uint16_t hasAcquired;
};

// What an instruction does for the order between blocks.
enum BlockStep : uint32_t { Fences = 1, Signals = 2, Observes = 4, Acquires = 8 };

struct GlobalShadowControl {
    uint64_t pages; // 0 if this launch is not followed.
    uint64_t table;
    uint64_t blockOrders;
    uint64_t firstStamp;
    uint32_t agentsPages;
    uint32_t kernelsPages; // They follow those.
    uint32_t threadBits;   // Of a stamp. Those above them hold the epoch.
    uint32_t lastEpoch;

    bool operator==(const GlobalShadowControl&) const = default;
};

// What a launch tells the agent, in the host's memory.
struct LaunchNotes {
    uint32_t hasSkippedBlocks; // They found no free shadow.
    uint32_t hasLostTrack;     // Of some synchronisation or background access.
    uint32_t hasUnseenWrite;
    uint32_t hasEqualWrites; // That nothing orders. It stays set for all later launches.
    uint32_t lacksPages;
    uint32_t hasUsedHalfOfPages;
};

} // namespace warplight::agent
