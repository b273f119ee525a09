#pragma once

#include "engine/ptx/ir/access.h"
#include "engine/ptx/ir/index_formulas.h"

namespace warplight::ptx {

// How a grid of one dimension shares an array out, as in `out[blockIdx.x * blockDim.x + threadIdx.x]`.
struct OwnElements {
    qint64 mostThreads = 0;  // In a block.
    qint64 bytesOfBlock = 0; // Those of each thread come on top.
    qint64 bytesOfThread = 0;
};

// Nothing unless these accesses, which are all those through one pointer, can never race with each other.
std::optional<OwnElements> ownElementsOf(const QList<Access>& accesses,
                                         const QHash<QByteArray, IndexFormula>& formulas);

// The greatest block, of one layer, in which no two threads touch the same byte of shared memory.
struct OwnWords {
    qint64 mostColumns = 0;
    qint64 mostRows = 0;
};

// As in `tile[threadIdx.y][threadIdx.x]`. Nothing if no block of a usual size fits.
std::optional<OwnWords> ownWordsOf(const QList<Access>& accesses, const QHash<QByteArray, IndexFormula>& formulas);

} // namespace warplight::ptx
