#pragma once

#include "engine/protocol/mailbox.h"

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warplight::agent {

// The driver's handles are opaque and its results are small numbers, so no CUDA header is needed.
using Handle = void*;
using Status = int;
constexpr Status notReady = 600;

// The driver's own function of this name, or null.
void* driverFunction(const char* name);

template <typename... Arguments>
Status callDriver(const char* name, Arguments... arguments) {
    constexpr Status notFound = 500;
    const auto function = reinterpret_cast<Status (*)(Arguments...)>(driverFunction(name));
    return function ? function(arguments...) : notFound;
}

// Each hook gets the real function, and whether stream 0 means the calling thread's own.
struct Call {
    void* real;
    bool perThread;

    template <typename... Arguments>
    Status operator()(Arguments... arguments) const {
        constexpr Status notInitialized = 3;
        return real ? reinterpret_cast<Status (*)(Arguments...)>(real)(arguments...) : notInitialized;
    }
    Handle streamOf(Handle stream) const { return !stream && perThread ? reinterpret_cast<Handle>(2) : stream; }
};

// The start of the driver's CUlaunchConfig.
struct LaunchConfiguration {
    std::array<unsigned, 6> gridAndBlock;
    unsigned sharedBytes;
    Handle stream;
};

// A module or library as the program loaded it.
struct Image {
    Handle handle = nullptr;
    bool isLibrary = false;
    uint64_t serial = 0;
    std::string kept;       // A copy, where the program might free its own.
    std::string_view bytes; // Empty if it cannot hold debug PTX.
};

struct Kernel {
    std::shared_ptr<Image> image;
    std::string name;
};

struct Variable {
    char space = 0; // g, m or c, for global, managed and constant.
    std::string name;
    uint64_t original = 0;
    uint64_t copy = 0; // Only constants have one.
    size_t size = 0;
};

// Of a launch that has a breakpoint in it.
struct Watch {
    bool always = false; // The breakpoint has no condition that could keep it from stopping.
    uint64_t image = 0;
    std::vector<Variable> variables;
};

struct Pass {
    bool isReplay = false;
    uint64_t recording = 0; // Where the kernel writes the values for Grid Watch.
};

struct Launched {
    Status status = 0;
    bool isCopy = false;
};

// Null outside a debugged or standby process.
Shared* shared();
inline Mailbox* mailbox() {
    Shared* memory = shared();
    return memory ? &memory->mailbox : nullptr;
}
bool hasEngine();
// Calls the engine, which answers while the process is stopped.
Advice askInTurn(Question question);
std::string pathOf(const char* file);

void addImage(Handle handle, bool isLibrary, const void* data);
void addImageFile(Handle handle, bool isLibrary, const char* path);
void removeImage(Handle handle);
void addKernel(Handle kernel, Handle owner, const char* name);
// Another handle for the same image or kernel.
void addAlias(Handle alias, Handle known);
// The image is null for a kernel that the agent has not seen being looked up.
std::shared_ptr<Kernel> kernelOf(Handle kernel);

// Its number in the journal, or 0 once there is no more room.
uint32_t currentStack(Journal& journal);
// With its number.
std::pair<uint64_t, LaunchRecord*> recordLaunch(const std::string& name, const LaunchConfiguration& configuration);
void recordStack(LaunchRecord& record);
void recordAllocation(MemoryKind kind, uint64_t address, uint64_t size, uint64_t pitch = 0);
// Of every allocation that starts within the span.
void recordFree(uint64_t address, uint64_t span = 1);
void recordContextEnd();
void recordSource(const std::string& path);
std::vector<AllocationRecord> liveAllocations();

Status createProgram(Call call, Handle* program, const char* source, const char* name, int headerCount,
                     const char* const* headers, const char* const* headerNames);
Status compileProgram(Call call, Handle program, int count, const char* const* options);
Status compileIr(Call call, Handle program, int count, const char* const* options);

Status redirect(Handle kernel, const LaunchConfiguration& configuration, const std::function<Status(Handle)>& launch);
// Launches a copy of the kernel with the user's conditions in it, if there is one.
bool launchCopy(const Kernel& kernel, uint64_t ordinal, const LaunchConfiguration& configuration, const Pass& pass,
                const std::function<Status(Handle)>& launch);
std::optional<Watch> watchOf(const Kernel& kernel, uint64_t ordinal, Handle stream);
// Saves memory, launches, and returns only when the engine wants no further pass.
Status launchAndHold(const Watch& watch, uint64_t number, Handle stream,
                     const std::function<Launched(const Pass&)>& launch);
// Whoever holds it owns the saved memory.
std::mutex& replayTurn();
// Before the program allocates: saved memory must not be why it runs out.
void makeRoomFor(size_t size);
void dropSavedMemory();
void noteOtherWork();
void noteCapture(int change);
// Of any stream. Freeing memory or waiting for the context would spoil the capture.
bool isCapturing();
void noteGraphLaunch();

} // namespace warplight::agent

// Driver errors under this function are the agent's, and the engine passes over them.
extern "C" bool warplight_agent_work(const std::function<bool()>& work);
