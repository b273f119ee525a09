#pragma once

#include "engine/protocol/checks.h"
#include "engine/protocol/records.h"

#include <span>

// What the agent finds out between kernels, from the program's operations and their buffers. It adds a finding to the
// journal and asks Question::NewFindings.
namespace warplight::agent {

enum class OperationKind : uint32_t { Kernel, Copy, Fill, Graph, Allocation, Release, Reuse, Host, Wait, HostWait };
enum class StreamKind : uint32_t { Legacy, PerThread, Other };

// One operation, as a finding or the timeline names it.
struct OperationRecord {
    OperationKind kind;
    uint32_t name; // Of a kernel, among the journal's texts.
    uint32_t stack;
    uint32_t forwardStack; // In a backward pass: that of the forward operation, or 0.
    uint32_t isInGraph;
    StreamKind streamKind;
    uint64_t stream;  // The driver's number for it.
    uint64_t ordinal; // Of a launch, as in LaunchRecord.
    uint64_t number;  // In OperationJournal::log, from 1. 0 without the `order` check.
};

// One side of a finding.
struct OperationSide {
    OperationRecord operation;
    Touch touch;
    // Where a dry run has found the access. `copy` is 0 if there was none.
    uint32_t copy;
    uint32_t site;
    uint64_t thread;
    std::array<uint32_t, 6> gridAndBlock;
};

// Unless it says otherwise, the first buffer is the one that a flaw is about, and `offset` lies in that.
enum class OperationFlaw : uint32_t {
    Race,           // The second side is the earlier one.
    EarlyAccess,    // Likewise, and the first side is a dependent launch that has not yet waited.
    UnprovenRace,   // Likewise. What one of them does to the buffer is not known.
    Overrun,        // The bytes behind the buffer have changed.
    CopyOverrun,    // The offset is that of the copy's end.
    UseAfterFree,   // The buffer had been freed when the operation began.
    IllegalAddress, // The kernel has faulted. The buffers are all that it was given.
    NewNan,         // The other buffers are the kernel's inputs.
    NewInfinity     // Likewise.
};

struct NamedBuffer {
    AllocationRecord record;
    uint32_t hasRange;
    float least;
    float greatest;
};

struct NamedBuffers {
    uint32_t count; // Goes on past those that have room.
    std::array<NamedBuffer, 6> items;

    static NamedBuffers of(const AllocationRecord& record) { return {1, {NamedBuffer{record}}}; }
    std::span<const NamedBuffer> listed() const { return {items.data(), count < items.size() ? count : items.size()}; }
    void add(const NamedBuffer& buffer) {
        if (count < items.size())
            items[count] = buffer;
        ++count;
    }
};

struct LaunchBuffers {
    uint64_t launch; // Its number.
    NamedBuffers buffers;
};

struct OperationFinding {
    static constexpr uint64_t unknownOffset = UINT64_MAX;

    OperationFlaw flaw;
    uint32_t isNote; // It is not proven, or has had no effect.
    uint64_t count;
    uint64_t offset;
    std::array<OperationSide, 2> sides;
    uint32_t unreadBuffers; // Of a launch that made a NaN: those whose numbers are not known.
    NamedBuffers buffers;
};

// What a copy reports when it comes to the access of a race that is proven already. The first detail is the index of
// that OperationFinding.
constexpr auto provenRace = Flaw(firstFlawOf(CheckIndex::OrderCheck));

struct LoggedOperation {
    OperationRecord operation;
    uint64_t awaited; // Of a wait: the number of the last operation that it waits for.
};

struct OperationJournal {
    uint64_t loggedCount;
    uint64_t unjudgedPairs;   // Of unordered operations that name one buffer.
    uint64_t unfencedBuffers; // Of those that could have had a fence.
    uint64_t mostFenceBytes;
    uint32_t isOutOfMemory; // The program's last allocation has failed.
    uint32_t findingCount;
    std::array<OperationFinding, 1 << 12> findings;
    std::array<LaunchBuffers, 1 << 10> recentLaunches; // A ring, which is kept only under a debugger.
    std::array<LoggedOperation, 1 << 15> log;          // A ring.
};

} // namespace warplight::agent
