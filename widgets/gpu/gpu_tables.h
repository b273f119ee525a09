#pragma once

#include "engine/api/gpu_state.h"
#include "widgets/common/table_model.h"

namespace warplight {

enum class GpuTable { Devices, Kernels, Blocks, Warps, Lanes };

// Fills the model, and returns the thread that each row leads to. Lanes are those of the focused warp.
QList<GpuThread> fillGpuTable(TableModel& model, GpuTable table, const GpuState& state,
                              const std::optional<GpuThread>& focus);

} // namespace warplight
