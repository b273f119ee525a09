#pragma once

#include "engine/checks/block_shadow.cuh"

// The bounds of tensor copies. The hardware keeps such a copy within the tensor that its map describes, so it overruns
// only if the map describes more than the buffer holds, or the box is larger than the shared memory that takes it.

// As sm_90 lays it out. NVIDIA does not publish that, and it was read off the results of cuTensorMapEncodeTiled.
struct TensorMap {
    uint64_t address;
    uint32_t format;
    std::array<uint32_t, 4> strides; // Of all dimensions but the first, in units of 16 bytes.
    uint32_t upperStrides;           // Four more bits for each.
    std::array<uint32_t, 5> lastIndices;
    std::array<uint8_t, 3> steps; // Three bits for each dimension, which are 0 if the copy skips no elements.
    std::array<uint8_t, 5> lastInBox;

    __device__ uint32_t rank() const { return Field<4, 3>::of(format) + 1; }
    __device__ uint32_t elementSize() const {
        // A hexadecimal digit for each type's number. The packed types that follow have none.
        constexpr uint64_t sizes = 0x284'4288'4421;
        return sizes >> 4 * Field<7, 4>::of(format) & 0xf;
    }
    __device__ uint64_t strideOf(uint32_t dimension) const {
        if (dimension == 0)
            return elementSize();
        const uint64_t upper = upperStrides >> 4 * (dimension - 1) & 0xf;
        return (upper << 32 | strides[dimension - 1]) * 16;
    }
    __device__ bool isPlain() const {
        const bool isInterleaved = Field<11, 2>::of(format) != 0;
        const bool skipsElements = steps[0] != 0 || (steps[1] & 0x7f) != 0;
        return !isInterleaved && !skipsElements && elementSize() != 0 && rank() <= lastIndices.size();
    }
};

// 0 if it is not known.
ROUTINE uint32_t warplight_size_of_box(uint64_t mapAddress, uint64_t shadowAddress) {
    const auto& map = *reinterpret_cast<const TensorMap*>(mapAddress);
    if (!map.isPlain() && shadowAddress)
        loseTrack(BlockShadow(shadowAddress));
    if (!map.isPlain())
        return 0;
    uint32_t size = map.elementSize();
#pragma unroll 1
    for (uint32_t dimension = 0; dimension < map.rank(); ++dimension)
        size *= map.lastInBox[dimension] + 1;
    return size;
}

// The part of a box that lies within its tensor.
struct Box {
    uint64_t first = 0; // The address of its first element, or 0 if it has none.
    std::array<uint32_t, 5> lastIndices;

    __device__ Box(const TensorMap& map, const std::array<int64_t, 5>& corner) {
        uint64_t address = map.address;
#pragma unroll
        for (uint32_t dimension = 0; dimension < corner.size(); ++dimension) {
            lastIndices[dimension] = 0;
            if (dimension >= map.rank())
                continue;
            const int64_t low = max(corner[dimension], int64_t(0));
            const int64_t high = min(corner[dimension] + map.lastInBox[dimension], int64_t(map.lastIndices[dimension]));
            if (low > high)
                return;
            address += low * map.strideOf(dimension);
            lastIndices[dimension] = uint32_t(high - low);
        }
        first = address;
    }

    __device__ uint32_t rowCount() const {
        return (lastIndices[1] + 1) * (lastIndices[2] + 1) * (lastIndices[3] + 1) * (lastIndices[4] + 1);
    }

    __device__ uint64_t startOfRow(const TensorMap& map, uint32_t row) const {
        uint64_t address = first;
#pragma unroll
        for (uint32_t dimension = 1; dimension < lastIndices.size(); ++dimension) {
            address += row % (lastIndices[dimension] + 1) * map.strideOf(dimension);
            row /= lastIndices[dimension] + 1;
        }
        return address;
    }
};

// Looks at the first and the last element.
ROUTINE uint32_t warplight_check_box(uint32_t site, uint64_t mapAddress, int32_t x, int32_t y, int32_t z, int32_t u,
                                     int32_t v) {
    const auto& map = *reinterpret_cast<const TensorMap*>(mapAddress);
    if (!map.isPlain()) {
        addressQuestion().wasUnjudged = 1;
        return Passes;
    }
    const Box box(map, {x, y, z, u, v});
    if (box.first == 0)
        return Passes;
    const uint64_t last = box.startOfRow(map, box.rowCount() - 1) + box.lastIndices[0] * map.elementSize();
    const uint32_t verdict = warplight_judge_global(site, box.first, map.elementSize(), 1);
    return verdict != Passes ? verdict : warplight_judge_global(site, last, map.elementSize(), 1);
}

// 0 if it has none, or that is not known.
ROUTINE uint64_t warplight_start_of_box(uint64_t mapAddress, int32_t x, int32_t y, int32_t z, int32_t u, int32_t v) {
    const auto& map = *reinterpret_cast<const TensorMap*>(mapAddress);
    return map.isPlain() ? Box(map, {x, y, z, u, v}).first : 0;
}

ROUTINE uint32_t warplight_note_written_box(uint64_t mapAddress, int32_t x, int32_t y, int32_t z, int32_t u,
                                            int32_t v) {
    const auto& map = *reinterpret_cast<const TensorMap*>(mapAddress);
    if (!map.isPlain()) {
        launchNotes().hasUnseenWrite = 1;
        return Passes;
    }
    const Box box(map, {x, y, z, u, v});
#pragma unroll 1
    for (uint32_t row = 0; box.first != 0 && row < box.rowCount(); ++row)
        warplight_note_written_range(box.startOfRow(map, row), (box.lastIndices[0] + 1) * map.elementSize());
    return Passes;
}
