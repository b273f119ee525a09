#pragma once

#include "engine/api/gpu_state.h"

namespace warplight {

// Who waits at a barrier, and for whom, in a kernel that has been paused.
QList<Finding> findBarrierWaits(const GpuState& state);

} // namespace warplight
