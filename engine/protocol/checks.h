#pragma once

#include "engine/protocol/races.h"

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

enum class CheckIndex {
#define CHECK(BIT, ...) BIT,
#include "engine/protocol/check_list.inc"
#undef CHECK
    Count
};
constexpr int checkCount = int(CheckIndex::Count);

enum CheckBit : uint32_t {
#define CHECK(BIT, ...) BIT = 1U << int(CheckIndex::BIT),
#include "engine/protocol/check_list.inc"
#undef CHECK
};

// These judge a program's operations. The others look inside kernels, and `memory` and `nan` do both.
constexpr uint32_t checksOfOperations = OrderCheck | LeakCheck;
// No check, but it has the agent know images, buffers and pools as checks do.
constexpr uint32_t followsBuffers = 1U << checkCount;
// These need to know the buffers of pools too.
constexpr uint32_t checksAtBuffers = followsBuffers | checksOfOperations | MemoryCheck | InitCheck | NanCheck;

// Each check has a block of numbers for its kinds of failure, and may name them in a file of its own.
constexpr uint32_t flawsOfACheck = 32;
constexpr uint32_t firstFlawOf(CheckIndex check) {
    return uint32_t(check) * flawsOfACheck + 1;
}

// The comments say what is in Evidence::details.
enum class Flaw : uint32_t {
    None,
    OutsideAllocation = firstFlawOf(CheckIndex::MemoryCheck), // The address.
    Freed,                                                    // The address.
    Misaligned,                                               // The address.
    OutsideVariable,                                          // The offset in it, and its size.
    OutsideShared,  // The offset in the block's shared memory, and the size of that.
    OutsideCluster, // The rank of the block that the address names, and the count of blocks in the cluster.

    // These four go on with the other side's thread, site and block. A race then has its RaceCause.
    SharedRace = firstFlawOf(CheckIndex::RaceCheck), // The offset in shared memory.
    LostUpdate,                                      // The address.
    GlobalRace,      // The address. The last detail says whether either side is an update.
    UnexpectedBytes, // How many more an mbarrier's copies bring than it expects.

    UnwrittenGlobal = firstFlawOf(CheckIndex::InitCheck), // The address.
    UnwrittenShared,                                      // The offset in shared memory.

    LaneNotInMask = firstFlawOf(CheckIndex::SyncCheck), // The mask, and the lane.
    SourceNotInMask,                                    // The mask, and the lane that is read.
    SourceAbsent,                                       // Likewise.
    OtherBarrier,                                       // Nothing, and the other thread and its barrier's site.
    SkippedBarrier                                      // Nothing, and the thread that has gone past it.
};

// A read of unwritten memory, or of a lane that takes no part in a shuffle, gives an undefined value. If the kernel may
// drop that value, it is reported only once it is used, as engine/ptx/checks/undefined_values.cpp tells. The finding is
// still that of the read's site, and has these details too.
constexpr int readerDetail = 4;      // The reading thread in its block, plus 1. 0 if it is the one that uses the value.
constexpr int useSiteDetail = 5;     // 0 if it was reported at once.
constexpr int originSiteBits = 15;   // A read whose site has a greater number is reported at once.
constexpr int mostPassedOrigins = 7; // An undefined value in a later argument of a call counts as used.
// The table in which undefined values' origins pass between a function and its caller, and through poisoned shared
// memory.
constexpr uint64_t originTableSize = uint64_t(16) << 20;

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
    uint32_t hasMetUnmapped; // The agent has said of one of its addresses that nothing is there.
};

struct Evidence {
    Flaw flaw; // Written last.
    std::array<uint32_t, 3> gridSize;
    std::array<uint32_t, 3> blockSize;
    uint64_t thread;
    std::array<uint64_t, maxOperands> details;
};

