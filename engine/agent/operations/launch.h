#pragma once

#include "engine/agent/driver/modules.h"

#include <array>

namespace warplight::agent {

struct LaunchShape {
    std::array<uint32_t, 6> gridAndBlock{};
    uint32_t sharedBytes = 0;

    // The driver has several structures with these fields.
    template <typename Configuration>
    static LaunchShape of(const Configuration& given) {
        return {{given.gridDimX, given.gridDimY, given.gridDimZ, given.blockDimX, given.blockDimY, given.blockDimZ},
                given.sharedMemBytes};
    }
    uint64_t blocks() const { return uint64_t(gridAndBlock[0]) * gridAndBlock[1] * gridAndBlock[2]; }
    uint64_t threadsInBlock() const { return uint64_t(gridAndBlock[3]) * gridAndBlock[4] * gridAndBlock[5]; }
    uint64_t warps() const {
        constexpr uint64_t lanes = 32;
        return blocks() * ((threadsInBlock() + lanes - 1) / lanes);
    }
};

// As the program has passed them to the driver.
struct KernelArguments {
    void** parameters = nullptr;
    void** extra = nullptr;
};

// One run of a kernel, whether the program has called for it or a graph has it as a node.
struct Launch {
    std::shared_ptr<Kernel> kernel;
    LaunchShape shape;
    KernelArguments arguments;
    CUstream stream = nullptr;
    CUfunction function = nullptr; // What the driver is given: the program's own handle, or a copy's.
    bool isDebugged = false;
    // From the journal.
    uint64_t number = 0;
    uint64_t ordinal = 0; // Among the launches of its kernel. 0 in a graph.
};

} // namespace warplight::agent
