#pragma once

#include "engine/agent/driver/driver.h"

#include <map>
#include <mutex>

// What a graph allocates and frees again stays mapped after its launch, until another graph needs the memory or the
// program trims it. Kernels can use it meanwhile, but the driver's other calls take it for freed.
namespace warplight::agent {

using SizesByStart = std::map<uint64_t, uint64_t>;

// Whoever may take such memory away holds it, and so does whoever relies on it.
std::mutex& graphMemoryMutex();

// While one lives, the agent counts this memory as allocated. Its owner holds that mutex.
class RetainedGraphMemory : NotCopyable {
public:
    explicit RetainedGraphMemory(SizesByStart allocations);
    ~RetainedGraphMemory();
};

SizesByStart retainedGraphMemory();
bool isRetainedGraphMemory(uint64_t address);
// Like cuMemcpyAsync, between any two places of the host and the GPU.
CUresult copyAnyMemory(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream);

} // namespace warplight::agent
