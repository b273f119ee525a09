#pragma once

#include "engine/protocol/causes.h"
#include "engine/protocol/comparison.h"
#include "engine/protocol/fingerprints.h"
#include "engine/protocol/journal.h"
#include "engine/protocol/late_debugger.h"
#include "engine/protocol/probes.h"
#include "engine/protocol/saving.h"

#include <cstddef>
#include <string_view>

// What the engine and the agent in the target agree on. Both come from one build.
//
// They share a Mailbox. The agent asks by filling it in and calling a function on which the engine keeps a breakpoint.
// The whole process then stands still, so the engine reads and answers at leisure, and resumes it. With no engine the
// function just returns, and the advice stays UseOriginal. Where checks run without a debugger, the agent sets
// `isAsking` instead, and waits until the engine has cleared it.
//
// The engine changes `plan` whenever the breakpoints change. Under each plan the agent asks at most this:
//   NewImage    at the first launch from a debug module: which of its kernels matter, and what are its variables?
//   NewKernel   at the first launch of a kernel that matters, with the variables' addresses: is there a copy for it,
//               and is memory to be saved? The answer may name a copy that is already loaded, or one in a file.
//   Loaded      after loading that file, so that the engine can arm it before it runs.
// Each question costs a halt, which takes cuda-gdb 40 ms. So with LaunchEnded the agent also fills in the NewImage and
// NewKernel that a rerun would ask, and the engine answers those along with its Rewind.
// A kernel that the engine has compiled anew is asked about in the same way, even if its module is a release build.
//
// Without a debugger, the first copy of a large kernel is *provisional*: it has the same checks, but is made to compile
// quickly and runs slowly. Once it has run for a while, the agent asks NewKernel again now and then. The engine has the
// final copy compiled on another core, and names the provisional one until that is ready.
//
// docs/architecture.md draws the sequence, with a replay.
namespace warplight::agent {

// The environment of a program that has the agent.
constexpr const char* mailboxVariable = "WARPLIGHT_MAILBOX"; // The file that holds a Shared.
constexpr const char* standbyVariable = "WARPLIGHT_STANDBY"; // Instead of that: the agent makes its own.
constexpr const char* waitOnFaultVariable = "CUDA_DEVICE_WAITS_ON_EXCEPTION"; // The driver's.
constexpr const char* generatedVariable = "WARPLIGHT_GENERATED"; // Where to keep source that is compiled at run time.
constexpr const char* nvrtcOptionVariable = "WARPLIGHT_NVRTC_OPTION";     // -G or -lineinfo, for each compilation.
constexpr const char* lineBufferingVariable = "WARPLIGHT_LINE_BUFFERING"; // Standard output, as on a terminal.
// Without it, a program that is built with AddressSanitizer refuses to start beside a preloaded library.
constexpr const char* sanitizerOption = "verify_asan_link_order=0";
// A standby process may be of another build, so the number changes with any layout here.
constexpr const char* standbyName = "warplight-agent-14";
// A fixed number, so that a list of processes needs one look at each.
constexpr int standbyDescriptor = 1000;

// In Mailbox::folder.
constexpr const char* imageFile = "/image";            // From the agent: the module as the program loaded it.
constexpr const char* savedImageFile = "/saved-image"; // Likewise, for a launch that is being saved.
constexpr const char* resultFile = "/result";          // Likewise: what an operation has left in one buffer.
constexpr const char* copyFile = "/copy";              // From the engine: the copy to load.
constexpr const char* recordingFile = "/recording";    // From the agent: what a copy has recorded.
constexpr const char* compareFile = "/compare";        // From the engine: the kernel that compares two results.
constexpr const char* buffersFile = "/buffers";        // From the engine: the kernels of inspection.h.
constexpr const char* tritonFile = "/triton-"; // From Python: a kernel's description. Its image's serial follows.
// The engine keeps a breakpoint on this function. Calling it is how the agent asks.
constexpr const char* askSymbol = "warplight_agent_ask";
// A driver error under this function is the agent's, and not the program's.
constexpr const char* workSymbol = "warplight_agent_work";
// The names of the agent's own kernels begin so. They are of no interest to the user.
constexpr const char* ownKernelPrefix = "warplight_";
constexpr const char* digestSymbol = "warplight_digest";

// The CUDA version of the oldest driver that has each call which the agent makes.
constexpr uint32_t oldestDriverForCopies = 12000;
constexpr uint32_t oldestDriverForReplay = 12050;

enum class Question : uint32_t {
    NewImage,
    NewKernel,
    Loaded,
    Obstacle,
    ChosenLaunch,
    LaunchEnded,
    RestoreFailed,
    NewFindings,
    NotRepeatable,
    ShownResultStays, // After a copy that is only for showing, the launch could not be run again.
    WriterQueryEnded,
    FirstLaunch,
    LastChanceForSymbols, // The program is about to end, or is out of memory.
    CallFailed,           // As late_debugger.h tells.
    // fingerprints.h tells of these two.
    Fingerprints,
    ResultFetched,
    // saving.h tells of these four, and causes.h of the last.
    KernelWanted,
    SaveBegins,
    SavedBytes,
    SaveEnded,
    CauseOrder
};
enum class Advice : uint32_t { UseOriginal, LoadCopy, UseCopy, Rewind, KeepResult, CompareResults, SaveLaunch };

// Why the original runs although the engine may want a copy.
enum class Obstacle : uint32_t {
    LoadFailed,
    LaunchFailed,
    Graph,
    UnknownKernel,
    OldDriver,
    NoLog,
    Occupancy,
    OldCall,
    NotSaved
};

// Which launches of a kernel the agent saves memory for.
enum class SavePolicy : uint32_t {
    Never,
    WhileCheap, // Its breakpoints have conditions, which may be false for a million launches.
    Always
};

// Where the agent stands with a launch whose memory it has saved. Only the thread that has made the launch changes it.
//
//   Idle ──► FirstPass ──► AtEnd ──► Restoring ──► Rerun ──► AtEnd ...
//
// A pass goes straight to Restoring if the engine does not want its end. That leads back to Idle after the last pass.
enum class HoldState : uint32_t {
    Idle,
    FirstPass,
    AtEnd,     // The agent waits to hear whether the launch is to run again.
    Restoring, // It puts back the saved memory, or else the first pass's result.
    Rerun,
    Spoiled // That has failed.
};

// Why the last launch that had a breakpoint in it cannot be replayed.
enum class Refusal : uint32_t {
    None,
    WrongState,
    OverBudget,
    TooManyAllocations,
    HostMemory,
    OtherWork,
    OtherGpu,
    OtherThread,
    Capture,
    TooFrequent,
    NoRoom,
    CopyFailed,
    NeverStopped,
    NeverEnded,
    Faulted,
    Exported,
    Imported,
    Graphics,
    OldDriver,
    RestoreFailed,
    WroteOutside,
    NoDigest,
    WholeGraph,
    SharedByDescriptor,
    SharedChanged,
    BusyPeer,
    Rdma,
    PageableMemory
};

// The seconds that the host waits for a launch which does not stop.
constexpr uint32_t defaultHoldSeconds = 3;

struct WatchedKernel {
    uint64_t digest;  // Of its name.
    uint64_t ordinal; // A launch that some breakpoint waits for, and that therefore gets a copy of its own; or 0.
};

struct VariableRecord {
    uint32_t name; // Its offset among ImageBox::names.
    uint32_t isManaged;
    uint32_t isWritable;
};

struct ImageQuestion {
    uint64_t serial;
    uint64_t kernel;  // The digest of the one that is being launched.
    int architecture; // 90 for sm_90.
    bool forcesJit;   // The driver has been told to ignore machine code.
    bool isDebugBuild;
    bool hasBytes;
    bool hasLines;
};

struct ImageBox {
    // From the agent. The file is written only for the first question about an image.
    ImageQuestion question;
    int32_t writeError; // The errno, if the file could not be written.
    // From the engine.
    SharedList<WatchedKernel, 1 << 14> kernels;
    SharedList<VariableRecord, 1 << 14> variables;
    SharedList<char, 1 << 22> names;
};

enum class CopyPurpose : uint32_t {
    Run,
    Replay,
    DryRun,     // As dry_run.h tells.
    StopAtRace, // A run, which stops at one access too.
    Guarded,    // A run that does not fault, as flow.h tells.
    Causes,     // A replay with a trace and a watch, likewise.
    FullRun,    // A run whose copy assumes nothing of it, as RaceNeeds tells.
};

// A launch, as far as it decides which code is to run.
struct LaunchFacts {
    uint64_t image;
    uint64_t context;
    uint64_t digest;
    int ordinal;    // As in WatchedKernel.
    uint64_t warps; // Of this launch, and of those that have run the original under this plan.
    int device;
    int ptxArchitecture; // What the driver says that its code was compiled for: 90 for compute_90.
    CopyPurpose purpose;
    int mostThreads;          // That a block of the original can have.
    int registers;            // That a thread of the original has.
    uint32_t provisionalCopy; // The number of one that has run for long enough to be worth replacing, or 0.

