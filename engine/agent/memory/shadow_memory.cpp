#include "engine/agent/memory/shadow_memory.h"

#include "engine/agent/driver/contexts.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace warplight::agent {
namespace {

constexpr uint64_t bitsInByte = 8;

uint64_t roundedUp(uint64_t value, uint64_t step) {
    return (value + step - 1) / step * step;
}

// Within one byte, whose other bits a kernel may have changed.
void clearSomeBits(CUdeviceptr bits, uint64_t first, uint64_t end, CUstream stream) {
    if (first == end)
        return;
    const CUdeviceptr address = bits + first / bitsInByte;
    unsigned char byte = 0;
    readFromGpu(&byte, address, 1, stream);
    const unsigned cleared = ((1U << (end - first)) - 1) << first % bitsInByte;
    DRIVER(cuMemsetD8Async)(address, byte & ~cleared, 1, stream);
}

void clearBits(CUdeviceptr bits, uint64_t first, uint64_t end, CUstream stream) {
    const uint64_t firstWhole = std::min(roundedUp(first, bitsInByte), end);
    const uint64_t endWhole = std::max(end / bitsInByte * bitsInByte, firstWhole);
    clearSomeBits(bits, first, firstWhole, stream);
    if (endWhole > firstWhole)
        DRIVER(cuMemsetD8Async)(bits + firstWhole / bitsInByte, 0, (endWhole - firstWhole) / bitsInByte, stream);
    clearSomeBits(bits, endWhole, end, stream);
}

} // namespace

CUdeviceptr allocateForChecks(uint64_t size, CUstream stream) {
    CheckJournal& journal = shared()->journal.checks;
    const CUdeviceptr address = allocateOwnMemory(size);
    if (address == 0) {
        journal.missingBytes = std::max(journal.missingBytes, size);
        return 0;
    }
    const uint64_t reused = std::min(size, journal.returnedBytes);
    journal.returnedBytes -= reused;
    journal.extraBytes += size - reused;
    DRIVER(cuMemsetD8Async)(address, 0, size, stream);
    return address;
}

void ShadowMemory::setStates(uint64_t address, uint64_t size, uint16_t state) {
    if (size > 0)
        changes_.push_back({Change::Kind::States, address, size, state});
}

void ShadowMemory::allocate(uint64_t address, uint64_t size, uint64_t redzone, bool isUnwritten) {
    deferred_[address] = {size, redzone, isUnwritten ? std::optional(writeRound_) : std::nullopt};
}

void ShadowMemory::enter(uint64_t address, const Deferred& allocation) {
    const uint64_t size = allocation.size;
    const uint64_t whole = size / granuleSize * granuleSize;
    // The granule in which the redzone ends may hold someone else's memory too.
    const uint64_t span = (size + allocation.redzone) / granuleSize * granuleSize;
    if (address % granuleSize != 0 || span <= size)
        return;
    forgetForeign(address, span);
    spans_[address] = span;
    setStates(address, whole, granuleSize);
    setStates(address + whole, span - whole, RedzoneGranule);
    if (size > whole)
        setStates(address + whole, granuleSize, uint16_t(RedzoneGranule | (size - whole)));
    if (tracksWrites_ && allocation.unwrittenIn == writeRound_) {
        unwritten_[address] = {size};
        changes_.push_back({Change::Kind::Unwritten, address, size});
    }
    if (allocation.isFreed)
        free(address, size + granuleSize - 1);
}

void ShadowMemory::free(uint64_t address, uint64_t span) {
    if (const auto found = deferred_.find(address); found != deferred_.end())
        found->second.isFreed = true;
    if (spans_.contains(address))
        setStates(address, std::min(span, spans_[address]) / granuleSize * granuleSize, FreedGranule);
}

void ShadowMemory::forget(uint64_t address, uint64_t span) {
    deferred_.erase(address);
    if (!spans_.contains(address))
        return;
    noteWritten(address, span);
    setStates(address, spans_[address], UnknownGranule);
    spans_.erase(address);
}

// The rest of a last granule stays unknown, as does a first granule that begins with something else.
void ShadowMemory::addForeign(uint64_t address, uint64_t size) {
    // The map's leaves for more would take too much memory.
    constexpr uint64_t largest = uint64_t(4) << 30;
    const uint64_t start = roundedUp(address, granuleSize);
    const uint64_t end = address + size;
    const auto next = spans_.lower_bound(end);
    const bool meetsAllocation = next != spans_.begin() && std::prev(next)->first + std::prev(next)->second > start;
    if (start >= end || size > largest || meetsAllocation)
        return;
    const uint64_t whole = (end - start) / granuleSize * granuleSize;
    const uint64_t span = roundedUp(end - start, granuleSize);
    forgetForeign(start, span);
    foreign_[start] = span;
    setStates(start, whole, granuleSize);
    setStates(start + whole, span - whole, uint16_t(end % granuleSize));
}

void ShadowMemory::forgetForeign(uint64_t address, uint64_t size) {
    auto next = foreign_.lower_bound(address);
    if (next != foreign_.begin() && std::prev(next)->first + std::prev(next)->second > address)
        --next;
    while (next != foreign_.end() && next->first < address + size) {
        setStates(next->first, next->second, UnknownGranule);
        next = foreign_.erase(next);
    }
}

