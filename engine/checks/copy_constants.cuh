#pragma once

#include "engine/checks/report.cuh"

// What is known when a copy is made. fillInConstants() in engine/ptx/checks/check_routines.cpp replaces each of these
// made-up registers by a number, or by the real one in a kernel that uses clusters.
#define COPY_CONSTANT(FUNCTION, REGISTER)                                                                              \
    HELPER uint32_t FUNCTION() {                                                                                       \
        uint32_t value = 0;                                                                                            \
        asm("mov.u32 %0, %%wl_constant_" REGISTER ";" : "=r"(value));                                                  \
        return value;                                                                                                  \
    }

COPY_CONSTANT(copyTraits, "traits")
COPY_CONSTANT(globalGranuleShift, "granule_shift")
COPY_CONSTANT(firstSharedOffset, "first_shared")
COPY_CONSTANT(ownRank, "cluster_ctarank")
COPY_CONSTANT(blocksInCluster, "cluster_nctarank")
COPY_CONSTANT(clusterWidth, "cluster_nctaid.x")
COPY_CONSTANT(clusterHeight, "cluster_nctaid.y")
#undef COPY_CONSTANT

HELPER bool copyHas(uint32_t anyOfTraits) {
    return (copyTraits() & anyOfTraits) != 0;
}

// How many blocks of the grid lie between a cluster's first and the one of this rank.
HELPER uint64_t distanceOfRank(uint32_t rank) {
    const uint32_t row = rank / clusterWidth();
    return (uint64_t(row / clusterHeight()) * gridDim.y + row % clusterHeight()) * gridDim.x + rank % clusterWidth();
}

HELPER uint64_t blockOfRank(uint32_t rank) {
    return blockInGrid() - distanceOfRank(ownRank()) + distanceOfRank(rank);
}

HELPER volatile LaunchNotes& launchNotes() {
    return *reinterpret_cast<LaunchNotes*>(control().notes);
}

// The notes are slow to write, so the tally of site 0, which no access has, says that this one is there.
HELPER void noteEqualWrites() {
    volatile auto& isNoted = tallyOf(0).count;
    if (isNoted)
        return;
    isNoted = 1;
    launchNotes().hasEqualWrites = 1;
}