    bool isForReplay() const { return purpose == CopyPurpose::Replay; }
};

struct KernelAnswer {
    Advice advice;
    uint32_t copy; // Its number.
    SavePolicy saves;
    uint32_t parameterCount;
    uint32_t probes; // ProbeBits
    uint32_t isProvisional;
    CheckNeeds needs;
    uint64_t warpAllowance; // With UseOriginal: ask again after so many warps. 0 for never.
};

struct KernelBox {
    // From the agent.
    LaunchFacts launch;
    SharedList<uint64_t, 1 << 14> addresses;      // For each of the image's variables, or 0.
    SharedList<uint64_t, 1 << 14> sizes;          // Likewise.
    SharedList<uint64_t, 1 << 12> parameterSizes; // Only of a kernel that has been compiled anew.
    SharedList<uint32_t, 64> unloaded;            // With Loaded: the copies that have made way for it.
    uint64_t control;                             // With Loaded: the address of the copy's control block.
    Obstacle obstacle;                            // With that question. The digest may then be 0, for any kernel.
    // From the engine.
    KernelAnswer answer;
};

struct SavedRange {
    uint64_t address;
    uint64_t size;
    uint64_t copy;
};

// Where a replay has ended with other bytes than the first pass, in one saved range.
struct Difference {
    uint64_t first;
    uint64_t bytes;
};

struct ReplayBox {
    // From the engine.
    uint64_t budget;
    uint64_t recordingSize;
    uint64_t wantedKernel;  // digestOf() its name.
    uint64_t wantedOrdinal; // That launch is saved whatever it costs. 0 for none.
    uint32_t budgetGrows;   // To what the GPU has room for.
    uint32_t holdSeconds;   // How long the host may wait while the engine wants the end, and in a rerun.
    uint32_t wantsEnd;      // The agent asks when the launch is over.
    uint32_t stops;         // That the user has seen.
    uint64_t editedLaunch;  // The user may have changed a value in it.
    uint64_t vetoedLaunch;  // Other host threads may have written the memory that `changedHostMemory` names.
    uint32_t runsOtherCode; // This pass need not agree with the first.
    uint32_t answeredPlan;  // Under which the rerun's questions have been answered in advance, or 0.
    // From the agent.
    HoldState state;
    Refusal refusal;
    uint64_t launch;
    uint64_t savedLaunch; // The one that the ranges are from.
    uint64_t image;
    uint64_t bytes;
    uint64_t allowedBytes; // The budget, as it has grown.
    uint64_t microseconds;
    Refusal graphRefusal;       // Why the last graph that had a breakpoint in it was not saved.
    uint64_t changedAllocation; // With HostMemory, WroteOutside and SharedChanged.
    uint64_t changedHostMemory; // Pinned or managed, which only a program without other threads can have put back.
    Difference difference;      // With Question::NotRepeatable.
    uint32_t isDisturbed;       // Another thread has gone on with a call since.
    uint32_t isRecorded;
    uint32_t isOnHost;
    uint64_t operationsBefore; // ProbeBox::operations, when the launch began.
    uint64_t nodesBefore;      // So many of its graph had run by then.
    uint32_t mixesStreams;     // A copy has run in several, so ControlBlock::skippedLaunch may be another stream's.
    SharedList<SavedRange, 1 << 14> ranges;
    SharedList<uint64_t, 1 << 8> arguments; // For each parameter, its value if it has a pointer's size, or 0.

