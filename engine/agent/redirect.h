#pragma once

#include "engine/agent/driver.h"

namespace warplight::agent {

using LaunchFunction = std::function<CUresult(CUfunction)>;

// The way of one launch through the agent. `launch` makes the program's own call, with the function that it is given.
CUresult redirect(CUfunction function, const CUlaunchConfig& configuration, const LaunchFunction& launch);

} // namespace warplight::agent
