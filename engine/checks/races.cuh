#pragma once

#include "engine/checks/desk.cuh"

// Races in shared memory, reads of it before any write, and lost updates in global memory.

// Some bits of a note, which must be one word to be exchanged in one step.
template <int First, int Width>
struct Field {
    static constexpr uint64_t greatest = (uint64_t(1) << Width) - 1;

    static __device__ uint64_t of(uint64_t note) { return note >> First & greatest; }
    static __device__ uint64_t with(uint64_t value) { return (value & greatest) << First; }
    static __device__ uint64_t withAtMost(uint32_t value) { return with(min(value, uint32_t(greatest))); }
    static __device__ uint64_t siteOf(uint64_t note) { return of(note) == greatest ? unknownSite : of(note); }
};

// A note about an access to shared memory.
namespace access {
using Epoch = Field<0, 16>;
using Thread = Field<16, 10>;
using Bytes = Field<26, 4>;
using IsAtomic = Field<30, 1>;
using WarpEpoch = Field<31, 11>;
using Site = Field<42, 13>;
using Value = Field<55, 9>; // A digest of what was written.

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

HELPER bool clashes(uint64_t earlier, uint64_t own) {
    return isRecent(earlier, own) && Thread::of(earlier) != Thread::of(own) && Bytes::of(earlier & own) != 0 &&
           !IsAtomic::of(earlier & own);
}

// Two readers are kept, from different warps where possible, so that one of them is not the next writer.
HELPER void addReader(WordNotes& word, uint64_t own) {
    const uint64_t first = readNote(word.readers[0]);
    if (!isRecent(first, own))
        return writeNote(word.readers[0], own);
    if (Thread::of(first) == Thread::of(own))
        return;
    const uint64_t second = readNote(word.readers[1]);
    if (!isRecent(second, own) || (isSameWarp(first, second) && !isSameWarp(first, own)))
        writeNote(word.readers[1], own);
}

// Returns an access that clashes with this write, or 0. Threads that write the same value do each other no harm.
HELPER uint64_t addWriter(WordNotes& word, uint64_t own, bool& wasWritten) {
    const uint64_t writer = exchangeNote(word.writer, own);
    wasWritten |= writer != 0;
    if (clashes(writer, own) && (Value::of(writer) != Value::of(own) || IsAtomic::of(writer | own)))
        return writer;
    for (const uint64_t& note : word.readers)
        if (const uint64_t reader = readNote(note); clashes(reader, own))
            return reader;
    return 0;
}
} // namespace access

// A site of 0 switches that check off.
ROUTINE uint32_t warplight_touch_shared(uint32_t raceSite, uint32_t initSite, uint64_t deskAddress, uint32_t address,
                                        uint32_t size, Touch touch, uint32_t value) {
    using namespace access;
    constexpr uint32_t scrambler = 0x9e3779b1;
    const uint32_t offset = address & sharedOffsetMask;
    if (!deskAddress || offset + size > sharedWindowSize())
        return Passes;
    Desk& desk = deskAt(deskAddress);
    const uint32_t bytes = size < wordSize ? ((1U << size) - 1) << offset % wordSize : Bytes::greatest;
    const uint64_t own = Epoch::with(epochOf(desk)) | Thread::with(threadInBlock()) | Bytes::with(bytes) |
                         IsAtomic::with(touch == Touch::Update) | WarpEpoch::withAtMost(warpEpochOf(desk)) |
                         Site::withAtMost(raceSite) | Value::with(value * scrambler >> 23);
    uint64_t other = 0;
    bool wasWritten = false;
#pragma unroll 1
    for (uint32_t done = 0; done < size; done += wordSize) {
        WordNotes& word = desk.words()[(offset + done) / wordSize];
        if (touch != Touch::Read) {
            other = max(other, addWriter(word, own, wasWritten));
            continue;
        }
        if (raceSite)
            addReader(word, own);
        const uint64_t writer = readNote(word.writer);
        wasWritten |= writer != 0;
        if (clashes(writer, own))
            other = writer;
    }
    if (raceSite && other)
        return report(raceSite, Flaw::SharedRace, offset, Thread::of(other), Site::siteOf(other));
    return initSite && !wasWritten ? report(initSite, Flaw::UnwrittenShared, offset) : Passes;
}

// A note about an update of a global word. Its place in a table and its tag together give the word's address.
namespace update {
using Thread = Field<0, 10>;
using Site = Field<10, 8>; // Never 0, so that no note is.
using Block = Field<18, 21>;
using GridTag = Field<39, 25>;
using Epoch = Field<18, 11>;
using BlockTag = Field<29, 35>;
} // namespace update

// For a plain write of a value that was computed from a plain read of the same address. Nothing orders two blocks, only
// a barrier orders two warps, and lanes that come here together have all read before any writes.
ROUTINE uint32_t warplight_check_update(uint32_t site, uint64_t deskAddress, uint64_t address, uint32_t hasBarriers) {
    using namespace update;
    if (!control().updates)
        return Passes;
    const uint64_t word = address / wordSize;
    const uint64_t block = blockInGrid();
    const uint64_t own = Thread::with(threadInBlock()) | Site::withAtMost(site);
    const uint32_t rivals = __match_any_sync(__activemask(), address) & ~(1U << ownLane());
    if (rivals)
        return report(site, Flaw::LostUpdate, address, threadInBlock() - ownLane() + __ffs(int(rivals)) - 1, site,
                      block);

    if (block <= Block::greatest) {
        uint64_t& entry = reinterpret_cast<uint64_t*>(control().updates)[word % (1 << updateIndexBits)];
        const uint64_t note = own | Block::with(block) | GridTag::with(word >> updateIndexBits);
        const uint64_t other = exchangeNote(entry, note);
        const bool isOtherWarp = Thread::of(other) / lanesInWarp != Thread::of(note) / lanesInWarp;
        const bool isUnordered = Block::of(other) != block || (isOtherWarp && !hasBarriers);
        if (other && GridTag::of(other) == GridTag::of(note) && isUnordered)
            return report(site, Flaw::LostUpdate, address, Thread::of(other), Site::siteOf(other), Block::of(other));
    }
    if (!hasBarriers || !deskAddress || epochOf(deskAt(deskAddress)) > Epoch::greatest)
        return Passes;
    Desk& desk = deskAt(deskAddress);
    const uint64_t note = own | Epoch::with(epochOf(desk)) | BlockTag::with(word >> localUpdateBits);
    const uint64_t other = exchangeNote(desk.updates[word % (1 << localUpdateBits)], note);
    const bool isSameTimeAndPlace = BlockTag::of(other) == BlockTag::of(note) && Epoch::of(other) == Epoch::of(note);
    if (isSameTimeAndPlace && Thread::of(other) / lanesInWarp != Thread::of(note) / lanesInWarp)
        return report(site, Flaw::LostUpdate, address, Thread::of(other), Site::siteOf(other), block);
    return Passes;
}
