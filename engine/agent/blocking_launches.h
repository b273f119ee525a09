#pragma once

#include "engine/agent/checked_launch.h"
#include "engine/agent/contexts.h"

#include <cstring>

// With CUDA_LAUNCH_BLOCKING=1, the driver does not return from a launch until the kernel has ended, so nobody would
// answer the kernel's questions about addresses. The agent hides the variable while the driver starts, and then does
// the waiting itself.
namespace warplight::agent {

inline std::atomic<bool> blocksLaunches;

inline CUresult startDriver(const std::function<CUresult()>& start) {
    char* wish = getenv("CUDA_LAUNCH_BLOCKING");
    if (!wish || strcmp(wish, "1") != 0 || !hasChecks(MemoryCheck))
        return start();
    blocksLaunches = true;
    // In place, since setenv() is not safe beside other threads.
    *wish = '0';
    const CUresult status = start();
    *wish = '1';
    return status;
}

// After a launch that the driver has taken. Returns the status that the program is to get for it.
inline CUresult blockIfAskedTo(CUstream stream) {
    if (!blocksLaunches || goesIntoGraph(stream))
        return CUDA_SUCCESS;
    return afterWaiting(asAgent([stream] {
        const RelaxedCapture relaxed;
        return DRIVER(cuStreamSynchronize)(stream);
    }));
}

} // namespace warplight::agent
