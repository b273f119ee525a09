#pragma once

#include "engine/runs/run_file.h"

namespace warplight {

// Which operation of the second run stands for each of the first.
struct Alignment {
    static constexpr size_t none = SIZE_MAX;

    std::vector<size_t> counterparts; // For each of the first run's, up to where one of the runs ends.
    size_t secondEnd = 0;             // Likewise: so many of the second run's were looked at.
};

// Operations belong together if they are of the same kernel. Kernels that only one run has do if their buffers have the
// same sizes. Those of different streams may come in another order.
Alignment align(const RecordedRun& first, const RecordedRun& second);

} // namespace warplight
