#pragma once

#include <array>
#include <cstdint>

// The layouts of the probes that a copy can have besides its traps: the tracer, the watches and the logpoints.
// A TraceRow and a LogEntry also reach the window as they are.
namespace warplight::agent {

// The tracer counts the statements that some threads of one warp begin, and can write a row for each. A replay that is
// told to trap at a count therefore comes to rest at an earlier moment of that thread.
constexpr int mostTracedThreads = 32;

struct alignas(16) TracedThread {
    uint32_t count;
    uint32_t path;  // A hash of all the statements so far.
    uint32_t depth; // Of its calls.
    uint32_t unused;
};

struct alignas(16) TracerControl {
    std::array<uint32_t, 3> block;
    uint32_t firstThread; // Counted through the block.
    uint32_t threads;
    uint32_t rowMask;     // Each thread's rows are a ring of this many plus 1.
    uint32_t recordUntil; // The last count that gets a row.
    uint32_t stopAt;      // 0 for never.
    std::array<TracedThread, mostTracedThreads> states;
};

// The rows are in the recording. A word of 8 bytes for each of the site's variables follows this.
struct alignas(16) TraceRow {
    static constexpr int mostLoads = 3;

    uint32_t count; // From 1. The row's place in the ring is 1 less.
    uint32_t path;
    uint32_t depth;
    uint32_t site;
    uint64_t isHit;                        // A breakpoint would have stopped this thread here.
    std::array<uint64_t, mostLoads> loads; // What the statement has read, or 0.
};

// Marks an address as an offset into the block's shared memory.
constexpr uint64_t sharedFlag = uint64_t(1) << 62;

// A watch notices accesses to a range of memory. The last one serves the question of who has written a value, and the
// others serve data breakpoints.
constexpr int maxWatches = 5;
constexpr int writerWatch = maxWatches - 1;

struct Watch {
    uint64_t address; // 0 while it is off.
    std::array<uint32_t, 3> block;
    uint32_t size; // Only of the writer query's value. That of a breakpoint is compiled in.

    bool operator==(const Watch&) const = default;
};

// The GPU writes `site` last, so an entry that has one is whole.
struct alignas(16) LogEntry {
    static constexpr int mostValues = 8;
    static constexpr int threadBits = 10;
    static constexpr int blockYBits = 16;

    uint32_t launch;  // Its number in the journal.
    uint32_t ordinal; // Among the kernel's launches. 0 if it is not known.
    uint32_t sequence;
    uint32_t copy;
    uint32_t blockX;
    uint32_t blockYAndZ;
    uint32_t thread; // x, y and z, from the low bits up.
    uint32_t site;   // From 1.
    std::array<uint64_t, mostValues> values;
};

// Host memory that the GPU writes and the engine reads, also while the program runs and after it has ended. The entries
// are numbered by counters in GPU memory, since atomics across the bus would be slow.
struct GpuLog {
    static constexpr uint32_t mostWrites = 1 << 12;
    static constexpr uint32_t mostRows = 1 << 20;
    static constexpr uint64_t pageSize = 4096;

    struct Counters {
        uint64_t rows;
        uint64_t writes;
    };

    alignas(pageSize) Counters counters; // As they were after the last launch.
    // A ring. Its values are the new bytes, and the count of the traced thread at that moment.
    alignas(pageSize) std::array<LogEntry, mostWrites> writes;
    alignas(pageSize) std::array<LogEntry, mostRows> rows;
};

struct LogControl {
    uint64_t log; // Where the GPU sees the GpuLog.
    uint64_t counters;
    uint32_t launch;
    uint32_t ordinal;
};

// What the agent has to provide for a copy.
enum ProbeBits : uint32_t { HasWatches = 1, LogsWrites = 2, LogsRows = 4, HasGuard = 8, IsOnlyForShowing = 16 };

} // namespace warplight::agent
