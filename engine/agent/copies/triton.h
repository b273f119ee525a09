#pragma once

#include "engine/agent/copies/copies.h"
#include "engine/agent/driver/modules.h"

// The agent's part in showing the values of Triton kernels, which engine/triton/triton_kernels.h tells.
namespace warplight::agent {

// Once for each module. It waits for Python's lock, so the caller must hold none of the agent's.
void describeIfTriton(const Kernel& kernel, CUfunction function);

// Gives the copy its `hiddenOriginal`: the kernel's own machine code without its name and lines, so that no breakpoint
// binds in it. Returns whether that is ready to be launched.
bool loadHiddenOriginal(const Kernel& kernel, Copy& copy);

} // namespace warplight::agent
