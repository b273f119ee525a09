#pragma once

#include "engine/ptx/passes/kernel_copy.h"

namespace warplight::ptx {

// What a kernel and the functions that it calls do, as far as that decides how it can be checked.
struct KernelTraits {
    // Of each kind, the first instruction or function that it has. Empty for none.
    QString unknown;
    QString ordering; // That the `races` check does not model.
    QString partialBarrier;
    QString asyncCopy;     // The `races` check takes it for a write that is over at once.
    QString unseenWrite;   // That the `init` check does not follow.
    QString hiddenAddress; // That the `memory` check does not see.
    bool movesRegisters = false;
    bool hasBarrier = false;
    bool hasSharedMemory = false;
    bool hasClusterMemory = false;
    bool hasWordAtomics = false;
    bool readsTensorMaps = false; // Its GPU is one whose layout of them is known.
    bool mayWait = false;         // For the host, another kernel, or another of its own blocks.
};

KernelTraits traitsOf(const KernelCopy& copy);
// An atomic of 32 bits that can change a part of its word and leave the rest.
bool isWordAtomic(const Statement& instruction);
bool isHeapFunction(const QByteArray& name);

} // namespace warplight::ptx
