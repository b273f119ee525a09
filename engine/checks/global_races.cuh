#pragma once

#include "engine/checks/clocks.cuh"

// Races between blocks in global memory, and lost updates there.
//
// Each granule of memory has a cell for its last writer, or else its first reader. If another block reads it too, that
// takes a second cell. An access races with one of another block if either writes, unless both are *strong*, which is
// to say atomic, volatile or the like, or both write the same value. An atomic counts as a strong read.
//
// In most kernels nothing can order two blocks. In the others, a block *signals* with a strong write or an atomic, and
// *observes* with a strong read or an atomic. A write is in order before another block's access if its own block has
// since made a fence and then a signal, and the other has observed. A read needs no fence. It is not asked which signal
// was observed, or which thread of the block did each step. That can hide a race, but never makes a false finding.

namespace cell {
using Stamp = Field<0, stampBits>;
using Site = Field<36, 12>;
using Kind = Field<48, 2>; // A Touch. An update is a plain write of what was computed from the old value.
using IsStrong = Field<50, 1>;
using HasSecond = Field<51, 1>;
using Bytes = Field<52, 4>;
using Value = Field<56, 8>; // A digest of what was written. Of an update, its thread's count of barriers.

HELPER const GlobalShadowControl& shadow() {
    return control().globalShadow;
}

HELPER uint32_t blockShift() {
    return lanesInWarp - __clz(int(threadsInBlock() - 1));
}

HELPER BlockOrder& orderOf(uint64_t block) {
    return globalAt<BlockOrder>(setting(shadow().blockOrders))[block];
}

HELPER bool isOfThisLaunch(uint64_t cell) {
    return Stamp::of(cell) >= setting(shadow().firstStamp);
}

HELPER uint64_t numberOf(uint64_t cell) {
    return (Stamp::of(cell) - setting(shadow().firstStamp)) & ((uint64_t(1) << __ldg(&shadow().threadBits)) - 1);
}

HELPER uint64_t blockOf(uint64_t cell) {
    return numberOf(cell) >> blockShift();
}

HELPER uint32_t threadOf(uint64_t cell) {
    return uint32_t(numberOf(cell)) & ((1U << blockShift()) - 1);
}

HELPER uint32_t epochOf(uint64_t cell) {
    return uint32_t((Stamp::of(cell) - setting(shadow().firstStamp)) >> __ldg(&shadow().threadBits));
}

HELPER bool writes(uint64_t cell) {
    return Touch(Kind::of(cell)) != Touch::Read;
}

HELPER bool isUpdate(uint64_t cell) {
    return Touch(Kind::of(cell)) == Touch::Update;
}

HELPER uint64_t ofAccess(uint32_t site, Touch touch, bool isStrong, uint64_t address, uint32_t size) {
    const uint32_t granuleSize = 1U << globalGranuleShift();
    const uint32_t bytes = size < granuleSize ? ((1U << size) - 1) << uint32_t(address) % granuleSize : Bytes::greatest;
    uint64_t stamp = setting(shadow().firstStamp) + (blockInGrid() << blockShift() | threadInBlock());
    if (copyHas(OrdersBlocks))
        stamp += uint64_t(min(readOwn(orderOf(blockInGrid()).epoch), __ldg(&shadow().lastEpoch)))
                 << __ldg(&shadow().threadBits);
    return Stamp::with(stamp) | Site::withAtMost(site) | Kind::with(uint32_t(touch)) | IsStrong::with(isStrong) |
           Bytes::with(bytes);
}
} // namespace cell

// An entry of the page table. It has its key first, and gets its page a moment later.
namespace page {
using Key = Field<0, pageKeyBits>;
using Number = Field<pageKeyBits, 64 - pageKeyBits>; // The greatest stands for none.

HELPER PageTable& table() {
    return *globalAt<PageTable>(setting(cell::shadow().table));
}

// The nearest cache may be out of date, but only ever in lacking a page.
HELPER uint64_t readCached(const uint64_t& entry) {
    uint64_t value = 0;
    asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(value) : "l"(&entry));
    return value;
}

