#pragma once

#include "engine/checks/memory.cuh"

// Where an undefined value comes from, in one word that is 0 for a defined value.
// engine/ptx/checks/undefined_values.cpp tells how it travels with the value.
namespace origin {
using Address = Field<0, 47>;
using SharedOffset = Field<0, sharedOffsetBits>;
using Reader = Field<sharedOffsetBits, 10>;
using Mask = Field<0, 32>;
using Lane = Field<32, 5>;
using Site = Field<47, originSiteBits>;
using Kind = Field<62, 2>;
enum : uint64_t { OfGlobal, OfShared, OfLaneOutsideMask, OfAbsentLane };

HELPER uint64_t ofShared(uint32_t site, uint32_t offset) {
    return Kind::with(OfShared) | Site::with(site) | SharedOffset::with(offset) | Reader::with(threadInBlock());
}

// One entry of the table, which is read and written in one step. Entries may displace each other, which can hide a
// finding but never makes one.
HELPER ulonglong2* entryFor(uint64_t& key) {
    constexpr int launchShift = 48;
    uint64_t launch = 0;
    asm("mov.u64 %0, %%gridid;" : "=l"(launch));
    const uint64_t place = key;
    key ^= (launch + 1) << launchShift;
    return reinterpret_cast<ulonglong2*>(control().originTable) + place % (originTableSize / sizeof(ulonglong2));
}

HELPER void store(uint64_t key, uint64_t origin) {
    ulonglong2* entry = entryFor(key);
    __stcg(entry, {key, origin});
}

HELPER uint64_t find(uint64_t key) {
    if (!control().originTable)
        return 0;
    const ulonglong2* place = entryFor(key);
    const ulonglong2 entry = __ldcv(place);
    return entry.x == key ? entry.y : 0;
}

// Place 0 is that of a result, and the others are those of arguments.
HELPER uint64_t keyOfCall(uint32_t place) {
    constexpr uint64_t oddStep = 0x10001;
    return 2 * (threadInGrid() + place * oddStep) + (uint64_t(place) << 44);
}

HELPER uint64_t keyOfSharedWord(uint32_t offset) {
    return 2 * (blockInGrid() * (sharedWindowSize() / sizeof(uint32_t)) + offset / sizeof(uint32_t)) + 1;
}
} // namespace origin

ROUTINE uint32_t warplight_report_use(uint32_t useSite, uint64_t word) {
    using namespace origin;
    const auto site = uint32_t(Site::of(word));
    const uint32_t lanes = __match_any_sync(activeLanes(), site);
    Flaw flaw = Flaw::UnwrittenGlobal;
    uint64_t first = Address::of(word);
    uint64_t reader = 0;
    if (Kind::of(word) == OfShared) {
        flaw = Flaw::UnwrittenShared;
        first = SharedOffset::of(word);
        reader = Reader::of(word) == threadInBlock() ? 0 : Reader::of(word) + 1;
    } else if (Kind::of(word) != OfGlobal) {
        flaw = Kind::of(word) == OfAbsentLane ? Flaw::SourceAbsent : Flaw::SourceNotInMask;
        first = Mask::of(word);
    }
    return reportAmong(lanes, site, flaw, first, Lane::of(word), 0, 0, reader, useSite);
}

ROUTINE uint64_t warplight_origin_of_global(uint32_t site, uint64_t address, uint32_t size) {
    using namespace origin;
    return isUnwritten(address, size) ? Kind::with(OfGlobal) | Site::with(site) | Address::with(address) : 0;
}

ROUTINE uint32_t warplight_pass_origin(uint32_t place, uint64_t word) {
    origin::store(origin::keyOfCall(place), word);
    return Passes;
}

HELPER uint64_t takeOrigin(uint32_t place) {
    const uint64_t word = origin::find(origin::keyOfCall(place));
    if (word != 0)
        origin::store(origin::keyOfCall(place), 0);
    return word;
}

ROUTINE uint64_t warplight_take_origin(uint32_t place) {
    return takeOrigin(place);
}

// After a call. The function is likely to be a library's, so a bad shuffle in it counts as the call's site.
ROUTINE uint64_t warplight_origin_of_result(uint32_t site) {
    using namespace origin;
    const uint64_t word = takeOrigin(0);
    if (Kind::of(word) < OfLaneOutsideMask || site > Site::greatest)
        return word;
    return site == 0 ? 0 : (word & ~Site::with(Site::greatest)) | Site::with(site);
}
