#pragma once

#include "engine/checks/block_shadow.cuh"

// Races in shared memory, reads of it before any write, and lost updates in global memory.

// A cell of shadow memory, which records an access to shared memory.
namespace access {
using Epoch = Field<0, 16>;
using Thread = Field<16, 10>;
using Bytes = Field<26, 4>;
using IsAtomic = Field<30, 1>;
using WarpEpoch = Field<31, 11>;
using Site = Field<42, 13>;
using Value = Field<55, 8>; // A digest of what was written.
using IsUndefined = Field<63, 1>;

HELPER bool isSameWarp(uint64_t one, uint64_t other) {
    return Thread::of(one) / lanesInWarp == Thread::of(other) / lanesInWarp;
}

// Whether nothing has ordered the earlier access before this one, unless they are the same thread's.
HELPER bool isRecent(uint64_t earlier, uint64_t own) {
    if (Epoch::of(earlier) != Epoch::of(own) || Epoch::of(own) == lastEpoch)
        return false;
    return !isSameWarp(earlier, own) ||
           (WarpEpoch::of(earlier) == WarpEpoch::of(own) && WarpEpoch::of(own) != WarpEpoch::greatest);
}

// An ignored line has no site, and clashes with nothing.
HELPER bool clashes(uint64_t earlier, uint64_t own) {
    return isRecent(earlier, own) && Site::of(earlier) != 0 && Thread::of(earlier) != Thread::of(own) &&
           Bytes::of(earlier & own) != 0 && !IsAtomic::of(earlier & own);
}

// Two readers are kept, from different warps where possible, so that one of them is not the next writer.
HELPER void addReader(WordShadow& word, uint64_t own) {
    const uint64_t first = readCell(word.readers[0]);
    if (!isRecent(first, own))
        return writeCell(word.readers[0], own);
    if (Thread::of(first) == Thread::of(own))
        return;
    const uint64_t second = readCell(word.readers[1]);
    if (!isRecent(second, own) || (isSameWarp(first, second) && !isSameWarp(first, own)))
        writeCell(word.readers[1], own);
}

// Returns an access that clashes with this write, or 0. Threads that write the same value do each other no harm.
HELPER uint64_t addWriter(WordShadow& word, uint64_t own, uint64_t& writer) {
    // An ignored line's write must not displace one that a later access could clash with.
    if (Site::of(own) == 0) {
        writer = readCell(word.writer);
        if (Site::of(writer) != 0 && isRecent(writer, own) && !IsUndefined::of(writer))
            return 0;
    }
    writer = exchangeCell(word.writer, own);
    if (clashes(writer, own) && (Value::of(writer) != Value::of(own) || IsAtomic::of(writer | own)))
        return writer;
    for (const uint64_t& cell : word.readers)
        if (const uint64_t reader = readCell(cell); clashes(reader, own))
            return reader;
    return 0;
}

HELPER bool isDefined(uint64_t writer) {
    return writer != 0 && !IsUndefined::of(writer);
}
} // namespace access

// For a read. A compiler may widen one over a structure's padding, so one defined word is enough.
ROUTINE uint64_t warplight_origin_of_shared(uint32_t site, uint64_t shadowAddress, uint32_t address, uint32_t size) {
    const uint32_t offset = address & sharedOffsetMask;
    if (!shadowAddress || offset + size > sharedWindowSize())
        return 0;
    WordShadow* words = shadowAt(shadowAddress).words() + offset / wordSize;
#pragma unroll 1
    for (uint32_t word = 0; word * wordSize < size; ++word)
        if (access::isDefined(readCell(words[word].writer)))
            return 0;
    return readCell(words->writer) != 0 ? readCell(words->origin) : origin::ofShared(site, offset);
}

// After a write of an undefined value.
ROUTINE uint32_t warplight_note_undefined(uint64_t shadowAddress, uint32_t address, uint32_t size, uint64_t origin) {
    const uint32_t offset = address & sharedOffsetMask;
    if (!shadowAddress || offset + size > sharedWindowSize())
        return Passes;
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += wordSize) {
        WordShadow& word = shadowAt(shadowAddress).words()[(offset + done) / wordSize];
        writeCell(word.origin, origin);
        __threadfence_block();
        atomicOr(counter(word.writer), access::IsUndefined::with(1));
    }
    return Passes;
}