HELPER uint64_t take(uint64_t key) {
    const uint32_t available = cell::shadow().kernelsPages;
    const uint32_t taken = atomicAdd(&table().takenPages, 1) + 1;
    if (taken == available / 2)
        launchNotes().hasUsedHalfOfPages = 1;
    if (taken == available + 1)
        launchNotes().lacksPages = 1;
    return Key::with(key) | Number::with(taken <= available ? cell::shadow().agentsPages + taken : Number::greatest);
}

HELPER uint32_t find(uint64_t key) {
    constexpr uint32_t mostProbes = 64;
    constexpr uint32_t oddStep = 40503;
#pragma unroll 1
    for (uint32_t probes = 0; probes < mostProbes;) {
        uint64_t& place = table().entries[(uint32_t(key) + probes * oddStep) % pageEntryCount];
        uint64_t entry = readCached(place);
        // An atomic also makes the nearest cache drop what it has.
        if (Number::of(entry) == 0)
            entry = atomicCAS(counter(place), 0, Key::with(key));
        if (entry == 0) {
            entry = take(key);
            exchangeCell(place, entry);
        }
        if (Key::of(entry) != key)
            ++probes;
        else if (Number::of(entry) != 0)
            return Number::of(entry);
    }
    launchNotes().lacksPages = 1;
    return Number::greatest;
}

// 0 unless the key's own entry has it.
HELPER uint32_t numberAtHand(uint64_t key) {
    const uint64_t entry = readCached(table().entries[uint32_t(key) % pageEntryCount]);
    return Key::of(entry) == key ? Number::of(entry) : 0;
}

// Null for no page.
HELPER uint64_t* cellIn(uint32_t number, uint64_t granule) {
    if (number == 0 || number == Number::greatest)
        return nullptr;
    return globalAt<uint64_t>(setting(cell::shadow().pages) + (number - 1) * shadowPageSize) +
           uint32_t(granule) % (1 << cellsInPageBits);
}
} // namespace page

// Returns the page's number. One lane looks for all that want the same.
ROUTINE uint32_t warplight_find_page(uint64_t key) {
    const uint32_t lanes = __match_any_sync(__activemask(), key);
    const uint32_t number = leads(lanes) ? page::find(key) : 0;
    return __shfl_sync(lanes, number, __ffs(int(lanes)) - 1);
}

// Null if the pool has no page left.
HELPER uint64_t* cellAt(uint64_t granule, bool isSecond) {
    constexpr uint64_t toSecondCells = (uint64_t(1) << (pageKeyBits - 1)) + pageEntryCount / 2;
    const uint64_t key = pageKeyOf(granule) + (isSecond ? toSecondCells : 0);
    const uint32_t number = page::numberAtHand(key);
    return page::cellIn(number != 0 ? number : warplight_find_page(key), granule);
}

