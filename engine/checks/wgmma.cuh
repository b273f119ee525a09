#pragma once

#include "engine/checks/shared_races.cuh"

// The matrices that wgmma reads from shared memory. Each has 32 bytes for each of its rows, in pieces of 16 bytes that
// lie as the PTX manual's "Shared Memory Matrix Layout" tells. The threads of the warpgroup share the pieces out, so
// that each warp looks at those of its own rows.

namespace descriptor {
using Start = Field<0, 14>;
using LeadingOffset = Field<16, 14>;
using StrideOffset = Field<32, 14>;
using BaseOffset = Field<49, 3>;
using Swizzle = Field<62, 2>;
constexpr uint32_t pieceSize = 16;
constexpr uint32_t piecesInRow = 2;

// In units of a piece, as the descriptor's fields are.
HELPER uint32_t placeOf(uint64_t matrix, uint32_t piece, bool isTransposed) {
    constexpr uint32_t coreRows = 8;
    constexpr uint32_t depth = 16;
    // Of a row of the swizzle's pattern: 1 without a swizzle, and else 8, 4 or 2.
    const uint32_t width = Swizzle::of(matrix) == 0 ? 1 : pieceSize >> Swizzle::of(matrix);
    const uint32_t leading = LeadingOffset::of(matrix);
    const uint32_t stride = StrideOffset::of(matrix);
    const uint32_t row = isTransposed ? piece % depth : piece / piecesInRow;
    const uint32_t column = isTransposed ? piece / depth : piece % piecesInRow;
    const bool swapsOffsets = isTransposed && width == 1;
    const uint32_t place = Start::of(matrix) + row % coreRows * width + column % width +
                           row / coreRows * (swapsOffsets ? leading : stride) +
                           column / width * (swapsOffsets ? stride : leading);
    return (place ^ ((place / coreRows - BaseOffset::of(matrix)) & (width - 1))) & Start::greatest;
}

template <typename Step>
HELPER uint32_t combineOverPieces(uint64_t matrix, uint32_t rows, bool isTransposed, Step step) {
    uint32_t bits = 0;
#pragma unroll 1
    for (uint32_t piece = threadInBlock() % threadsInWarpgroup; piece < rows * piecesInRow; piece += threadsInWarpgroup)
        bits |= step(placeOf(matrix, piece, isTransposed) * pieceSize);
    return bits;
}
} // namespace descriptor

ROUTINE uint32_t warplight_check_matrix(uint32_t site, uint64_t matrix, uint32_t rows, uint32_t isTransposed) {
    using namespace descriptor;
    return combineOverPieces(matrix, rows, isTransposed, [&](uint32_t offset) {
        return warplight_check_shared(site, offset, pieceSize, pieceSize);
    });
}

// The first word of each piece stands for all of it.
ROUTINE uint32_t warplight_read_matrix(uint32_t site, uint64_t matrix, uint32_t rows, uint32_t isTransposed,
                                       uint64_t shadowAddress) {
    return descriptor::combineOverPieces(matrix, rows, isTransposed, [&](uint32_t offset) {
        const uint32_t address = ownRank() << sharedOffsetBits | offset;
        return warplight_read_shared(site, 0, shadowAddress, address, wordSize, Completion::WgmmaGroup);
    });
}

// The warp looks at all of the matrix. Returns whether this lane has met a number with all of these exponent bits set.
ROUTINE uint32_t warplight_scan_matrix(uint64_t matrix, uint32_t rows, uint32_t isTransposed, uint32_t exponents) {
    using namespace descriptor;
    constexpr uint32_t wordsInPiece = pieceSize / wordSize;
    const uint32_t lowest = exponents & ~(exponents << 1);
    uint32_t carries = 0;
#pragma unroll 1
    for (uint32_t word = ownLane(); word < rows * piecesInRow * wordsInPiece; word += lanesInWarp) {
        const uint32_t offset =
            placeOf(matrix, word / wordsInPiece, isTransposed) * pieceSize + word % wordsInPiece * wordSize;
        uint32_t value = 0;
        if (offset < sharedWindowSize())
            asm volatile("ld.volatile.shared.u32 %0, [%1];"
                         : "=r"(value)
                         : "r"(ownRank() << sharedOffsetBits | offset));
        carries |= ((value & exponents) + lowest) & (exponents + lowest);
    }
    return carries;
}
