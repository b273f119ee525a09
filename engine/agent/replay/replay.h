#pragma once

#include "engine/agent/copies/choice.h"
#include "engine/agent/driver/contexts.h"

// Keeps the host inside a launch that has a breakpoint, so that nothing depends on its results until the user lets go.
namespace warplight::agent {

struct Pass {
    bool isReplay = false;
    CUdeviceptr recording = 0; // Where the kernel writes the values for Grid Watch.
    bool isSkipped = false;    // It has come too soon after the last to be saved.
    bool isSaved = false;
    bool givesResult = false; // The program's own code runs after a copy that is only for showing.
};

struct Launched {
    CUresult status = CUDA_SUCCESS;
    bool isCopy = false;
    bool isOnlyForShowing = false;
};

using RunPass = std::function<Launched(const Pass&)>;

// Saves memory, launches, and returns only when the engine wants no further pass. The caller is a CallInFlight.
CUresult launchAndHold(const Launch& launch, const Choice& choice, const RunPass& runPass);

// A condition may be false for a million launches, and saving memory before each would slow the program down. So saving
// draws on a budget of time, which is full after each stop and grows back by 3% of the time that passes. The longer the
// program has run, the more it would cost to run it again for a launch that was not saved, so the larger the budget is.
bool hasSaveBudget();
void spendSaveBudget(Clock::duration cost);

} // namespace warplight::agent