namespace cell {
HELPER bool isStale(uint64_t address, uint32_t size) {
    if (size < wordSize)
        return __ldca(globalAt<uint8_t>(address)) != __ldcv(globalAt<uint8_t>(address));
    return __ldca(globalAt<uint32_t>(address)) != __ldcv(globalAt<uint32_t>(address));
}

// For a conflicting access of another block.
HELPER RaceCause causeOf(uint64_t earlier, uint64_t own, uint64_t address, uint32_t size) {
    if (!copyHas(OrdersBlocks))
        return RaceCause::Unordered;
    const BlockOrder& theirs = orderOf(blockOf(earlier));
    const uint32_t released = readLatest(writes(earlier) ? theirs.releasedWrites : theirs.releasedReads);
    const bool mayBeSignal = !writes(earlier) && IsStrong::of(earlier);
    if (epochOf(earlier) >= released && !mayBeSignal)
        return writes(earlier) ? RaceCause::NotReleased : RaceCause::Unordered;
    const volatile BlockOrder& ours = orderOf(blockInGrid());
    if (!ours.hasObserved)
        return RaceCause::NotObserved;
    // Libraries leave this fence out where they know that the cache cannot hold an old value. So it takes proof.
    const bool mayBeStale = !ours.hasAcquired && !writes(own) && !IsStrong::of(own);
    return mayBeStale && isStale(address, size) ? RaceCause::Stale : RaceCause::None;
}

HELPER bool conflicts(uint64_t earlier, uint64_t own) {
    const bool areEqualWrites = Touch(Kind::of(own)) == Touch::Write && Kind::of(earlier) == Kind::of(own) &&
                                Value::of(earlier) == Value::of(own);
    return isOfThisLaunch(earlier) && (writes(earlier) || writes(own)) && Bytes::of(earlier & own) != 0 &&
           !IsStrong::of(earlier & own) && !areEqualWrites;
}

HELPER bool isLostInBlock(uint64_t earlier, uint64_t own) {
    return copyHas(ComparesUpdates) && isUpdate(earlier) && isUpdate(own) &&
           threadOf(earlier) / lanesInWarp != ownWarp() && Value::of(earlier) == Value::of(own) &&
           Value::of(own) != Value::greatest;
}
} // namespace cell

// For an earlier access that conflicts with this one.
ROUTINE uint32_t warplight_judge_conflict(uint32_t site, uint64_t address, uint32_t size, uint64_t earlier,
                                          uint64_t own) {
    using namespace cell;
    const RaceCause cause =
        blockOf(earlier) == blockInGrid() ? RaceCause::Unordered : causeOf(earlier, own, address, size);
    if (cause == RaceCause::None)
        return Passes;
    const bool isLost = cause == RaceCause::Unordered && isUpdate(earlier) && isUpdate(own);
    return warplight_report(site, isLost ? Flaw::LostUpdate : Flaw::GlobalRace, address, threadOf(earlier),
                            Site::siteOf(earlier), blockOf(earlier), uint32_t(cause),
                            isUpdate(earlier) || isUpdate(own));
}

namespace cell {
HELPER bool needsJudging(uint64_t earlier, uint64_t own) {
    return conflicts(earlier, own) && (blockOf(earlier) != blockInGrid() || isLostInBlock(earlier, own));
}

// Returns the granule's first cell until now.
HELPER uint64_t addReader(uint64_t& first, uint64_t granule, uint64_t own) {
    // Without an order between blocks, a cell that is out of date can hide nothing that the writer has not seen.
    uint64_t earlier = copyHas(OrdersBlocks) ? static_cast<volatile uint64_t&>(first) : page::readCached(first);
    if (!isOfThisLaunch(earlier))
        earlier = atomicCAS(counter(first), earlier, own);
    if (!isOfThisLaunch(earlier))
        return earlier;
    const bool isKnown = copyHas(OrdersBlocks) ? blockOf(earlier) == blockInGrid() && epochOf(earlier) == epochOf(own)
                                               : blockOf(earlier) == blockInGrid() || HasSecond::of(earlier);
    uint64_t* second = isKnown ? nullptr : cellAt(granule, true);
    if (!second)
        return earlier;
    __stcg(second, own);
    return HasSecond::of(earlier) ? earlier : atomicOr(counter(first), HasSecond::with(1));
}

// For a writer that has displaced this cell. Returns the one that needs judging, or else the same.
HELPER uint64_t withSecondReader(uint64_t earlier, uint64_t granule, uint64_t own) {
    if (!HasSecond::of(earlier) || !isOfThisLaunch(earlier))
        return earlier;
    const uint64_t* second = cellAt(granule, true);
    const uint64_t reader = second ? __ldcv(second) : 0;
    // The second is the later one, and so the less likely to be in order.
    return needsJudging(reader, own) ? reader : earlier;
}

HELPER uint32_t granulesOf(uint64_t address, uint32_t size) {
    return (uint32_t(address) & (size - 1)) == 0 ? max(1U, size >> globalGranuleShift()) : 0;
}

// The cell of an access that has only one, if its page is at hand.
HELPER uint64_t* onlyCellOf(uint64_t address, uint32_t size) {
    const uint64_t granule = address >> globalGranuleShift();
    return size >> globalGranuleShift() > 1 ? nullptr : page::cellIn(page::numberAtHand(pageKeyOf(granule)), granule);
}

// Lanes that make an update together have all read before any writes. One of them has then displaced another's cell.
HELPER uint32_t compareLanes(uint32_t lanes, uint32_t site, uint64_t address, uint64_t earlier, uint64_t own) {
    const uint64_t distance = Stamp::of(earlier) - Stamp::of(own);
    if (!__any_sync(lanes, distance != 0 && distance + lanesInWarp < 2 * lanesInWarp))
        return Passes;
    const uint32_t otherLanes = __match_any_sync(lanes, address) & ~(1U << ownLane());
    if (otherLanes == 0)
        return Passes;
    const uint32_t other = threadInBlock() - ownLane() + __ffs(int(otherLanes)) - 1;
    return report(site, Flaw::LostUpdate, address, other, site, blockInGrid());
}
} // namespace cell

