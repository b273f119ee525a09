#pragma once

#include "engine/checks/clocks.cuh"

// Races in shared memory, and reads of it before any write. Each word has cells for its last writer and for two
// readers. An access compares itself with them, and then takes the place of one.
//
// A *background* access goes on after its instruction, so its cell holds no time. It names the group or the mbarrier's
// phase with which it ends, and it has happened once some wait for that has.
//
// One thread makes a bulk copy, and could not visit thousands of words. So such a copy has cells for each chunk that it
// covers whole. Smaller accesses look at those too, and leave a note in the chunk for the next bulk copy to look at.

namespace access {
using Time = Field<0, 26>; // Or the group's number, or the next two.
using Mbarrier = Field<0, 7>;
using Phase = Field<7, 19>;
using Value = Field<26, 6>; // A digest of what was written.
using Thread = Field<32, 13>;
using Bytes = Field<45, 4>;
using Kind = Field<49, 3>;  // A Completion.
using Site = Field<52, 11>; // 0 for an access that cannot race, or whose line is ignored.
using IsUndefined = Field<63, 1>;

HELPER Completion kindOf(uint64_t cell) {
    return Completion(Kind::of(cell));
}

HELPER bool isDefined(uint64_t writer) {
    return (writer != 0) & !IsUndefined::of(writer);
}

HELPER uint64_t cellOf(uint32_t site, Completion kind, uint32_t time) {
    return Time::withAtMost(time) | Thread::with(ownThreadInCluster()) | Bytes::with(Bytes::greatest) |
           Kind::with(uint32_t(kind)) | Site::withAtMost(site);
}

// Of two waits, the one that is in order decides.
HELPER RaceCause causeAfterWait(BlockShadow shadow, uint32_t now, uint32_t waiter, uint64_t wait, uint32_t needed,
                                RaceCause cause) {
    using namespace progress;
    if (Count::of(wait) < needed)
        return cause;
    // A later wait has displaced the one that matters.
    if (Count::of(wait) > needed || hasHappened(shadow, now, waiter, progress::Time::of(wait)))
        return RaceCause::None;
    return RaceCause::AwaitedByOthers;
}

HELPER RaceCause causeOfGroup(BlockShadow shadow, uint32_t now, uint64_t cell) {
    // The four warps of a wgmma read together, so a wait by any of them will do.
    const uint32_t span = kindOf(cell) == Completion::WgmmaGroup ? threadsInWarpgroup : 1;
    const BlockShadow issuers = shadow.ofRank(rankOfThread(Thread::of(cell)));
    RaceCause cause = RaceCause::NotAwaited;
#pragma unroll 1
    for (uint32_t step = 0; step < span && cause != RaceCause::None; step += lanesInWarp) {
        const uint32_t waiter = Thread::of(cell) ^ step;
        const uint64_t wait = readCell(issuers.waitFor(kindOf(cell), Time::of(cell), numberInBlock(waiter)));
        const bool isOwnWarpgroup = span > 1 && waiter / lanesInWarp == ownThreadInCluster() / lanesInWarp;
        cause =
            causeAfterWait(shadow, now, isOwnWarpgroup ? ownThreadInCluster() : waiter, wait, Time::of(cell), cause);
    }
    return cause;
}

// `rank` is that of the block which has the memory and the mbarrier.
HELPER RaceCause causeOfPhase(BlockShadow shadow, uint32_t now, uint64_t cell, uint32_t rank) {
    const MbarrierShadow& mbarrier = shadow.ofRank(rank).mbarrier(Mbarrier::of(cell));
    RaceCause cause = RaceCause::NotAwaited;
    uint32_t warp = ownWarp();
#pragma unroll 1
    for (uint32_t tried = 0; tried < warpsInBlock() && cause != RaceCause::None; ++tried) {
        const bool isOwnWarp = tried == 0 && rank == ownRank();
        const uint32_t waiter = isOwnWarp ? ownThreadInCluster() : threadInCluster(rank, warp * lanesInWarp);
        cause = causeAfterWait(shadow, now, waiter, readCell(mbarrier.waits[warp]), Phase::of(cell) + 1, cause);
        warp = warp + 1 == warpsInBlock() ? 0 : warp + 1;
    }
    return cause;
}
} // namespace access

