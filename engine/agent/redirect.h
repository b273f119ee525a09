#pragma once

#include "engine/agent/reached_memory.h"

namespace warplight::agent {

using LaunchFunction = std::function<CUresult(CUfunction)>;

// The way of one launch through the agent. `launch` makes the program's own call, with the function that it is given.
CUresult redirect(CUfunction function, const CUlaunchConfig& configuration, const KernelArguments& arguments,
                  const LaunchFunction& launch);
// Its part from the choice of a copy on, for a launch that is in the journal already.
CUresult launchUnderPlan(LaunchRequest request, const KernelArguments& arguments, CUfunction original,
                         const LaunchFunction& launch);

} // namespace warplight::agent
