#pragma once

#include <cstdint>

// PyTorch runs a backward pass in a thread of its own, which has no Python stack. Each of its steps has the sequence
// number that the forward operation took, so the agent keeps the stacks of forward launches by that number.
namespace warplight::agent {

struct AutogradPlace {
    bool isBackward = false;
    uint32_t forwardStack = 0; // 0 if it is not known.
};

// For each launch, with its stack.
AutogradPlace placeInAutograd(uint32_t stack);
// Whether the program multiplies its loss so that gradients do not vanish, and drops the steps in which they overflow.
bool hasLossScaler();

} // namespace warplight::agent