ROUTINE RaceCause warplight_cause_in_background(uint64_t shadowAddress, uint32_t now, uint64_t cell, uint32_t rank) {
    using namespace access;
    const BlockShadow shadow(shadowAddress);
    return kindOf(cell) == Completion::Mbarrier ? causeOfPhase(shadow, now, cell, rank)
                                                : causeOfGroup(shadow, now, cell);
}

namespace access {
// One access, while it is compared with earlier ones.
class Comparison {
public:
    // `rank` is that of the block which has the memory.
    __device__ Comparison(uint64_t shadowAddress, uint32_t rank, uint32_t now, uint64_t own)
        : shadow_(shadowAddress), rank_(rank), now_(now), own_(own) {}

    __device__ BlockShadow memory() const { return BlockShadow(shadow_).ofRank(rank_); }
    __device__ bool canRace() const { return Site::of(own_) != 0; }

    __device__ void compareWith(uint64_t earlier, uint32_t offset) {
        const bool areStrong = (kindOf(earlier) == Completion::Strong) & (kindOf(own_) == Completion::Strong);
        const RaceCause cause = causeIf(canRace() & (Bytes::of(earlier & own_) != 0) & !areStrong, earlier);
        if ((cause == RaceCause::None) | hasRace())
            return;
        other_ = earlier;
        cause_ = cause;
        offset_ = offset;
    }

    // An access to a word takes two steps. This one does not wait for memory, so those of a vector's words overlap.
    // For a write that can race, it returns the writer until now.
    __device__ uint64_t beginWord(uint32_t offset, bool writes) const {
        const Cells word = memory().wordAt(offset);
        return writes && canRace() ? exchangeCell(word.writer, own_) : readCell(word.writer);
    }

    // Takes the result of the first step. Returns the word's writer until now.
    __device__ uint64_t finishWord(uint32_t offset, bool writes, uint64_t writer) {
        const Cells word = memory().wordAt(offset);
        if (writes) {
            finishWrite(word, offset, writer);
            return writer;
        }
        if (!canRace())
            return writer;
        addReader(word, own_);
        // Of a read and a write that come together, one sees the other only if each looks after it has left its cell.
        // The first look has brought the cell into the nearest cache, and ptxas would drop it if nothing used it.
        const uint64_t latest = readCell(word.writer);
        const uint64_t lastWriter = latest != 0 ? latest : writer;
        compareWith(lastWriter, offset);
        return lastWriter;
    }

    // For an access to a part of the chunk. Returns whether a bulk copy has written all of it.
    __device__ bool touchPartOfChunk(uint32_t offset, bool writes) {
        ChunkShadow& chunk = memory().chunkAt(offset);
        if (canRace())
            record(chunk.part(), writes);
        const uint64_t writer = readCell(chunk.whole().writer);
        compareWith(writer, offset);
        if (writes)
            compareWithReaders(chunk.whole(), offset);
        return writer != 0;
    }

    __device__ void record(Cells cells, bool writes) const {
        const uint64_t cell = own_ | Bytes::with(Bytes::greatest);
        if (writes)
            writeCell(cells.writer, cell);
        else
            addReader(cells, cell);
    }

    __device__ bool hasRace() const { return cause_ != RaceCause::None; }