    bool isEdited() const { return editedLaunch == launch; }
    bool isVetoed() const { return launch != 0 && vetoedLaunch == launch; }
    // Whether the host waits in a launch against whose replay nothing has been found.
    bool isHeld() const { return state != HoldState::Idle && refusal == Refusal::None && !isVetoed(); }
};

struct RebuildBox {
    // From the engine.
    uint32_t asksAtLaunch;                     // The next one, with ImageBox::architecture filled in.
    SharedList<uint64_t, 1 << 14> kernels;     // The sorted digests of those that have been compiled anew.
    std::array<NumberFormat, 1 << 14> formats; // For each saved range.
    // From the agent.
    uint32_t hasSucceeded;
    SharedList<RangeComparison, 32> comparisons;
};

enum class WriterKind : uint32_t { Launch, Copy, Fill };

// A call after which the writer query's value was another, or that has certainly written it.
struct WriterRecord {
    WriterKind kind;
    uint32_t stack;
    uint64_t firstLaunch; // A graph has several.
    uint64_t lastLaunch;  // For a copy or fill, the one before it.
    uint64_t value;
};

// The allocation that a watch lies in.
struct WatchAnchor {
    uint64_t serial;
    uint64_t size;
    uint64_t offset;
};

struct ProbeBox {
    // From the engine. The agent sets a watch's address when its anchor is allocated, and clears it at the free.
    std::array<Watch, maxWatches> watches;
    std::array<WatchAnchor, maxWatches> anchors;
    uint64_t writerQueryEnd;   // engine/agent/copies/watches.cpp tells of this. 0 without a writer query.
    uint64_t writerQueryNodes; // If not 0, it ends after so many nodes of that graph.
    // From the agent.
    int32_t logDescriptor; // Of the GpuLog, once a copy has needed it.
    uint64_t operations;
    uint64_t writerCount;
    std::array<WriterRecord, 1 << 10> writers; // A ring.
};

// Mapped by both processes.
struct Mailbox {
    uint32_t plan;         // 0 while there are no breakpoints.
    uint32_t lastPlan;     // Goes on counting from one attach to the next.
    uint32_t lastCopy;     // Likewise.
    uint32_t introduction; // Counts the engines that have come. A new one knows no image.
    int32_t pid;           // Children inherit the agent and this file's name, and must leave it alone.
    int32_t engine;        // Its process.
    uint32_t isAttaching;  // Launches wait, since one that began now would miss the breakpoints' fast path.
    uint32_t checks;       // CheckBits, for the whole run.
    uint32_t isPolled;     // There is no debugger.
    uint32_t isAsking;
    uint32_t hasHostBreakpoints; // So a forked child needs a debugger too.
    uint32_t describesTritonKernels;
    uint64_t stackLimit; // For each GPU thread, as it was before the last launch. 0 if it is not known.
    Question question;
    Advice advice;
    uint64_t chosenKernel;  // digestOf() its name.
    uint64_t chosenOrdinal; // The agent asks before that launch. 0 for none.
    uint32_t graphChanges;  // Counts the changes that the program has made to executable graphs.
    uint32_t holdsHost;     // After that launch, until the engine has stopped in it.
    std::array<char, 4096> folder;
    std::array<char, 4096> driverLog; // After a launch that has failed.
    LateDebuggerBox late;
    ImageBox image;
    KernelBox kernel;
    ReplayBox replay;
    ProbeBox probes;
    RebuildBox rebuild;
    SaveBox save;
    CauseBox causes;
    RunBox run;
    SuspectLaunches guarded; // From the engine: these get a guarded copy.
    // From the agent: bytes that are too many for any other field.
    alignas(FlowRow) std::array<char, 64 << 20> window;
};

struct Shared {
    Mailbox mailbox;
    Journal journal;
};

// FNV-1a, which both sides compute alike whatever their C++ library.
constexpr uint64_t digestOf(std::string_view name) {
    uint64_t digest = 0xcbf29ce484222325;
    for (const char letter : name)
        digest = (digest ^ uint8_t(letter)) * 0x100000001b3;
    return digest;
}

} // namespace warplight::agent
