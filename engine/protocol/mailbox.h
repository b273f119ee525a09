#pragma once

#include "engine/protocol/journal.h"

#include <cstddef>
#include <string_view>

// What the engine, the agent in the target, and the trap in a kernel agree on. All three come from one build.
namespace warplight::agent {

// The environment of a program that has the agent.
constexpr const char* mailboxVariable = "WARPLIGHT_MAILBOX";     // The file that holds a Shared.
constexpr const char* standbyVariable = "WARPLIGHT_STANDBY";     // Instead of that: the agent makes its own.
constexpr const char* generatedVariable = "WARPLIGHT_GENERATED"; // Where to keep source that is compiled at run time.
constexpr const char* debugNvrtcVariable = "WARPLIGHT_DEBUG_NVRTC";
// A standby process may be of another build, so the number changes with any layout here.
constexpr const char* standbyName = "warplight-agent-1";
// A fixed number, so that a list of processes needs one look at each.
constexpr int standbyDescriptor = 1000;

// In Mailbox::folder.
constexpr const char* imageFile = "/image";         // From the agent: the module as the program loaded it.
constexpr const char* variablesFile = "/variables"; // From the engine: a letter for the space and a name on each line.
constexpr const char* addressesFile = "/addresses"; // From the agent: an address for each of those lines.
constexpr const char* copyFile = "/copy";           // From the engine: the module with traps.
constexpr const char* watchedFile = "/watched";     // From the engine: a kernel, an ordinal or 0, and Watch::always.
constexpr const char* recordingFile = "/recording"; // From the agent: a count for each thread, then the values.
// The engine keeps a breakpoint on this function. Calling it is how the agent asks.
constexpr const char* askSymbol = "warplight_agent_ask";
// A driver error under this function is the agent's, and not the program's.
constexpr const char* workSymbol = "warplight_agent_work";
constexpr const char* trapSymbol = "warplight_trap_record";
constexpr int maxTraps = 32;

enum class Question : uint32_t {
    NewModule,
    Resolved,
    Loaded,
    LoadFailed,
    LaunchFailed,
    Graph,
    UnknownKernel,
    ChosenLaunch,
    LaunchEnded
};
enum class Advice : uint32_t { UseOriginal, Resolve, Load, UseCopy, OnlyWatch, Rewind };

// What became of the last launch that had a breakpoint in it.
enum class Saving : uint32_t {
    None,
    Held,
    Released,
    OverBudget,
    HostMemory,
    OtherWork,
    Capture,
    TooFrequent,
    Failed,
    NeverEnded,
    Faulted
};

// The seconds that the host waits for a launch which does not stop.
constexpr uint32_t unaskedPatience = 3;

struct SavedRange {
    uint64_t address;
    uint64_t size;
    uint64_t copy;
};

struct ReplayBox {
    // From the engine.
    uint64_t budget;
    uint64_t recordingSize;
    uint32_t patience; // In seconds, while it wants the end.
    uint32_t wantsEnd; // The agent asks when the launch is over.
    uint32_t stops;    // That the user has seen.
    // From the agent.
    Saving saving;
    uint64_t launch;
    uint64_t savedLaunch; // The one that the ranges are from.
    uint64_t image;
    uint64_t bytes;
    uint64_t microseconds;
    uint32_t isDisturbed; // Another thread has launched, allocated or freed since.
    uint32_t isAtEnd;     // It waits to hear whether the launch is to run again.
    uint32_t isRecorded;
    uint32_t isOnHost;
    uint32_t rangeCount;
    std::array<SavedRange, 1 << 14> ranges;
};

// Mapped by both processes.
struct Mailbox {
    uint32_t plan;     // Changes with the set of conditions. 0 while there are none.
    uint32_t lastPlan; // Goes on counting from one attach to the next.
    int32_t pid;       // The agent is also in the target's children, where it must stay passive.
    int32_t engine;    // Its process.
    uint32_t countsLaunches;
    Question question;
    Advice advice;
    uint32_t architecture;  // 90 for sm_90.
    uint64_t trapRecord;    // Its address in the copy that has just been loaded.
    uint64_t chosenKernel;  // digestOf() its name.
    uint64_t chosenOrdinal; // The agent asks before that launch. 0 for none.
    uint32_t holdsHost;     // After that launch, until the engine has stopped in it.
    std::array<char, 4096> folder;
    std::array<char, 4096> driverLog; // After a launch that has failed.
    uint64_t image;                   // The serial of the module that is asked about.
    uint32_t isForReplay;
    ReplayBox replay;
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

// A recording holds a 32-bit count of arrivals for each thread, and then the values.
constexpr int64_t recordedValuesOffset(int64_t threads) {
    return (threads * 4 + 7) / 8 * 8;
}

// In GPU memory, one for each copy.
struct TrapRecord {
    static constexpr uint32_t filled = 2;
    static constexpr uint32_t signature = 0x77617270;

    uint32_t mark;  // Its signature, for as long as the copy is loaded.
    uint32_t armed; // A bit for each slot.
    uint32_t state; // 0 free, 1 being filled, 2 filled.
    uint32_t launch;
    uint32_t slot;
    uint32_t lanes;
    uint32_t block[3];
    uint32_t thread[3];
    uint64_t grid;
    uint64_t recording;
};

} // namespace warplight::agent
