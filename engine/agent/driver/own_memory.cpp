#include "engine/agent/driver/contexts.h"

#include <map>

namespace warplight::agent {
namespace {

struct OwnMemory {
    std::mutex lock;
    std::map<uint64_t, uint64_t> startsByEnd;
};

constexpr auto ownAllocations = neverDestroyed<OwnMemory>;

} // namespace

CUdeviceptr allocateOwnMemory(uint64_t size) {
    CUdeviceptr address = 0;
    if (DRIVER(cuMemAlloc)(&address, size) != CUDA_SUCCESS)
        return 0;
    const std::lock_guard locked(ownAllocations().lock);
    ownAllocations().startsByEnd[address + size] = address;
    return address;
}

void freeOwnMemory(CUdeviceptr address) {
    {
        const std::lock_guard locked(ownAllocations().lock);
        std::erase_if(ownAllocations().startsByEnd, [address](const auto& entry) { return entry.second == address; });
    }
    DRIVER(cuMemFree)(address);
}

bool isOwnMemory(uint64_t address) {
    const std::lock_guard locked(ownAllocations().lock);
    const auto next = ownAllocations().startsByEnd.upper_bound(address);
    return next != ownAllocations().startsByEnd.end() && next->second <= address;
}

void forgetDeadOwnMemory() {
    const std::lock_guard locked(ownAllocations().lock);
    std::erase_if(ownAllocations().startsByEnd, [](const auto& entry) { return !driverHasMemoryAt(entry.second); });
}

} // namespace warplight::agent