// The map of global memory has a leaf for each region of addresses in which the program has allocated. A leaf begins
// with a state for each granule. That is the count of its first bytes that may be touched, and one of these for the
// rest.
enum GranuleState : uint16_t { UnknownGranule = 0, RedzoneGranule = 0x200, FreedGranule = 0x400 };

constexpr uint32_t validBytesIn(uint32_t state) {
    return state % RedzoneGranule;
}

constexpr int granuleShift = 8;
constexpr uint64_t granuleSize = uint64_t(1) << granuleShift;
constexpr int regionShift = 28;
constexpr uint64_t regionSize = uint64_t(1) << regionShift;
constexpr uint64_t regionCount = uint64_t(1) << (47 - regionShift);
// With the `init` check, the states are followed by a bit for each byte, which is set until that has been written.
constexpr uint64_t unwrittenBitsOffset = regionSize / granuleSize * sizeof(uint16_t);

// The agent cannot list all memory that a kernel may touch: the variables of modules, mapped, registered and imported
// memory, and that of other GPUs. The driver does say what lies at a given address. So before a thread touches a byte
// of which the map knows nothing, it asks:
//   1. It looks among the AddressAnswers of this launch, and takes their lock if none fits.
//   2. It fills in the AddressQuestion, which lies in the host's memory, and sets `isOpen`.
//   3. The agent, which is waiting for the launch, asks the driver, writes the answer, and clears `isOpen`.
//   4. The thread adds the answer to the others. The agent puts the range into the map for later launches.
// If the agent does not listen, or does not know, the access is made as it would be without checks. The launch then
// does not count as checked for `memory`.
enum class AddressUse : uint32_t { Unknown, Mapped, Unmapped };

struct AddressRange {
    uint64_t start;
    uint64_t length;
    AddressUse use;
};

struct AddressQuestion {
    uint32_t isListening;
    uint32_t isOpen;
    uint32_t wasAsked;    // So the AddressAnswers need clearing.
    uint32_t wasUnjudged; // Some access has gone unchecked.
    uint64_t address;
    AddressRange answer;
};

struct AddressAnswers {
    uint32_t lock;
    uint32_t count;
    uint32_t unmappedCount;
    uint32_t hasGivenUp;
    std::array<AddressRange, 256> ranges;
};

// The table that holds the marks of engine/checks/poison.cuh.
constexpr uint64_t poisonMarkCount = uint64_t(8) << 20;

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
    uint64_t leases; // 0 if no block may lease a shadow.
    uint64_t pool;
    uint64_t poisonMarks; // 0 if none are to be set.
    GlobalShadowControl globalShadow;
    uint64_t notes;
    uint64_t addressQuestion;
    uint64_t addressAnswers;
    uint64_t originTable;
    uint64_t dryRun; // In the copy for one.
    // In a copy that is to stop at a proven race: the byte, the bits of the Touches that race, and the finding's index.
    uint64_t raceAddress;
    uint32_t raceTouches;
    uint32_t raceFinding;
    uint32_t stops;
    uint32_t isQuiet; // In a replay, whose findings have been counted already.

    bool operator==(const CheckControl&) const = default;
};

// A kernel's *pattern* is which thread accesses which address, between which barriers. It is *fixed* if the launch's
// shape and arguments decide it, and no data does. Whether such a launch races is then the same each time, unless only
// equal values have made two writes harmless. So a *repeat* of a launch that had no race needs no second check.
struct AccessPattern {
    bool isFixed;
    uint64_t arguments; // A bit for each of those that it depends on. The last stands for all later ones too.

    static constexpr uint64_t bitOf(uint64_t argument) { return uint64_t(1) << std::min<uint64_t>(argument, 63); }
};

