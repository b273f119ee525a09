#pragma once

#include "engine/agent/choice.h"

// Keeps the host inside a launch that has a breakpoint, so that nothing depends on its results until the user lets go.
namespace warplight::agent {

struct HeldLaunch {
    uint64_t number = 0;
    uint64_t image = 0;
    CUstream stream = nullptr;
    SavePolicy saves = SavePolicy::Never;
    std::shared_ptr<const std::vector<WritableVariable>> variables;
    std::function<std::vector<uint64_t>()> findPointers;
    std::function<void()> writeRerunQuestions;
    bool isWanted = false; // The program has been run again for its sake.
};

struct Pass {
    bool isReplay = false;
    CUdeviceptr recording = 0; // Where the kernel writes the values for Grid Watch.
    bool isSkipped = false;    // It has come too soon after the last to be saved.
};

struct Launched {
    CUresult status = CUDA_SUCCESS;
    bool isCopy = false;
};

// Saves memory, launches, and returns only when the engine wants no further pass. The caller is a CallInFlight.
CUresult launchAndHold(const HeldLaunch& held, const std::function<Launched(const Pass&)>& launch);

} // namespace warplight::agent
