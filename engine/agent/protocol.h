#pragma once

#include <cstddef>
#include <cstdint>

// What the engine, the agent in the target, and the trap in a kernel agree on. All three come from one build.
namespace warplight::agent {

// Names the folder that holds the files below.
constexpr const char* folderVariable = "WARPLIGHT_AGENT_FOLDER";
constexpr const char* mailboxFile = "/mailbox";
constexpr const char* imageFile = "/image";         // From the agent: the module as the program loaded it.
constexpr const char* variablesFile = "/variables"; // From the engine: a letter for the space and a name on each line.
constexpr const char* addressesFile = "/addresses"; // From the agent: an address for each of those lines.
constexpr const char* copyFile = "/copy";           // From the engine: the module with traps.
// The engine keeps a breakpoint on this function. Calling it is how the agent asks.
constexpr const char* askSymbol = "warplight_agent_ask";
// A driver error under this function is the agent's, and not the program's.
constexpr const char* workSymbol = "warplight_agent_work";
constexpr const char* trapSymbol = "warplight_trap_record";
constexpr int maxTraps = 32;

enum class Question : uint32_t { NewModule, Resolved, Loaded, LoadFailed, LaunchFailed, Graph, UnknownKernel };
enum class Advice : uint32_t { UseOriginal, Resolve, Load, UseCopy };

// Mapped by both processes.
struct Mailbox {
    uint32_t plan; // Changes with the set of conditions. 0 while there are none.
    int32_t pid;   // The agent is also in the target's children, where it must stay passive.
    uint32_t countsLaunches;
    Question question;
    Advice advice;
    uint32_t architecture; // 90 for sm_90.
    uint64_t trapRecord;   // Its address in the copy that has just been loaded.
    uint64_t modules;
    uint64_t launches;
    uint64_t allocations;
};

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
};

} // namespace warplight::agent
