#pragma once

#include "engine/agent/checks/race_free_launches.h"
#include "engine/agent/process/mailbox.h"

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <optional>

// The copies of kernels that the engine has made, as loaded modules. The caller holds mailboxMutex().
namespace warplight::agent {

// A module that the agent has loaded, to launch in place of one of the program's kernels.
struct LoadedKernel {
    // Those that a program can set, and that a launch depends on.
    static constexpr std::array attributes{CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                           CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
                                           CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED,
                                           CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH,
                                           CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT,
                                           CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH,
                                           CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE};

    CUmodule module = nullptr;
    CUfunction function = nullptr;
    std::array<int, attributes.size()> attributeValues{};

    // Returns whether the module has it.
    bool lookUp(const std::string& kernel);
    // Returns whether it now has all of them.
    bool takeAttributesOf(CUfunction original);
};

struct Copy : LoadedKernel {
    uint32_t number = 0;
    uint64_t context = 0;
    CUdeviceptr control = 0;
    uint64_t skippedLaunch = 0;    // As it was last written.
    std::optional<uint64_t> queue; // The stream of its last launch, or the thread whose own stream that is.
    bool mixesStreams = false;
    uint32_t probes = 0;
    std::array<Watch, maxWatches> watches{}; // As they were last written.

    // With checks. The memory is allocated at the first launch.
    CheckNeeds needs{};
    CUdeviceptr tallies = 0;
    Evidence* evidence = nullptr;
    CUdeviceptr boundsAddress = 0;
    CheckControl checkControl{};                 // As it was last written.
    std::vector<Bounds> bounds;                  // Likewise.
    std::map<uint32_t, FindingRecord*> findings; // By site.
    RaceFreeLaunches raceFree;
    std::atomic<std::chrono::nanoseconds> runningTime{}; // Of all its launches.

    std::unique_ptr<LoadedKernel> hiddenOriginal;

    bool isOnlyForShowing() const { return (probes & IsOnlyForShowing) != 0; }
};

int attributeOf(CUfunction function, CUfunction_attribute attribute);
// From the engine's file, into the current context. Null if the driver refuses.
std::shared_ptr<Copy> loadCopy(uint32_t number, uint64_t context, const std::string& kernel);
// Null if it is not loaded.
std::shared_ptr<Copy> loadedCopy(uint32_t number);
// Unloads those of the current context that nobody holds and nothing can be running, but for the few last used, which
// the engine may ask for again. Lists them in the mailbox.
void unloadUnusedCopies(uint64_t context);

// Gives the watches and logpoints in a copy what they need. engine/protocol/probes.h has their layouts.
// Once, after it has loaded. The caller holds mailboxMutex(). Returns false if it cannot have the log.
bool connectToLog(const Copy& copy);

// Around each launch. Both are queued in the stream.
void prepareProbes(Copy& copy, uint64_t number, uint64_t ordinal, CUstream stream);
void finishProbes(const Copy& copy, CUstream stream);

} // namespace warplight::agent
