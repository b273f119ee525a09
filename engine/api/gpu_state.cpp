#include "engine/api/gpu_state.h"

#include <algorithm>
#include <bit>

namespace warplight {

quint32 Warp::liveLanes() const {
    quint32 lanes = 0;
    for (const Branch& branch : branches)
        lanes |= branch.lanes;
    return lanes;
}

const Kernel* GpuState::kernel(int id) const {
    const auto found = std::ranges::find(kernels, id, &Kernel::id);
    return found == kernels.end() ? nullptr : &*found;
}

QList<Warp> GpuState::warpsOf(int kernelId, Dim3 block) const {
    const auto key = [](const Warp& warp) { return std::tuple(warp.kernel, warp.block.z, warp.block.y, warp.block.x); };
    const auto wanted = std::tuple(kernelId, block.z, block.y, block.x);
    return {std::ranges::lower_bound(warps, wanted, {}, key), std::ranges::upper_bound(warps, wanted, {}, key)};
}

std::optional<Warp> GpuState::warpOf(const GpuThread& thread) const {
    for (const Warp& warp : warpsOf(thread.kernel, thread.block))
        if (quint64(warp.index) == thread.thread.flatIn(kernel(thread.kernel)->block) / warpSize)
            return warp;
    return std::nullopt;
}

GpuThread GpuState::threadOf(const Warp& warp, quint32 lanes) const {
    const int flat = warp.index * warpSize + std::countr_zero(lanes);
    return {warp.kernel, warp.block, Dim3::fromFlat(flat, kernel(warp.kernel)->block)};
}

qsizetype GpuState::residentBlocks(int kernelId) const {
    qsizetype count = 0;
    const Warp* previous = nullptr;
    for (const Warp& warp : warps) {
        if (warp.kernel != kernelId)
            continue;
        count += !previous || previous->block != warp.block;
        previous = &warp;
    }
    return count;
}

} // namespace warplight
