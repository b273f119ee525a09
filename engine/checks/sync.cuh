#pragma once

#include "engine/checks/clocks.cuh"

// Masks of shuffles and votes, and barriers that only a part of the block comes to.

ROUTINE uint32_t warplight_check_mask(uint32_t site, uint32_t mask) {
    return mask >> ownLane() & 1 ? Passes : report(site, Flaw::LaneNotInMask, mask, ownLane());
}

// As the PTX manual gives it for shfl.sync. A lane whose source is out of range reads itself.
HELPER uint32_t sourceLaneOf(Shuffle mode, uint32_t operand, uint32_t clampAndSegment) {
    constexpr uint32_t laneBits = lanesInWarp - 1;
    const int lane = int(ownLane());
    const int given = int(operand & laneBits);
    const int segment = int(clampAndSegment >> 8 & laneBits);
    const int limit = (lane & segment) | (int(clampAndSegment & laneBits) & ~segment);
    if (mode == Shuffle::Up)
        return lane - given >= limit ? lane - given : lane;
    const int source = mode == Shuffle::Down        ? lane + given
                       : mode == Shuffle::Butterfly ? lane ^ given
                                                    : (lane & segment) | (given & ~segment);
    return source <= limit ? source : lane;
}

// A mask may name lanes that have ended, as long as nobody reads them.
HELPER uint64_t originOfShuffle(uint32_t mask, Shuffle mode, uint32_t operand, uint32_t clampAndSegment) {
    using namespace origin;
    // That has been reported already.
    if (!(mask >> ownLane() & 1))
        return 0;
    const uint32_t present = __ballot_sync(mask, true) & mask;
    const uint32_t source = sourceLaneOf(mode, operand, clampAndSegment);
    if (present >> source & 1)
        return 0;
    return Kind::with(mask >> source & 1 ? OfAbsentLane : OfLaneOutsideMask) | Mask::with(mask) | Lane::with(source);
}

ROUTINE uint64_t warplight_origin_of_shuffle(uint32_t site, uint32_t mask, Shuffle mode, uint32_t operand,
                                             uint32_t clampAndSegment) {
    const uint64_t word = originOfShuffle(mask, mode, operand, clampAndSegment);
    return word == 0 ? 0 : word | origin::Site::with(site);
}

// The origin of the value that the same shuffle brings from another lane.
ROUTINE uint64_t warplight_shuffle_origin(uint32_t mask, Shuffle mode, uint32_t operand, uint32_t clampAndSegment,
                                          uint64_t own) {
    if (!(mask >> ownLane() & 1))
        return 0;
    const uint32_t undefinedLanes = __ballot_sync(mask, own != 0) & mask;
    if (undefinedLanes == 0)
        return 0;
    const uint32_t source = sourceLaneOf(mode, operand, clampAndSegment);
    const uint64_t theirs = __shfl_sync(mask, own, int(source));
    return undefinedLanes >> source & 1 ? theirs : 0;
}

ROUTINE uint32_t warplight_check_shuffle(uint32_t site, uint32_t mask, Shuffle mode, uint32_t operand,
                                         uint32_t clampAndSegment) {
    using namespace origin;
    const uint64_t word = originOfShuffle(mask, mode, operand, clampAndSegment);
    if (word == 0)
        return Passes;
    const Flaw flaw = Kind::of(word) == OfAbsentLane ? Flaw::SourceAbsent : Flaw::SourceNotInMask;
    return report(site, flaw, mask, Lane::of(word));
}

// A thread at a barrier, or past one that it has skipped.
namespace arrival {
using Epoch = Field<0, 16>;
using Thread = Field<16, 10>;
using Site = Field<32, 16>;
} // namespace arrival

// Before a barrier. The hardware lets threads at different barriers release each other.
ROUTINE uint32_t warplight_check_arrival(uint32_t site, uint64_t shadowAddress) {
    using namespace arrival;
    if (!shadowAddress || !leads(activeLanes()))
        return Passes;
    const BlockShadow shadow(shadowAddress);
    const uint32_t epoch = epochOf(shadow);
    const uint64_t own = Epoch::with(epoch) | Thread::with(threadInBlock()) | Site::withAtMost(site);
    const uint64_t other = exchangeCell(shadow.header().arrivals[epoch % 2], own);
    if (Epoch::of(other) != epoch || epoch == lastEpoch || Site::of(other) == Site::of(own))
        return Passes;
    return report(site, Flaw::OtherBarrier, 0, Thread::of(other), Site::siteOf(other));
}

// A thread that simply returns before a barrier is harmless. One that goes on to the work behind it is not. `skipped`
// has a bit for each barrier past which the thread has written since it last waited.
using SkippedBarriers = Field<32, 32>;

ROUTINE uint32_t warplight_note_skipped(uint64_t shadowAddress, uint32_t skipped) {
    using namespace arrival;
    if (shadowAddress && skipped)
        writeCell(BlockShadow(shadowAddress).header().skipper, Epoch::with(epochOf(BlockShadow(shadowAddress))) |
                                                                   Thread::with(threadInBlock()) |
                                                                   SkippedBarriers::with(skipped));
    return Passes;
}

// After a barrier, and before its epoch is counted.
ROUTINE uint32_t warplight_check_skipped(uint32_t site, uint64_t shadowAddress, uint32_t barrier) {
    using namespace arrival;
    if (!shadowAddress)
        return Passes;
    const uint64_t skipper = readCell(BlockShadow(shadowAddress).header().skipper);
    const uint32_t epoch = epochOf(BlockShadow(shadowAddress));
    if (Epoch::of(skipper) != epoch || epoch == lastEpoch || !(SkippedBarriers::of(skipper) & barrier))
        return Passes;
    return report(site, Flaw::SkippedBarrier, 0, Thread::of(skipper), unknownSite);
}
