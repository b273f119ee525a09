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
    const uint32_t lanes = __match_any_sync(activeLanes(), key);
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

HELPER bool areEqualWrites(uint64_t earlier, uint64_t own) {
    return Touch(Kind::of(own)) == Touch::Write && Kind::of(earlier) == Kind::of(own) &&
           Value::of(earlier) == Value::of(own);
}

HELPER bool conflicts(uint64_t earlier, uint64_t own) {
    return isOfThisLaunch(earlier) && (writes(earlier) || writes(own)) && Bytes::of(earlier & own) != 0 &&
           !IsStrong::of(earlier & own) && !areEqualWrites(earlier, own);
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

// An access begins with these two steps, which return what its cell has held. Neither waits for its result, so the
// steps for several cells overlap. Without an order between blocks, a cell that is out of date can hide nothing from
// a reader that the writer has not seen.
HELPER uint64_t look(const uint64_t* first, uint64_t own) {
    if (!first || writes(own))
        return 0;
    return copyHas(OrdersBlocks) ? *static_cast<const volatile uint64_t*>(first) : page::readCached(*first);
}

HELPER uint64_t claim(uint64_t* first, uint64_t own, uint64_t seen) {
    if (first && writes(own))
        return exchangeCell(*first, own);
    return first && !isOfThisLaunch(seen) ? atomicCAS(counter(*first), seen, own) : seen;
}

// Whether a reader adds nothing to this cell.
HELPER bool isKnownReader(uint64_t earlier, uint64_t own) {
    if (!isOfThisLaunch(earlier))
        return true;
    return copyHas(OrdersBlocks) ? blockOf(earlier) == blockInGrid() && epochOf(earlier) == epochOf(own)
                                 : blockOf(earlier) == blockInGrid() || HasSecond::of(earlier);
}

// For a reader that has met this cell. Returns the granule's first cell until now.
HELPER uint64_t addSecondReader(uint64_t& first, uint64_t earlier, uint64_t granule, uint64_t own) {
    uint64_t* second = isKnownReader(earlier, own) ? nullptr : cellAt(granule, true);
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

// Whether the access is done with a cell that has held this.
HELPER bool isSettled(uint64_t earlier, uint64_t own) {
    if (writes(own))
        return !isOfThisLaunch(earlier) || (Stamp::of(earlier ^ own) == 0 && !HasSecond::of(earlier));
    return !isOfThisLaunch(earlier) ||
           (isKnownReader(earlier, own) && (!writes(earlier) || blockOf(earlier) == blockInGrid()));
}

} // namespace cell

// For an access whose cell has held something of this launch.
ROUTINE uint32_t warplight_settle_cell(uint32_t site, uint64_t address, uint32_t size, uint64_t own, uint64_t earlier,
                                       uint32_t index) {
    using namespace cell;
    const uint64_t granule = (address >> globalGranuleShift()) + index;
    if (copyHas(HasFixedPattern) && areEqualWrites(earlier, own) && blockOf(earlier) != blockInGrid())
        noteEqualWrites();
    const uint64_t other = writes(own) ? withSecondReader(earlier, granule, own)
                                       : addSecondReader(*cellAt(granule, false), earlier, granule, own);
    return needsJudging(other, own) ? warplight_judge_conflict(site, address, size, other, own) : Passes;
}

// For any access. `own` is the cell that describes it.
ROUTINE uint32_t warplight_touch_cells(uint32_t site, uint64_t address, uint32_t size, uint64_t own) {
    using namespace cell;
    constexpr uint32_t together = 4;
    uint64_t* first = cellAt(address >> globalGranuleShift(), false);
    const uint32_t count = first ? granulesOf(address, size) : 0;
    uint32_t verdict = Passes;
#pragma unroll 1
    for (uint32_t start = 0; start < count; start += together) {
        std::array<uint64_t, together> earlier;
#pragma unroll
        for (uint32_t index = 0; index < together; ++index)
            earlier[index] = look(start + index < count ? first + start + index : nullptr, own);
#pragma unroll
        for (uint32_t index = 0; index < together; ++index)
            earlier[index] = claim(start + index < count ? first + start + index : nullptr, own, earlier[index]);
#pragma unroll
        for (uint32_t index = 0; index < together; ++index)
            if (!isSettled(earlier[index], own))
                verdict |= warplight_settle_cell(site, address, size, own, earlier[index], start + index);
    }
    return verdict;
}

ROUTINE uint32_t warplight_barriers_of_update(uint64_t blockShadow) {
    if (!copyHas(HasBarriers))
        return 0;
    return blockShadow ? epochOf(BlockShadow(blockShadow)) : cell::Value::greatest;
}

// `value` is what a write stores, or the thread's count of barriers for an update. This may be pasted in, so it deals
// with the usual case alone: one cell, whose page is at hand.
ROUTINE uint32_t warplight_touch_global(uint32_t site, uint64_t address, uint32_t size, Touch touch, uint32_t isStrong,
                                        uint32_t value) {
    using namespace cell;
    const bool isFollowed = setting(shadow().pages) != 0;
    if (!isFollowed)
        return Passes;
    const uint64_t own = ofAccess(site, touch, isStrong, address, size) |
                         (touch == Touch::Update ? Value::withAtMost(value) : Value::withDigestOf(value));
    const uint64_t granule = address >> globalGranuleShift();
    const bool isUsual = size >> globalGranuleShift() <= 1;
    uint64_t* first = isUsual ? page::cellIn(page::numberAtHand(pageKeyOf(granule)), granule) : nullptr;
    if (!first)
        return warplight_touch_cells(site, address, size, own);
    const uint64_t earlier = claim(first, own, look(first, own));
    return isSettled(earlier, own) ? Passes : warplight_settle_cell(site, address, size, own, earlier, 0);
}

// Lanes that make an update together have all read before any writes. Mostly their addresses rise from lane to lane.
ROUTINE uint32_t warplight_compare_updates(uint32_t site, uint64_t address) {
    const uint32_t lanes = activeLanes();
    const uint32_t lower = lanes & ((1U << ownLane()) - 1);
    const uint32_t below = __shfl_sync(lanes, uint32_t(address), int(lanesInWarp - 1) - __clz(int(lower)));
    if (__all_sync(lanes, lower == 0 || below < uint32_t(address)))
        return Passes;
    const uint32_t otherLanes = __match_any_sync(lanes, address) & ~(1U << ownLane());
    if (otherLanes == 0)
        return Passes;
    const uint32_t other = threadInBlock() - ownLane() + __ffs(int(otherLanes)) - 1;
    return report(site, Flaw::LostUpdate, address, other, site, blockInGrid());
}

// For a bulk copy out of shared memory. Its first word stands for its data.
ROUTINE uint32_t warplight_first_word_of(uint32_t source) {
    uint32_t value = 0;
    if ((source & sharedOffsetMask) < sharedWindowSize() && source % wordSize == 0)
        asm volatile("ld.volatile.shared.u32 %0, [%1];" : "=r"(value) : "r"(source));
    return value;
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
    const uint32_t lanes = __match_any_sync(activeLanes(), steps);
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