    __device__ uint32_t reportRace(uint32_t site) const {
        if (hasLostTrack(BlockShadow(shadow_)))
            return Passes;
        return warplight_report(site, Flaw::SharedRace, offset_, numberInBlock(Thread::of(other_)),
                                Site::siteOf(other_), blockOfRank(rankOfThread(Thread::of(other_))), uint32_t(cause_),
                                0);
    }

private:
    __device__ RaceCause causeIf(bool isOfInterest, uint64_t earlier) const {
        const bool counts = isOfInterest & (Site::of(earlier) != 0);
        if (copyHas(HasGroups | HasMbarriers) && kindOf(earlier) > Completion::Strong)
            return counts ? warplight_cause_in_background(shadow_, now_, earlier, rank_) : RaceCause::None;
        const bool isInOrder = hasHappened(BlockShadow(shadow_), now_, Thread::of(earlier), Time::of(earlier));
        return counts & !isInOrder ? RaceCause::Unordered : RaceCause::None;
    }

    __device__ bool isUnordered(bool isOfInterest, uint64_t earlier) const {
        return causeIf(isOfInterest, earlier) != RaceCause::None;
    }

    static __device__ bool isSameWarp(uint64_t one, uint64_t other) { return Thread::of(one ^ other) < lanesInWarp; }

    // The two are of different warps where possible, so that one of them is not the next writer.
    __device__ void addReader(Cells cells, uint64_t own) const {
        const uint64_t first = readCell(cells.firstReader);
        const uint64_t second = readCell(cells.secondReader);
        const bool isOwnThreads = (Thread::of(first ^ own) == 0) & (kindOf(first) == kindOf(own));
        const bool keepsFirst = isUnordered(!isOwnThreads, first);
        const bool keepsSecond = isUnordered(keepsFirst & isSameWarp(first, own) & !isSameWarp(first, second), second);
        if (!keepsSecond)
            writeCell(keepsFirst ? cells.secondReader : cells.firstReader, own);
    }

    __device__ void compareWithReaders(Cells cells, uint32_t offset) {
        if (!copyHas(TracksReaders))
            return;
        const uint64_t first = readCell(cells.firstReader);
        const uint64_t second = readCell(cells.secondReader);
        compareWith(first, offset);
        compareWith(second, offset);
    }

    __device__ void finishWrite(Cells word, uint32_t offset, uint64_t writer) {
        // An ignored line's write must not displace one that a later access could race with.
        if (!canRace()) {
            if (!isUnordered(!IsUndefined::of(writer), writer))
                writeCell(word.writer, own_);
            return;
        }
        compareWithWriter(writer, offset);
        compareWithReaders(word, offset);
    }

    // Threads that write the same value do each other no harm.
    __device__ void compareWithWriter(uint64_t writer, uint32_t offset) {
        const bool isEqual =
            (Value::of(writer ^ own_) == 0) & (kindOf(writer) == kindOf(own_)) & (kindOf(own_) != Completion::Mbarrier);
        compareWith(isEqual ? 0 : writer, offset);
        if (copyHas(HasFixedPattern) && isUnordered(isEqual, writer))
            noteEqualWrites();
    }

    uint64_t shadow_;
    uint32_t rank_;
    uint32_t now_;
    uint64_t own_;
    uint64_t other_ = 0;
    RaceCause cause_ = RaceCause::None;
    uint32_t offset_ = 0;
};

HELPER bool isShadowed(uint64_t shadowAddress, uint32_t address, uint32_t size) {
    const uint32_t offset = address & sharedOffsetMask;
    return (shadowAddress != 0) & (offset >= firstSharedOffset()) & (offset + size <= sharedWindowSize()) &
           (rankOfAddress(address) < blocksInCluster());
}
} // namespace access

// For a read. A compiler may widen one over a structure's padding, so one defined word is enough.
ROUTINE uint64_t warplight_origin_of_shared(uint32_t site, uint64_t shadowAddress, uint32_t address, uint32_t size) {
    if (!access::isShadowed(shadowAddress, address, size))
        return 0;
    const uint32_t offset = address & sharedOffsetMask;
    const BlockShadow memory = BlockShadow(shadowAddress).ofRank(rankOfAddress(address));
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += wordSize)
        if (access::isDefined(readCell(memory.wordAt(offset + done).writer)))
            return 0;
    if ((copyHas(HasBulkCopies) && readCell(memory.chunkAt(offset).whole().writer) != 0) ||
        hasLostTrack(BlockShadow(shadowAddress)))
        return 0;
    return readCell(memory.wordAt(offset).writer) != 0 ? readCell(memory.originAt(offset))
                                                       : origin::ofShared(site, offset);
}