// How a copy looks for races. It leaves out the accesses that cannot race as long as the kernel's pointers lead into
// different buffers, and its grid has the expected shape. For any other launch, the agent asks for a copy that assumes
// nothing.
struct RaceNeeds {
    // For global memory.
    uint32_t granuleShift;
    uint32_t ordersBlocks;
    uint32_t watchesAny;
    uint32_t watchesUnknownPointers;
    // Each has a bit for each of the pointers.
    uint32_t written;
    uint32_t watched;
    uint32_t leftOut;
    std::array<ArgumentPointer, 31> pointers;
    // Unless these are 0, a block must have one layer, and be no larger.
    uint32_t mostColumns;
    uint32_t mostRows;
    // Unless both are 0, the grid must have one dimension, and a block's offset in an array must fit into 32 bits.
    uint32_t bytesOfBlock;
    uint32_t bytesOfThread;
    AccessPattern pattern;

    bool restsOnPointers() const { return leftOut != 0 && (written != 0 || watchesAny); }
    bool restsOnLaunch() const { return restsOnPointers() || mostColumns != 0; }
};

// What the agent must know about a copy that has checks.
struct CheckNeeds {
    uint32_t sites;          // 0 for a copy without checks.
    uint32_t wholeChecks;    // CheckBits of those that see all of the kernel.
    uint32_t checksOnShadow; // Those that need scratch memory, which one kernel has at a time.
    uint32_t passesOrigins;  // Through the table.
    uint32_t usesBlockShadows;
    uint32_t marksPoison;  // In a table that is cleared only after a launch that has done so.
    uint32_t tracksWrites; // If not, the kernel counts as having written all memory.
    uint32_t usesHeap;
    uint32_t mayWait;    // For the host, another kernel, or another of its own blocks.
    uint32_t neverStops; // The copy has no debug information.
    uint32_t servesOnlyRaces;
    uint32_t pointerCount;
    std::array<ArgumentPointer, maxBounds> pointers;
    RaceNeeds races;
};

struct FindingRecord {
    uint32_t copy;
    uint32_t site;
    uint64_t ordinal; // Of the launch in which it was first seen, or 0 in a graph.
    Tally tally;
    Evidence evidence;
};

// Why a launch has gone without a check that could have seen it.
enum CoverageGap : uint32_t {
    InGraph = 1,
    BesideOtherLaunch = 2,
    UnjudgedAddress = 4,
    SkippedBlocks = 8,
    UnknownArguments = 16, // The driver does not tell their layout.
    Uninspected = 32,      // The agent's kernels could not run.
    UnknownNumbers = 64,
    UnjudgedOverlap = 128,
    LostTrack = 256,
    NoGlobalShadow = 512,
};

// Kernels of one name may lie in several images, and each has a record of its own.
struct CoverageRecord {
    uint64_t image;    // 0 if it is not known.
    uint64_t launches; // Also in graphs.
    uint64_t running;  // Of those, the ones that the host has stopped waiting for, and whose end it has not seen.
    std::array<uint64_t, checkCount> checked;
    std::array<uint64_t, checkCount> checkedAtBuffers; // And not inside.
    uint32_t name; // Among the journal's texts. Empty for kernels that the agent cannot see.
    uint32_t gaps;
};

// A pool that is on and not known keeps the checks from seeing all, for any kernel.
enum PoolState : uint32_t { TorchPoolIsOn = 1, TorchPoolIsKnown = 2, CupyPoolIsOn = 4, CupyPoolIsKnown = 8 };

struct CheckJournal {
    uint64_t currentOrdinal; // Of the launch that runs now.
    uint32_t pools;
    uint32_t coverageCount;
    std::array<CoverageRecord, 1 << 16> coverage; // The last one stands for all that have no room.
    uint64_t extraBytes;                          // Of GPU memory, at the most.
    uint64_t returnedBytes;                       // Of those, the ones that are free again.
    uint64_t missingBytes;                        // What the checks could not allocate.
    uint64_t faultedLaunch;                       // 0 for a graph.
    int32_t fault;                                // The driver's status.
    uint32_t findingCount;
    std::array<FindingRecord, 1 << 14> findings;
};

} // namespace warplight::agent
