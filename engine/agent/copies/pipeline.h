#pragma once

#include "engine/agent/operations/launch.h"

namespace warplight::agent {

// Has the driver launch with this function.
using StartKernel = std::function<CUresult(CUfunction)>;

// The way of every launch that may get a copy: the engine chooses the code, memory is saved if it asks for that, and
// each pass runs with its probes and checks.
CUresult runLaunch(const Launch& launch, const StartKernel& start);

} // namespace warplight::agent
