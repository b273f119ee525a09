#pragma once

#include "engine/checks/report.cuh"
#include "engine/protocol/dry_run.h"
#include "engine/protocol/operations.h"

// The GPU's side of a dry run, which engine/protocol/dry_run.h tells of, and of the stop at a race.

HELPER DryRun& dryRun() {
    return *reinterpret_cast<DryRun*>(setting(control().dryRun));
}

// Looking first spares most of the atomics.
HELPER void raiseTo(uint64_t& greatest, uint64_t value) {
    if (value > static_cast<volatile uint64_t&>(greatest))
        atomicMax(counter(greatest), value);
}

HELPER void noteInWindow(uint32_t site, uint64_t address, uint32_t size, uint32_t touchBit) {
    constexpr uint32_t bitsInByte = 8;
    DryRun& run = dryRun();
    const uint64_t start = max(address, run.window.start);
    const uint64_t end = min(address + size, run.window.start + run.window.length);
    if (!run.marks && start < end && (touchBit & run.wantedTouches))
        raiseTo(run.invertedFirstAccess, ~(threadInGrid() << DryRun::siteBits | site));
#pragma unroll 1
    for (uint64_t byte = start; run.marks && byte < end; ++byte) {
        const uint64_t offset = byte - run.window.start;
        uint32_t* word = reinterpret_cast<uint32_t*>(run.marks) + offset / sizeof(uint32_t);
        const uint32_t bit = touchBit << offset % sizeof(uint32_t) * bitsInByte;
        if ((*word & bit) == 0)
            atomicOr(word, bit);
    }
}

// `isNoted` is 0 for an access that is meant to meet those of other kernels, such as a volatile one. A variable of the
// kernel's module can always be read.
ROUTINE uint32_t warplight_dry_access(uint32_t site, uint64_t address, uint32_t size, uint32_t alignment, Touch touch,
                                      uint32_t isNoted, uint32_t isOfModule) {
    DryRun& run = dryRun();
    uint32_t buffer = 0;
#pragma unroll 1
    while (buffer < run.bufferCount && address - run.buffers[buffer].start >= run.buffers[buffer].length)
        ++buffer;
    const bool isInBuffer = buffer < run.bufferCount && address % alignment == 0 &&
                            address + size <= run.buffers[buffer].start + run.buffers[buffer].length;
    if (isInBuffer && isNoted && run.window.length > 0) {
        noteInWindow(site, address, size, bitOf(touch));
    } else if (isInBuffer && isNoted) {
        raiseTo(run.hulls[buffer][uint32_t(touch)].invertedStart, ~address);
        raiseTo(run.hulls[buffer][uint32_t(touch)].end, address + size);
    }
    if (touch == Touch::Write || run.data != DryRun::Data::Real)
        return SkipsAccess;
    if (touch == Touch::Read && (isOfModule || (isInBuffer && (run.readableBuffers >> buffer & 1))))
        return Passes;
    run.hasGuessed = 1;
    return SkipsAccess;
}

// What a read that is left out gives.
ROUTINE uint32_t warplight_dry_value() {
    return dryRun().data == DryRun::Data::Ones;
}

ROUTINE uint32_t warplight_dry_run_ends_at_wait() {
    return dryRun().endsAtWait;
}

// With made-up data, a loop may never end.
ROUTINE uint32_t warplight_is_dry_run_overdue() {
    DryRun& run = dryRun();
    uint64_t now = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    uint64_t start = static_cast<volatile uint64_t&>(run.startTime);
    if (start == 0)
        start = atomicCAS(counter(run.startTime), 0, now);
    if (start == 0 || now < start + DryRun::longestNanoseconds)
        return false;
    run.hasGivenUp = 1;
    return true;
}

ROUTINE uint32_t warplight_stop_at_race(uint32_t site, uint64_t address, uint32_t size, Touch touch) {
    const bool isRace = control().raceAddress - address < size && (control().raceTouches & bitOf(touch));
    return isRace ? report(site, provenRace, control().raceFinding) : Passes;
}
