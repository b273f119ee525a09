#pragma once

#include "engine/protocol/flow.h"
#include "engine/protocol/records.h"

// The search for the cause of a failure, in a second run of the program that has no debugger.
//
// From some launches before the failure on, the agent keeps each launch with the memory that it reaches, as it was
// beforehand, and notes the copies, fills and allocations between them. The oldest make way when memory runs short.
// Before each launch that may be the failing one, it asks Question::CauseOrder, carries out the order, and asks again.
// So the engine can replay any kept launch with a trace or a watch, until it says that the program may go on.
namespace warplight::agent {

// The launches of one kernel whose numbers lie in this range.
struct SuspectLaunches {
    uint64_t kernel; // digestOf() its name.
    uint64_t first;
    uint64_t last; // 0 for none.

    bool contain(uint64_t digest, uint64_t number) const {
        return digest == kernel && first <= number && number <= last;
    }
};

enum class KeptKind : uint32_t { None, Launch, Copy, Fill, Allocation };

struct KeptOperation {
    KeptKind kind;
    uint32_t stack;
    uint64_t index;  // Among all that have been kept, from 1.
    uint64_t launch; // Its number in the journal.
    uint64_t image;
    uint64_t moment; // ProbeBox::operations, when it began.
    // Of a copy within the GPU: where the byte has come from that was asked about. Otherwise 0.
    uint64_t source;
};

enum class CauseOrder : uint32_t {
    GoOn,
    FindWriter,     // The last operation before `index` that reaches the watched place.
    FindAnyLaunch,  // The last launch before it.
    Replay,         // Its copy, if it can have one.
    ReplayOriginal, // Only the values in the watched place tell something then.
};

struct CauseBox {
    // From the engine.
    uint64_t firstKept; // The number of a launch.
    SuspectLaunches suspects;
    CauseOrder order;
    uint64_t index;
    FlowRequest request;
    // From the agent. Where nothing is found, `moment` is that of the oldest kept operation.
    KeptOperation operation;
    int32_t status;
    uint32_t copy; // That has run, or 0.
    uint64_t bitsBefore;
    uint64_t bitsAfter;
    FlowOutcome outcome; // The rows are in the window.
};

} // namespace warplight::agent