// These two do the whole work. The routines after them are pasted in, and deal with the usual case alone.
ROUTINE uint32_t warplight_add_global_reader(uint32_t site, uint64_t address, uint32_t size, uint64_t own) {
    using namespace cell;
    const uint64_t granule = address >> globalGranuleShift();
    uint64_t* first = cellAt(granule, false);
    uint64_t suspect = 0;
#pragma unroll 1
    for (uint32_t index = 0; first && index < granulesOf(address, size); ++index) {
        const uint64_t earlier = addReader(first[index], granule + index, own);
        if (needsJudging(earlier, own))
            suspect = earlier;
    }
    return suspect ? warplight_judge_conflict(site, address, size, suspect, own) : Passes;
}

// `displaced` is what the caller has exchanged its only cell for, or 0 if it has not done so.
ROUTINE uint32_t warplight_add_global_writer(uint32_t site, uint64_t address, uint32_t size, uint64_t own,
                                             uint64_t displaced) {
    using namespace cell;
    const uint32_t lanes = __activemask();
    const uint64_t granule = address >> globalGranuleShift();
    uint64_t* first = cellAt(granule, false);
    uint64_t suspect = 0;
    uint64_t earlier = 0;
#pragma unroll 1
    for (uint32_t index = 0; first && index < granulesOf(address, size); ++index) {
        earlier = withSecondReader(displaced ? displaced : exchangeCell(first[index], own), granule + index, own);
        if (needsJudging(earlier, own))
            suspect = earlier;
    }
    const uint32_t updating = __ballot_sync(lanes, isUpdate(own) && !suspect);
    if (suspect)
        return warplight_judge_conflict(site, address, size, suspect, own);
    return isUpdate(own) ? compareLanes(__match_any_sync(updating, site), site, address, earlier, own) : Passes;
}

ROUTINE uint32_t warplight_read_global(uint32_t site, uint64_t address, uint32_t size, uint32_t isStrong) {
    using namespace cell;
    if (!setting(shadow().pages))
        return Passes;
    const uint64_t own = ofAccess(site, Touch::Read, isStrong, address, size);
    if (uint64_t* first = copyHas(OrdersBlocks) ? nullptr : onlyCellOf(address, size)) {
        uint64_t earlier = page::readCached(*first);
        if (!isOfThisLaunch(earlier))
            earlier = atomicCAS(counter(*first), earlier, own);
        if (!isOfThisLaunch(earlier) || blockOf(earlier) == blockInGrid() ||
            (HasSecond::of(earlier) && !writes(earlier)))
            return Passes;
    }
    return warplight_add_global_reader(site, address, size, own);
}

