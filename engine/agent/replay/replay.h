#pragma once

#include "engine/agent/copies/choice.h"

// Keeps the host inside a launch that has a breakpoint, so that nothing depends on its results until the user lets go.
namespace warplight::agent {

struct Pass {
    bool isReplay = false;
    CUdeviceptr recording = 0; // Where the kernel writes the values for Grid Watch.
    bool isSkipped = false;    // It has come too soon after the last to be saved.
};

struct Launched {
    CUresult status = CUDA_SUCCESS;
    bool isCopy = false;
};

using RunPass = std::function<Launched(const Pass&)>;

// Saves memory, launches, and returns only when the engine wants no further pass. The caller is a CallInFlight.
CUresult launchAndHold(const Launch& launch, const Choice& choice, const RunPass& runPass);

} // namespace warplight::agent