// After a write of an undefined value.
ROUTINE uint32_t warplight_note_undefined(uint64_t shadowAddress, uint32_t address, uint32_t size, uint64_t origin) {
    if (!access::isShadowed(shadowAddress, address, size))
        return Passes;
    const uint32_t offset = address & sharedOffsetMask;
    const BlockShadow memory(shadowAddress);
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += wordSize) {
        writeCell(memory.originAt(offset + done), origin);
        __threadfence_block();
        atomicOr(counter(memory.wordAt(offset + done).writer), access::IsUndefined::with(1));
    }
    return Passes;
}

// For at most a few words. A site of 0 switches that check off.
HELPER uint32_t touchShared(uint32_t raceSite, uint32_t initSite, uint64_t shadowAddress, uint32_t address,
                            uint32_t size, Completion kind, bool writes, uint32_t value) {
    using namespace access;
    if (!isShadowed(shadowAddress, address, size))
        return Passes;
    const uint32_t offset = address & sharedOffsetMask;
    const BlockShadow shadow(shadowAddress);
    const uint32_t now = timeOf(shadow);
    const bool isInGroup = copyHas(HasGroups) && kind > Completion::Strong;
    const uint32_t bytes = size < wordSize ? ((1U << size) - 1) << offset % wordSize : Bytes::greatest;
    const uint64_t cell = cellOf(raceSite, kind, isInGroup ? openGroupOf(shadow, kind) : now);
    Comparison comparison(shadowAddress, rankOfAddress(address), now,
                          (cell & ~Bytes::with(~bytes)) | Value::withDigestOf(value));
    bool wasDefined = copyHas(HasBulkCopies) ? comparison.touchPartOfChunk(offset, writes) : false;
    uint64_t earlierOrigin = 0;
    std::array<uint64_t, 4> begun{};
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += wordSize) {
        if (done % (begun.size() * wordSize) == 0) {
#pragma unroll
            for (uint32_t index = 0; index < begun.size(); ++index)
                if (done + index * wordSize < size)
                    begun[index] = comparison.beginWord(offset + done + index * wordSize, writes);
        }
        const uint64_t writer = comparison.finishWord(offset + done, writes, begun[0]);
        begun = {begun[1], begun[2], begun[3]};
        wasDefined |= isDefined(writer);
        if (copyHas(TracksOrigins) && IsUndefined::of(writer))
            earlierOrigin = readCell(comparison.memory().originAt(offset + done));
    }
    if (comparison.hasRace())
        return comparison.reportRace(raceSite);
    if (!copyHas(TracksOrigins) || !initSite || wasDefined || hasLostTrack(shadow))
        return Passes;
    return earlierOrigin ? warplight_report_use(initSite, earlierOrigin)
                         : report(initSite, Flaw::UnwrittenShared, offset);
}

ROUTINE uint32_t warplight_read_shared(uint32_t raceSite, uint32_t initSite, uint64_t shadowAddress, uint32_t address,
                                       uint32_t size, Completion kind) {
    return touchShared(raceSite, initSite, shadowAddress, address, size, kind, false, 0);
}

// An atomic that reads first has a site for `init`.
ROUTINE uint32_t warplight_write_shared(uint32_t raceSite, uint32_t initSite, uint64_t shadowAddress, uint32_t address,
                                        uint32_t size, Completion kind, uint32_t value) {
    return touchShared(raceSite, initSite, shadowAddress, address, size, kind, true, value);
}
