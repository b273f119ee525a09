#pragma once

#include "engine/protocol/control_block.h"

#include <type_traits>

using namespace warplight::agent;

// The engine calls these, or pastes them into a kernel. Those that check something return a Verdict.
#define ROUTINE extern "C" __device__ __noinline__
#define HELPER static __device__ __forceinline__

extern "C" {
extern __device__ ControlBlock warplight_control;
}

constexpr uint32_t lanesInWarp = 32;

// It does not change during a launch, so ptxas may read it once for many checks.
HELPER uint64_t setting(const uint64_t& field) {
    return __ldg(&field);
}

HELPER const CheckControl& control() {
    return warplight_control.checks;
}

HELPER uint32_t threadsInBlock() {
    return blockDim.x * blockDim.y * blockDim.z;
}

HELPER uint32_t threadInBlock() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

HELPER uint64_t blockInGrid() {
    return (uint64_t(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

HELPER uint32_t ownLane() {
    return threadInBlock() % lanesInWarp;
}

HELPER uint32_t activeLanes() {
    uint32_t lanes = 0;
    asm volatile(WARPLIGHT_TAKE_ACTIVE_LANES("%0", "%%") : "=r"(lanes));
    return lanes;
}

HELPER bool leads(uint32_t lanes) {
    return ownLane() == __ffs(int(lanes)) - 1;
}

// Warps come to a bug in any order. Waiting a moment for the others makes the finding the same from run to run.
HELPER bool winsElection(Tally& tally, uint64_t thread) {
    constexpr long long patienceInCycles = 200000;
    volatile Tally& current = tally;
    for (const long long start = clock64(); clock64() - start < patienceInCycles;)
        if (current.isClaimed || current.invertedFirst != ~thread)
            return false;
    return atomicExch(&tally.isClaimed, 1) == 0;
}

// engine/ptx/passes/trap_routine.cpp tells how warps take turns at the hit record.
HELPER void announceHit(uint32_t site, uint32_t lanes) {
    asm volatile(WARPLIGHT_AWAIT_REST_OF_GRID);
    while (atomicCAS(&warplight_control.hit.state, HitRecord::Free, HitRecord::Taken) != HitRecord::Free) {
    }
    HitRecord& hit = warplight_control.hit;
    hit.slot = maxTraps + site;
    hit.lanes = lanes;
    hit.block = {blockIdx.x, blockIdx.y, blockIdx.z};
    hit.thread = {threadIdx.x, threadIdx.y, threadIdx.z};
    asm("mov.u64 %0, %%gridid;" : "=l"(hit.grid));
    __threadfence_system();
    atomicExch(&hit.state, HitRecord::Filled);
    __threadfence_system();
}

HELPER unsigned long long* counter(uint64_t& field) {
    return reinterpret_cast<unsigned long long*>(&field);
}

HELPER Tally& tallyOf(uint32_t site) {
    return reinterpret_cast<Tally*>(control().tallies)[site];
}

HELPER uint64_t threadInGrid() {
    return blockInGrid() * threadsInBlock() + threadInBlock();
}

// Some bits of a word, which must be one to be read or exchanged in one step.
template <int First, int Width>
struct Field {
    static constexpr uint64_t greatest = (uint64_t(1) << Width) - 1;

    // The GPU takes two instructions for each step on 64 bits.
    using Number = std::conditional_t<(Width > 32), uint64_t, uint32_t>;

    static __device__ Number of(uint64_t cell) { return Number(cell >> First) & Number(greatest); }
    static __device__ uint64_t with(uint64_t value) { return (value & greatest) << First; }
    static __device__ uint64_t withAtMost(uint32_t value) { return with(min(value, uint32_t(greatest))); }
    // The upper bits of such a product depend on all bits of the value.
    static __device__ uint64_t withDigestOf(uint32_t value) {
        constexpr uint32_t scrambler = 0x9e3779b1;
        return with((value ^ value >> 16) * scrambler >> (32 - Width));
    }
    static __device__ uint64_t siteOf(uint64_t cell) { return of(cell) == greatest ? unknownSite : of(cell); }
};

// Returns StopsHere or Passes, and the same to all of the lanes, which have come together with one site.
HELPER uint32_t reportAmong(uint32_t lanes, uint32_t site, Flaw flaw, uint64_t first, uint64_t second, uint64_t third,
                            uint64_t fourth, uint64_t fifth, uint64_t sixth) {
    if (control().isQuiet)
        return Passes;
    Tally& tally = tallyOf(site);
    const uint64_t thread = threadInGrid();
    const bool isOutside = flaw == Flaw::OutsideVariable || flaw == Flaw::OutsideShared;
    if (isOutside && int64_t(first) >= 0)
        atomicMax(counter(tally.furthest), first);
    __syncwarp(lanes);
    bool stops = false;
    if (leads(lanes)) {
        atomicAdd(counter(tally.count), __popc(lanes));
        atomicMax(counter(tally.invertedFirst), ~thread);
        atomicMax(counter(tally.last), thread - ownLane() + (lanesInWarp - 1 - __clz(int(lanes))));
        if (winsElection(tally, thread)) {
            auto* evidence = reinterpret_cast<Evidence*>(control().evidence);
            evidence[site].gridSize = {gridDim.x, gridDim.y, gridDim.z};
            evidence[site].blockSize = {blockDim.x, blockDim.y, blockDim.z};
            evidence[site].thread = thread;
            evidence[site].details = {first, second, third, fourth, fifth, sixth};
            __threadfence_system();
            evidence[site].flaw = flaw;
            evidence[0].flaw = flaw;
            __threadfence_system();
            stops = control().stops;
        }
        if (stops)
            announceHit(site, lanes);
    }
    return __any_sync(lanes, stops) ? StopsHere : Passes;
}

ROUTINE uint32_t warplight_report(uint32_t site, Flaw flaw, uint64_t first, uint64_t second, uint64_t third,
                                  uint64_t fourth, uint64_t fifth, uint64_t sixth) {
    // Lanes may have come here from several calls.
    return reportAmong(__match_any_sync(activeLanes(), site), site, flaw, first, second, third, fourth, fifth, sixth);
}

HELPER uint32_t report(uint32_t site, Flaw flaw, uint64_t first, uint64_t second = 0, uint64_t third = 0,
                       uint64_t fourth = 0) {
    return warplight_report(site, flaw, first, second, third, fourth, 0, 0);
}
