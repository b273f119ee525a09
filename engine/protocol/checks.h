#pragma once

#include <array>
#include <cstdint>

// What the checks in a copy, the agent and the engine agree on.
//
// The engine numbers the places in a copy at which something is checked, and calls each a site. For each site the agent
// gives the copy a Tally in GPU memory and an Evidence in the host's, where it outlasts a fault. A finding goes so:
//   1. Each thread that fails the check counts itself in the Tally.
//   2. The first of them in the grid's order writes the Evidence. Under a debugger it then traps, as at a breakpoint.
//   3. When the launch has ended, the agent copies both into the journal, and asks Question::NewFindings.
// So each site stops once, and later failures there are only counted.
namespace warplight::agent {

// Bits of a mask, in the order of checkNames().
enum CheckBit : uint32_t { MemoryCheck = 1, RaceCheck = 2, InitCheck = 4, NanCheck = 8, SyncCheck = 16 };

// The comments say what is in Evidence::details.
enum class Flaw : uint32_t {
    None,
    OutsideAllocation, // The address.
    Freed,             // The address.
    Misaligned,        // The address.
    OutsideVariable,   // The offset in it, and its size.
    OutsideShared,     // The offset in the block's shared memory, and the size of that.
    SharedRace,        // The offset in shared memory, and the other access's thread and site.
    LostUpdate,        // The address, and the other update's thread, site and block.
    UnwrittenGlobal,   // The address.
    UnwrittenShared,   // The offset in shared memory.
    NewNan,            // The operands' bits.
    Overflow,          // The operands' bits.
    LaneNotInMask,     // The mask, and the lane.
    SourceNotInMask,   // The mask, and the lane that is read.
    SourceAbsent,      // The mask, the lane that is read, and the lanes that came.
    OtherBarrier,      // Nothing, and the other thread and its barrier's site.
    SkippedBarrier     // Nothing, and the thread that has gone past it.
};

// What a routine in engine/checks tells the code around it, as bits.
enum Verdict : uint32_t { Passes = 0, StopsHere = 1, SkipsAccess = 2 };
enum class Touch : uint32_t { Read, Write, Update };
enum class Shuffle : uint32_t { Up, Down, Butterfly, Indexed };
enum class FloatFormat : uint32_t { Float, Double, Half, HalfPair, Bfloat, BfloatPair };

constexpr int floatFormatBits = 3;
constexpr int maxOperands = 6;
// Stands for a site whose number did not fit where it had to be kept.
constexpr uint64_t unknownSite = ~uint64_t(0);

// Threads are numbered through the whole grid, block by block.
struct Tally {
    uint64_t count;
    uint64_t invertedFirst; // So that zeroed memory is the right start.
    uint64_t last;
    uint64_t furthest; // The greatest offset of an access outside a variable.
    uint32_t isClaimed;
};

struct Evidence {
    Flaw flaw; // Written last.
    std::array<uint32_t, 3> gridSize;
    std::array<uint32_t, 3> blockSize;
    uint64_t thread;
    std::array<uint64_t, maxOperands> details;
};

// The map of global memory has a leaf for each region of addresses in which the program has allocated. A leaf begins
// with a state for each granule, which is the count of its bytes that belong to an allocation, or one of these.
enum GranuleState : uint16_t {
    UnknownGranule = 0, // Such as a module's variable or the device heap. Any access passes.
    GapGranule = 0x200,
    FreedGranule = 0x400,
    FrontGranule = 0x600 // Just before an allocation, where the driver had no memory when it was last asked.
};
constexpr int granuleShift = 8;
constexpr uint64_t granuleSize = uint64_t(1) << granuleShift;
constexpr int regionShift = 28;
constexpr uint64_t regionSize = uint64_t(1) << regionShift;
constexpr uint64_t regionCount = uint64_t(1) << (47 - regionShift);
// With the `init` check, the states are followed by a bit for each byte, which is set until that has been written.
constexpr uint64_t unwrittenBitsOffset = regionSize / granuleSize * sizeof(uint16_t);

// A block that is checked for races borrows one desk in the pool, to keep notes about its threads and shared memory.
struct DeskLease {
    uint32_t owner; // The block's number plus 1.
    uint32_t leavers;
};
constexpr uint32_t maxDesks = 1 << 14;
constexpr uint64_t poolSize = uint64_t(256) << 20;
// Entries of the table in which the blocks of one launch note their updates of global memory. Without the
// `races` check, the table holds the marks of engine/checks/poison.cuh instead.
constexpr int updateIndexBits = 20;

// What shared memory is filled with for the `init` check. As any kind of floating-point number, it is small and finite.
constexpr uint32_t sharedPoison = 0x0a5d0b3f;

// Where a pointer stands among a kernel's arguments.
struct ArgumentPointer {
    uint32_t parameter;
    uint32_t offset;

    bool operator==(const ArgumentPointer&) const = default;
};

// Memory in which no access fails a check: it is allocated, and with `init`, all of it has been written. It may be
// empty.
struct Bounds {
    uint64_t start;
    uint64_t length;

    bool operator==(const Bounds&) const = default;
};
constexpr int maxBounds = 32;
// An array in the copy's constant memory. The agent fills it before each launch, from CheckNeeds::pointers.
constexpr const char* boundsSymbol = "warplight_bounds";

// From the agent, before each launch. Addresses are the GPU's.
struct CheckControl {
    uint64_t tallies;
    // Sites count from 1. The first one's flaw says that some other has one, and its thread that a mark has been set.
    uint64_t evidence;
    uint64_t regions; // For each, how far its leaf is from the blank one.
    uint64_t blankLeaf;
    uint64_t leases; // 0 if no block may borrow a desk. The first counts the blocks that found theirs taken.
    uint64_t pool;
    uint64_t updates; // 0 if they are not to be noted.
    uint32_t trustsFronts;
    uint32_t stops;
    uint32_t isQuiet; // In a replay, whose findings have been counted already.
    uint32_t padding;

    bool operator==(const CheckControl&) const = default;
};

// What the agent must know about a copy that has checks.
struct CheckNeeds {
    uint32_t sites; // 0 for a copy without checks.
    uint32_t usesDesks;
    uint32_t notesUpdates;
    uint32_t marksPoison;  // In the table of updates, which is cleared only after a launch that has done so.
    uint32_t tracksWrites; // If not, the kernel counts as having written all memory.
    uint32_t usesHeap;
    uint32_t mayWait;    // For the host or another kernel.
    uint32_t neverStops; // The copy has no debug information.
    uint32_t pointerCount;
    std::array<ArgumentPointer, maxBounds> pointers;
};

struct FindingRecord {
    uint32_t copy;
    uint32_t site;
    uint64_t ordinal; // Of the launch in which it was first seen, or 0 in a graph.
    Tally tally;
    Evidence evidence;
};

struct CheckJournal {
    uint64_t launches; // With the kernels of graphs.
    uint64_t checkedLaunches;
    uint64_t runningLaunches; // Not yet counted. Those of a graph are, at its launch.
    uint64_t currentOrdinal;  // Of the launch that runs now.
    uint64_t unfinishedLaunches;
    uint64_t skippedBlocks;
    uint64_t extraBytes;   // Of GPU memory, at the most.
    uint64_t missingBytes; // What the checks could not allocate.
    uint64_t faultedLaunch;
    int32_t fault; // The driver's status.
    uint32_t findingCount;
    std::array<FindingRecord, 1 << 14> findings;
};

} // namespace warplight::agent