// A site of 0 switches that check off.
ROUTINE uint32_t warplight_touch_shared(uint32_t raceSite, uint32_t initSite, uint64_t shadowAddress, uint32_t address,
                                        uint32_t size, Touch touch, uint32_t value) {
    using namespace access;
    constexpr uint32_t scrambler = 0x9e3779b1;
    const uint32_t offset = address & sharedOffsetMask;
    if (!shadowAddress || offset + size > sharedWindowSize())
        return Passes;
    BlockShadow& shadow = shadowAt(shadowAddress);
    const uint32_t bytes = size < wordSize ? ((1U << size) - 1) << offset % wordSize : Bytes::greatest;
    const uint64_t own = Epoch::with(epochOf(shadow)) | Thread::with(threadInBlock()) | Bytes::with(bytes) |
                         IsAtomic::with(touch == Touch::Update) | WarpEpoch::withAtMost(warpEpochOf(shadow)) |
                         Site::withAtMost(raceSite) | Value::with(value * scrambler >> 24);
    uint64_t other = 0;
    bool wasDefined = false;
    uint64_t earlierOrigin = 0;
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += wordSize) {
        WordShadow& word = shadow.words()[(offset + done) / wordSize];
        uint64_t writer = 0;
        if (touch == Touch::Read) {
            if (raceSite)
                addReader(word, own);
            writer = readCell(word.writer);
            if (clashes(writer, own))
                other = writer;
        } else {
            other = max(other, addWriter(word, own, writer));
        }
        wasDefined |= isDefined(writer);
        if (IsUndefined::of(writer))
            earlierOrigin = readCell(word.origin);
    }
    if (raceSite && other)
        return report(raceSite, Flaw::SharedRace, offset, Thread::of(other), Site::siteOf(other));
    if (!initSite || wasDefined)
        return Passes;
    return earlierOrigin ? warplight_report_use(initSite, earlierOrigin)
                         : report(initSite, Flaw::UnwrittenShared, offset);
}

// A cell that records an update of a global word. Its place in a table and its tag together give the word's address.
namespace update {
using Thread = Field<0, 10>;
using Site = Field<10, 8>; // Never 0, so that no cell in use is.
using Block = Field<18, 21>;
using GridTag = Field<39, 25>;
using Epoch = Field<18, 11>;
using BlockTag = Field<29, 35>;
} // namespace update

// For a plain write of a value that was computed from a plain read of the same address. Nothing orders two blocks, only
// a barrier orders two warps, and lanes that come here together have all read before any writes.
ROUTINE uint32_t warplight_check_update(uint32_t site, uint64_t shadowAddress, uint64_t address, uint32_t hasBarriers) {
    using namespace update;
    if (!control().updates)
        return Passes;
    const uint64_t word = address / wordSize;
    const uint64_t block = blockInGrid();
    const uint64_t own = Thread::with(threadInBlock()) | Site::withAtMost(site);
    const uint32_t otherLanes = __match_any_sync(__activemask(), address) & ~(1U << ownLane());
    if (otherLanes)
        return report(site, Flaw::LostUpdate, address, threadInBlock() - ownLane() + __ffs(int(otherLanes)) - 1, site,
                      block);

    if (block <= Block::greatest) {
        uint64_t& entry = reinterpret_cast<uint64_t*>(control().updates)[word % (1 << updateIndexBits)];
        const uint64_t cell = own | Block::with(block) | GridTag::with(word >> updateIndexBits);
        const uint64_t other = exchangeCell(entry, cell);
        const bool isOtherWarp = Thread::of(other) / lanesInWarp != Thread::of(cell) / lanesInWarp;
        const bool isUnordered = Block::of(other) != block || (isOtherWarp && !hasBarriers);
        if (other && GridTag::of(other) == GridTag::of(cell) && isUnordered)
            return report(site, Flaw::LostUpdate, address, Thread::of(other), Site::siteOf(other), Block::of(other));
    }
    if (!hasBarriers || !shadowAddress || epochOf(shadowAt(shadowAddress)) > Epoch::greatest)
        return Passes;
    BlockShadow& shadow = shadowAt(shadowAddress);
    const uint64_t cell = own | Epoch::with(epochOf(shadow)) | BlockTag::with(word >> localUpdateBits);
    const uint64_t other = exchangeCell(shadow.updates[word % (1 << localUpdateBits)], cell);
    const bool isSameTimeAndPlace = BlockTag::of(other) == BlockTag::of(cell) && Epoch::of(other) == Epoch::of(cell);
    if (isSameTimeAndPlace && Thread::of(other) / lanesInWarp != Thread::of(cell) / lanesInWarp)
        return report(site, Flaw::LostUpdate, address, Thread::of(other), Site::siteOf(other), block);
    return Passes;
}
