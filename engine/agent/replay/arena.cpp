#include "engine/agent/replay/arena.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/graph_memory.h"

#include <cstdlib>

namespace warplight::agent {

bool Arena::reserve(size_t size) {
    if (address_ && size_ >= size)
        return true;
    release();
    size_ = size;
    context_ = currentContextId();
    const bool fitsOnGpu = freeGpuMemory() >= size + headroom;
    address_ = fitsOnGpu ? allocateOwnMemory(size) : 0;
    isOnHost_ = address_ == 0;
    if (isOnHost_)
        address_ = reinterpret_cast<CUdeviceptr>(malloc(size));
    return address_ != 0;
}

void Arena::release() {
    if (isOnHost_)
        free(reinterpret_cast<void*>(address_));
    else if (address_)
        freeOwnMemory(address_);
    *this = {};
}

size_t freeGpuMemory() {
    size_t free = 0;
    size_t total = 0;
    DRIVER(cuMemGetInfo)(&free, &total);
    return free;
}

bool copyRanges(std::span<const SavedRange> ranges, Direction direction, CUstream stream) {
    for (const SavedRange& range : ranges) {
        const CUdeviceptr from = direction == Direction::Save ? range.address : range.copy;
        const CUdeviceptr to = direction == Direction::Save ? range.copy : range.address;
        if (copyAnyMemory(to, from, range.size, stream) != CUDA_SUCCESS)
            return false;
    }
    return DRIVER(cuStreamSynchronize)(stream) == CUDA_SUCCESS;
}

} // namespace warplight::agent
