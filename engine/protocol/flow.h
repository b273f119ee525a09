#pragma once

#include <array>
#include <cstdint>

// What a copy needs to survive a fault, and to tell where its values have come from. The routines are in
// engine/checks/flow.cuh. Threads are numbered through the whole grid, block by block.
//   - The guard ends a thread just before an access that would fault, a failed assertion or a trap.
//   - The trace gets a row for each value that some neighbouring threads compute, and for each address that they use.
//   - The watch logs each write to one place.
namespace warplight::agent {

// An address in a row or a watch is a global one, or has one of these marks. probes.h has that for shared memory.
constexpr uint64_t localFlag = uint64_t(1) << 61;
constexpr uint64_t constantFlag = uint64_t(1) << 60;

struct MappedRange {
    uint64_t start;
    uint64_t end;
};

struct alignas(16) FlowRow {
    uint64_t bits;
    uint32_t site;
};

struct FlowWrite {
    uint64_t thread;
    uint64_t bits; // What the watched place has held just afterwards.
};

struct FlowRequest {
    static constexpr uint32_t mostThreads = 32;

    uint64_t firstThread; // Of those that are traced. A watch on shared memory is in its block.
    uint32_t threads;
    uint32_t capacity; // Of each thread's rows. Later ones are only counted.
    uint64_t watch;
    uint32_t watchSize;
    // Writes are logged only until the traced thread with this index has more than so many rows.
    uint32_t reader;
    uint32_t readerRows;
    uint32_t isGuarded;
};

struct FlowOutcome {
    uint64_t invertedFirstFailure; // The lowest thread that the guard has ended, or 0.
    uint32_t failedThreads;        // A bit for each that is traced.
    uint32_t writeCount;
    std::array<uint32_t, FlowRequest::mostThreads> rowCounts;
    std::array<FlowWrite, 1 << 10> writes; // A ring.
};

struct FlowControl {
    FlowRequest request;
    uint64_t rows;
    uint64_t ranges; // Sorted and apart.
    uint64_t rangeCount;
    FlowOutcome outcome;
};

} // namespace warplight::agent
