#pragma once

#include "engine/agent/operations/operation.h"

// PyTorch and CuPy take large allocations from the driver, called segments, and hand out blocks of them. Their pools
// stay on in a checked run. The agent is told of each block, and makes it an allocation or a free like any other.
namespace warplight::agent {

struct BlockRequest {
    uint64_t start = 0;
    uint64_t size = 0;       // That the pool has set aside.
    uint64_t wantedSize = 0; // That the framework has asked for.
    CUstream stream = nullptr;
    bool mayMove = false;
    TensorFacts tensor{};
};

// How many bytes to ask a pool for, so that a block has some behind it that are nobody's.
uint64_t paddedSizeFor(uint64_t size, bool mayMove);
// Returns the address that the framework is to use. The others take the pool's.
uint64_t announceBlock(const BlockRequest& request);
void announceFreedBlock(uint64_t start);

// It has been captured. Whatever is allocated in it may belong to a graph, whose pool must find it where it has put it.
void noteStreamOfGraphs(CUstream stream);
void notePoolState(PoolState state);
void lookForTorchPool();

} // namespace warplight::agent