HELPER uint32_t writeGlobal(uint32_t site, uint64_t address, uint32_t size, uint64_t own) {
    using namespace cell;
    const uint32_t lanes = __activemask();
    uint64_t* first = onlyCellOf(address, size);
    const uint64_t earlier = first ? exchangeCell(*first, own) : 0;
    const bool isAlone =
        first && (!isOfThisLaunch(earlier) || (Stamp::of(earlier ^ own) == 0 && !HasSecond::of(earlier)));
    if (isUpdate(own) ? __all_sync(lanes, isAlone) : isAlone)
        return Passes;
    // A blank cell gets a bit that means nothing in it, so that it is not taken for none.
    return warplight_add_global_writer(site, address, size, own, first ? earlier | HasSecond::with(earlier == 0) : 0);
}

ROUTINE uint32_t warplight_write_global(uint32_t site, uint64_t address, uint32_t size, uint32_t isStrong,
                                        uint32_t value) {
    using namespace cell;
    if (!setting(shadow().pages))
        return Passes;
    return writeGlobal(site, address, size,
                       ofAccess(site, Touch::Write, isStrong, address, size) | Value::withDigestOf(value));
}

// For a bulk copy out of shared memory, whose first word stands for its data.
ROUTINE uint32_t warplight_copy_to_global(uint32_t site, uint64_t address, uint32_t source) {
    uint32_t value = 0;
    if ((source & sharedOffsetMask) < sharedWindowSize() && source % wordSize == 0)
        asm volatile("ld.volatile.shared.u32 %0, [%1];" : "=r"(value) : "r"(source));
    return warplight_write_global(site, address, 1, false, value);
}

// For a plain write of a value that was computed from a plain read of the same address.
ROUTINE uint32_t warplight_update_global(uint32_t site, uint64_t address, uint32_t size, uint64_t blockShadow) {
    using namespace cell;
    if (!setting(shadow().pages))
        return Passes;
    uint32_t barriers = copyHas(HasBarriers) ? Value::greatest : 0;
    if (copyHas(HasBarriers) && blockShadow)
        barriers = epochOf(BlockShadow(blockShadow));
    return writeGlobal(site, address, size,
                       ofAccess(site, Touch::Update, false, address, size) | Value::withAtMost(barriers));
}

// The program's own signal must not overtake this, so the thread waits for the atomic's result. A fence would do too,
// but it would also mend the bug.
HELPER void raiseBeforeSignal(uint32_t& released, uint32_t epoch) {
    const uint32_t earlier = atomicMax(&released, epoch);
    if (earlier == UINT32_MAX)
        __threadfence();
}

// `steps` has the bits of BlockStep, which are taken in their order.
ROUTINE uint32_t warplight_order_blocks(uint32_t steps) {
    using namespace cell;
    if (!setting(shadow().pages))
        return Passes;
    BlockOrder& order = orderOf(blockInGrid());
    volatile BlockOrder& flags = order;
    const uint32_t lanes = __match_any_sync(__activemask(), steps);
    if (leads(lanes)) {
        const uint32_t epoch = steps & Fences ? atomicAdd(&order.epoch, 1) + 1 : readOwn(order.epoch);
        if ((steps & Fences) && epoch == shadow().lastEpoch)
            launchNotes().hasLostTrack = 1;
        const bool followsFence = readOwn(order.releasedWrites) < epoch;
        const uint32_t releasedReads = followsFence ? epoch : epoch + 1;
        if ((steps & Signals) && readOwn(order.releasedReads) < releasedReads)
            raiseBeforeSignal(order.releasedReads, releasedReads);
        if ((steps & Signals) && followsFence)
            raiseBeforeSignal(order.releasedWrites, epoch);
        if ((steps & Observes) && !flags.hasObserved)
            flags.hasObserved = 1;
        if ((steps & Acquires) && flags.hasObserved)
            flags.hasAcquired = 1;
    }
    __syncwarp(lanes);
    return Passes;
}
