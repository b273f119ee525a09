#pragma once

#include "engine/agent/driver/driver.h"

#include <optional>

// Copies and fills by a kernel, for the memory that the driver's own refuse. graph_memory.h tells which that is.
namespace warplight::agent {

struct KernelTransfer {
    struct Side {
        uint64_t address = 0;
        uint64_t pitch = 0;
        uint64_t slicePitch = 0;
    };

    Side to;
    Side from; // Without an address, it fills.
    uint64_t width = 0;
    uint64_t height = 1;
    uint64_t bytes = 0;
    uint64_t pattern = 0; // Four bytes, which repeat along each row.

    // Nothing if one side is an array, or memory that the GPU cannot reach.
    static std::optional<KernelTransfer> of(const CUDA_MEMCPY3D& copy);
    static KernelTransfer of(const CUDA_MEMSET_NODE_PARAMS& fill);

    // The caller works as the agent.
    CUresult addTo(CUgraph graph, CUgraphNode* node) const;
    CUresult launch(CUstream stream) const;
};

} // namespace warplight::agent
