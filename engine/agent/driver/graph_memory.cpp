#include "engine/agent/driver/graph_memory.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/transfer_kernel.h"

#include <utility>

namespace warplight::agent {
namespace {

struct GraphMemory {
    std::mutex inUse;
    std::mutex lock;
    std::atomic<bool> hasAny;
    SizesByStart retained;
};

constexpr auto graphMemory = neverDestroyed<GraphMemory>;

void retain(SizesByStart allocations) {
    const std::lock_guard locked(graphMemory().lock);
    graphMemory().hasAny = !allocations.empty();
    graphMemory().retained = std::move(allocations);
}

CUresult copyByKernel(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return KernelTransfer{.to = {to}, .from = {from}, .width = size, .bytes = size}.launch(stream);
}

} // namespace

std::mutex& graphMemoryMutex() {
    return graphMemory().inUse;
}

RetainedGraphMemory::RetainedGraphMemory(SizesByStart allocations) {
    retain(std::move(allocations));
}

RetainedGraphMemory::~RetainedGraphMemory() {
    retain({});
}

SizesByStart retainedGraphMemory() {
    const std::lock_guard locked(graphMemory().lock);
    return graphMemory().retained;
}

bool isRetainedGraphMemory(uint64_t address) {
    if (!graphMemory().hasAny)
        return false;
    const std::lock_guard locked(graphMemory().lock);
    const auto next = graphMemory().retained.upper_bound(address);
    return next != graphMemory().retained.begin() && address - std::prev(next)->first < std::prev(next)->second;
}

CUresult copyAnyMemory(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    if (!isRetainedGraphMemory(to) && !isRetainedGraphMemory(from))
        return DRIVER(cuMemcpyAsync)(to, from, size, stream);
    if (driverHasMemoryAt(to) && driverHasMemoryAt(from))
        return copyByKernel(to, from, size, stream);
    const CUdeviceptr staging = allocateOwnMemory(size);
    if (staging == 0)
        return CUDA_ERROR_OUT_OF_MEMORY;
    CUresult status = copyAnyMemory(staging, from, size, stream);
    if (status == CUDA_SUCCESS)
        status = copyAnyMemory(to, staging, size, stream);
    DRIVER(cuStreamSynchronize)(stream);
    freeOwnMemory(staging);
    return status;
}

} // namespace warplight::agent