void ShadowMemory::noteWritten(uint64_t address, uint64_t size) {
    if (const auto after = deferred_.upper_bound(address); tracksWrites_ && after != deferred_.begin()) {
        auto& [start, allocation] = *std::prev(after);
        if (address == start && size >= allocation.size)
            allocation.unwrittenIn.reset();
        if (address - start < allocation.size && allocation.unwrittenIn == writeRound_) {
            const auto partlyWritten = deferred_.extract(std::prev(after));
            enter(partlyWritten.key(), partlyWritten.mapped());
        }
    }
    const auto next = unwritten_.upper_bound(address);
    if (next == unwritten_.begin())
        return;
    const uint64_t start = std::prev(next)->first;
    const uint64_t length = std::prev(next)->second.size;
    if (address - start >= length)
        return;
    const uint64_t written = std::min(size, start + length - address);
    // Past the allocation's end, whole bytes of bits are cheaper.
    const bool reachesEnd = address + written == start + length;
    changes_.push_back(
        {Change::Kind::Written, address, reachesEnd ? roundedUp(start + length, bitsInByte) - address : written});
    if (written == length)
        unwritten_.erase(start);
}

void ShadowMemory::noteAllWritten() {
    ++writeRound_;
    for (const auto& [address, allocation] : unwritten_)
        changes_.push_back({Change::Kind::Written, address, roundedUp(allocation.size, bitsInByte)});
    unwritten_.clear();
}

uint64_t ShadowMemory::leafSize() const {
    return unwrittenBitsOffset + (tracksWrites_ ? regionSize / bitsInByte : 0);
}

CUdeviceptr ShadowMemory::leafOf(uint64_t region, CUstream stream) {
    CUdeviceptr& leaf = leaves_[region];
    if (leaf)
        return leaf;
    leaf = allocateForChecks(leafSize(), stream);
    const uint64_t distance = leaf - blankLeaf_;
    if (leaf)
        DRIVER(cuMemcpyHtoDAsync)
    (regions_ + region % regionCount * sizeof distance, &distance, sizeof distance, stream);
    return leaf;
}

bool ShadowMemory::apply(const Change& change, CUstream stream) {
    constexpr unsigned char allBits = 0xff;
    for (uint64_t address = change.address; address < change.address + change.size;) {
        const uint64_t start = address % regionSize;
        const uint64_t end = std::min(regionSize, start + (change.address + change.size - address));
        const CUdeviceptr leaf = leafOf(address >> regionShift, stream);
        if (!leaf)
            return false;
        const CUdeviceptr bits = leaf + unwrittenBitsOffset + start / bitsInByte;
        const CUdeviceptr states = leaf + start / granuleSize * sizeof(uint16_t);
        if (change.kind == Change::Kind::States)
            DRIVER(cuMemsetD16Async)(states, change.state, (end - start) / granuleSize, stream);
        else if (change.kind == Change::Kind::Unwritten)
            DRIVER(cuMemsetD8Async)(bits, allBits, roundedUp(end - start, bitsInByte) / bitsInByte, stream);
        else
            clearBits(leaf + unwrittenBitsOffset, start, end, stream);
        address += end - start;
    }
    return true;
}

bool ShadowMemory::publish(CUstream stream, CheckControl& control) {
    if (!regions_)
        regions_ = allocateForChecks(regionCount * sizeof(uint64_t), stream);
    if (!blankLeaf_)
        blankLeaf_ = allocateForChecks(leafSize(), stream);
    if (!regions_ || !blankLeaf_)
        return false;
    for (const auto& [address, allocation] : std::exchange(deferred_, {}))
        enter(address, allocation);
    auto next = changes_.begin();
    for (; next != changes_.end(); ++next) {
        const bool isApplied = apply(*next, stream);
        if (!isApplied)
            break;
    }
    changes_.erase(changes_.begin(), next);
    control.regions = regions_;
    control.blankLeaf = blankLeaf_;
    return changes_.empty();
}

bool ShadowMemory::hasUnwrittenBits(uint64_t address, uint64_t size, CUstream stream) const {
    constexpr uint64_t chunk = 8 << 20;
    std::vector<uint8_t> bits;
    for (const uint64_t end = address + size; address < end;) {
        const uint64_t count = std::min(end - address, chunk - address % chunk);
        const auto leaf = leaves_.find(address >> regionShift);
        if (leaf == leaves_.end())
            return true;
        bits.resize(roundedUp(count, bitsInByte) / bitsInByte);
        const CUdeviceptr from = leaf->second + unwrittenBitsOffset + address % regionSize / bitsInByte;
        const bool isRead = readFromGpu(bits.data(), from, bits.size(), stream);
        if (!isRead)
            return true;
        // No kernel clears the bits past the allocation's end.
        if (count % bitsInByte != 0)
            bits.back() &= (1U << count % bitsInByte) - 1;
        if (std::ranges::count(bits, 0) != std::ssize(bits))
            return true;
        address += count;
    }
    return false;
}

bool ShadowMemory::isAllWritten(uint64_t address, CUstream stream) {
    // Reading the bits pays only for a buffer that many launches use, so it is done ever more rarely.
    constexpr uint64_t firstLook = 4;
    const auto found = unwritten_.find(address);
    if (found == unwritten_.end())
        return true;
    Unwritten& allocation = found->second;
    ++allocation.timesAsked;
    const bool isDue = allocation.timesAsked >= firstLook && std::has_single_bit(allocation.timesAsked);
    if (!isDue || !changes_.empty() || hasUnwrittenBits(address, allocation.size, stream))
        return false;
    unwritten_.erase(found);
    return true;
}

} // namespace warplight::agent
