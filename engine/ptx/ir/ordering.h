#pragma once

#include "engine/ptx/ir/access.h"

// What an instruction does for the order between threads.
namespace warplight::ptx {

// The operands of a barrier of the block.
struct BarrierOperands {
    QByteArray number;
    bool isPartial = false; // It has a count of threads.
    bool waits = true;
};

BarrierOperands barrierOperandsOf(const Statement& barrier);
bool isWholeBarrier(const Statement& instruction);
// Only the aligned form, which __syncthreads() is, asks all threads to come to the same one.
bool isAlignedWholeBarrier(const Statement& instruction);

// Of a commit, a wait or a background access.
agent::Completion groupKindOf(const Statement& instruction);
// A fence or a lock's atomic, which may order ordinary accesses. Fences between proxies are none.
bool mayRelease(const Statement& instruction);
bool mayAcquire(const Statement& instruction);
// Whether it is meant to meet other blocks' accesses. It is atomic, volatile or relaxed, or it skips the nearest cache.
bool isStrongInGrid(const Statement& instruction);
bool isBulkReduction(const Statement& instruction);
// The bits of BlockStep.
uint32_t blockStepsOf(const Statement& instruction);

} // namespace warplight::ptx
