#pragma once

#include "engine/protocol/operations.h"

#include <array>
#include <cstdint>

// What the agent and the trace library write down, in memory that outlives a crash of the program.
// Each count is raised only after the record that it covers is whole.
namespace warplight::agent {

// Zero-terminated texts, named by their offset. Offset 0 is the empty one.
struct Texts {
    uint32_t used;
    std::array<char, (16 << 20) - 4> bytes;
};

struct LaunchRecord {
    uint64_t stream;
    uint64_t ordinal; // Among the launches of kernels with this name, from 1. 0 for a graph's node.
    uint32_t name;
    uint32_t stack;
    std::array<uint32_t, 6> gridAndBlock;
    uint32_t sharedBytes;
    int32_t status;
    uint32_t node;         // Among the kernels of the graph that launches it, from 1; or one of the two below.
    uint32_t captureStack; // Of the launch that a node was captured from, or 0. `stack` is that of the graph's launch.
};

constexpr uint32_t noNode = 0;
// The launch has not run, but gone into a graph.
constexpr uint32_t capturedNode = UINT32_MAX;

// One for each kernel's name, from the first launch on or the first graph that holds it.
struct KernelRecord {
    uint64_t launches; // Outside graphs.
    uint32_t name;
    uint32_t isInGraph;
    uint32_t lacksDebugInfo; // Its module was seen to be built without -G,
    uint32_t lacksLines;     // and without -lineinfo too.
    uint64_t image;
    uint32_t isInstalled; // Its module lies in a file that has come with a package.
};

// Return addresses, innermost first, up to the first null.
using StackRecord = std::array<void*, 32>;

// A frame of a Python stack, which stands for the whole stack from there outwards.
struct PythonCall {
    uint32_t caller;
    uint32_t file;
    uint32_t function;
    int32_t line;
};

// A record's stack has the number of a StackRecord in its low bits, and that of a PythonCall in the others.
constexpr int hostStackBits = 14;

// A test that pytest has begun. One without a name stands for the time between tests.
struct TestRecord {
    uint64_t launchesBefore;
    std::array<char, 504> name;
};

// A word of a kernel's arguments that points into an allocation.
struct PointerArgument {
    uint64_t address;
    uint32_t argument; // From 1.
    uint32_t isWhole;  // If not, it lies within a structure, and may be left over from an earlier call.
};

// Of a launch that Python has made under a debugger.
struct LaunchPointers {
    uint64_t launch; // Its number, or 0 while the record is being written.
    uint64_t count;  // Goes on past the capacity.
    std::array<PointerArgument, 63> pointers;
};

// Pages cost memory only once they are written.
struct Journal {
    uint64_t launchCount;
    uint64_t allocationCount;
    uint32_t sourceCount;
    uint32_t kernelCount;
    uint32_t refusedCompilations; // NVRTC has made them only without the option that the agent adds.
    std::array<KernelRecord, 1 << 16> kernels;
    std::array<uint32_t, 1 << 12> sources;              // Paths of what was compiled at run time.
    std::array<StackRecord, 1 << hostStackBits> stacks; // Number 0 is the empty one.
    std::array<AllocationRecord, 1 << 17> allocations;  // When it is full, the longest freed make room.
    std::array<LaunchRecord, 1 << 20> launches;         // A ring.
    Texts texts;
    CheckJournal checks;
    OperationJournal operations;
    std::array<PythonCall, 1 << (32 - hostStackBits)> pythonCalls; // Number 0 stands for none.
    uint64_t testCount;
    std::array<TestRecord, 1 << 15> tests; // A ring. A test that has launched nothing makes way for the next.
    std::array<LaunchPointers, 1 << 13> launchPointers; // A ring, by the launch's number.
};

enum class TraceKind : uint32_t { Kernel, Copy, Fill, Failure };

struct TraceRecord {
    uint64_t start; // In ns. The time of the call, until the GPU's own is known.
    uint64_t end;   // 0 until then.
    uint64_t value; // A launch's ordinal (0 in a graph), the bytes moved, or the error code.
    TraceKind kind;
    uint32_t name;
    uint32_t stream;
    uint32_t isFinished; // A later call has waited for it, and succeeded.
};

struct TraceJournal {
    uint64_t count; // Goes on past the capacity.
    uint32_t problem;
    std::array<TraceRecord, 1 << 21> records;
    Texts texts;
};

constexpr const char* traceFileVariable = "WARPLIGHT_TRACE_FILE";
constexpr const char* cuptiVariable = "WARPLIGHT_CUPTI";

} // namespace warplight::agent
