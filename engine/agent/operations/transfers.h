#pragma once

#include "engine/agent/operations/operation.h"

// Reads the driver's descriptions of copies and fills, which calls and the nodes of graphs have in common.
namespace warplight::agent {

struct SideOfCopy {
    CUmemorytype type;
    const void* onHost;
    CUdeviceptr onGpu;
    Rows rows; // From that address.

    MemoryRange range() const {
        if (type == CU_MEMORYTYPE_ARRAY)
            return {};
        const uint64_t base = type == CU_MEMORYTYPE_HOST ? reinterpret_cast<uint64_t>(onHost) : onGpu;
        return MemoryRange::from(base, {base + rows.start, rows.width, std::max(rows.pitch, rows.width), rows.count});
    }
};

template <typename Description>
Transfer transferOf(const Description& copy) {
    Rows read{copy.srcY * copy.srcPitch + copy.srcXInBytes, copy.WidthInBytes, copy.srcPitch, copy.Height};
    Rows written{copy.dstY * copy.dstPitch + copy.dstXInBytes, copy.WidthInBytes, copy.dstPitch, copy.Height};
    if constexpr (!std::is_same_v<Description, CUDA_MEMCPY2D>) {
        // Slices with gaps between them are no longer rows at equal distances.
        const auto addSlices = [&copy](Rows& rows, uint64_t firstSlice, uint64_t rowsOfASlice) {
            rows.start += firstSlice * rowsOfASlice * rows.pitch;
            rows.count *= copy.Depth == 1 || rowsOfASlice == copy.Height ? copy.Depth : 0;
        };
        addSlices(read, copy.srcZ, copy.srcHeight);
        addSlices(written, copy.dstZ, copy.dstHeight);
    }
    return {.read = SideOfCopy{copy.srcMemoryType, copy.srcHost, copy.srcDevice, read}.range(),
            .written = SideOfCopy{copy.dstMemoryType, copy.dstHost, copy.dstDevice, written}.range()};
}

inline Transfer transferOf(const CUDA_MEMSET_NODE_PARAMS& fill) {
    const uint64_t width = fill.width * fill.elementSize;
    const Rows rows{fill.dst, width, std::max<uint64_t>(fill.pitch, width), fill.height};
    return {.kind = WriterKind::Fill, .written = MemoryRange::from(fill.dst, rows)};
}

} // namespace warplight::agent
