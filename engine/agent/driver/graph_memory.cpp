#include "engine/agent/driver/graph_memory.h"

#include "engine/agent/driver/lone_graph.h"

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
    const CUDA_MEMCPY3D copy{.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                             .srcDevice = from,
                             .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                             .dstDevice = to,
                             .WidthInBytes = size,
                             .Height = 1,
                             .Depth = 1};
    return LoneGraph(adderOf(copy)).launch(stream);
}

} // namespace warplight::agent
