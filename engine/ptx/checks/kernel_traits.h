#pragma once

#include "engine/ptx/passes/kernel_copy.h"

namespace warplight::ptx {

// What a kernel and the functions that it calls do, as far as that decides how it can be checked.
struct KernelTraits {
    // Of each kind, the first instruction or function that it has. Empty for none.
    QString unknown;
    QString unseenOrdering; // That the `races` check does not model.
    QString tensorMemory;
    QString unseenWrite;       // That the `init` check does not follow.
    QString hiddenAddress;     // That the `memory` check does not see.
    bool ordersMemory = false; // By other means than barriers of the whole block or of a warp.
    bool hasPartialBarrier = false;
    bool mixesBarriers = false; // Some barrier's number is given with a count of threads, and also without.
    bool hasMbarrier = false;
    bool hasWgmma = false;
    bool hasFlags = false;     // Or locks, with which the threads of a block may order their accesses.
    bool ordersBlocks = false; // One block may signal, and another observe that.
    bool hasBarrier = false;
    bool hasSharedMemory = false;
    bool hasClusterMemory = false;
    bool hasWordAtomics = false;
    bool readsTensorMaps = false; // Its GPU is one whose layout of them is known.
    bool mayWait = false;         // For the host, another kernel, or another of its own blocks.

    bool needsClocks() const { return hasPartialBarrier || hasMbarrier || hasWgmma || hasFlags || hasClusterMemory; }
    bool hasOnlyWholeBarriers() const { return !needsClocks() && !ordersMemory; }
};

KernelTraits traitsOf(const KernelCopy& copy);
// An atomic of 32 bits that can change a part of its word and leave the rest.
bool isWordAtomic(const Statement& instruction);

} // namespace warplight::ptx
