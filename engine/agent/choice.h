#pragma once

#include "engine/agent/copies.h"
#include "engine/agent/registry.h"

#include <vector>

// Decides, with the engine, what runs when the program launches a kernel. engine/protocol/mailbox.h tells the protocol.
namespace warplight::agent {

// A variable of the kernel's module that a launch could write.
struct WritableVariable {
    CUdeviceptr address = 0;
    size_t size = 0;
};

struct LaunchShape {
    uint64_t blocks = 0;
    uint64_t threads = 0; // Of each.
    uint64_t sharedBytes = 0;

    // The driver has several structures with these fields.
    template <typename Configuration>
    static LaunchShape of(const Configuration& given) {
        return {uint64_t(given.gridDimX) * given.gridDimY * given.gridDimZ,
                uint64_t(given.blockDimX) * given.blockDimY * given.blockDimZ, given.sharedMemBytes};
    }
    uint64_t warps() const {
        constexpr uint64_t lanes = 32;
        return blocks * ((threads + lanes - 1) / lanes);
    }
};

struct LaunchRequest {
    const Kernel& kernel;
    CUstream stream = nullptr;
    uint64_t ordinal = 0; // 0 in a graph, whose launches are not counted.
    LaunchShape shape;
    uint64_t number = 0; // In the journal.
    bool isReplay = false;
};

struct Choice {
    std::shared_ptr<Copy> copy; // Null for the original. It stays loaded while this is held.
    SavePolicy saves = SavePolicy::Never;
    std::shared_ptr<const std::vector<WritableVariable>> variables;
    uint32_t parameterCount = 0;
};

// Whether the engine has any breakpoint.
bool hasPlan();
bool mayHaveCopy(const Kernel& kernel);
Choice choose(const LaunchRequest& request);
// For a launch that has been saved, so that the engine can answer them in advance.
void writeRerunQuestions(LaunchRequest request);
// Once under each plan for each kernel, which may be null for any.
void tellObstacle(Obstacle obstacle, const Kernel* kernel);
// Lets go of the copies of a module that the program unloads.
void forgetChoices(void* imageHandle);

} // namespace warplight::agent
