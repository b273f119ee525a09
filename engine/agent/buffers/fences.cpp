#include "engine/agent/buffers/fences.h"

#include "engine/agent/buffers/effects.h"
#include "engine/agent/buffers/fence_policy.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/replay/arena.h"
#include "engine/agent/replay/other_threads.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

constexpr uint64_t pageSize = 2 << 20;
constexpr uint64_t reservedSize = uint64_t(1) << 39;
// Between a program's heap and its libraries. Its upper half is unlike any number that a kernel is usually given.
constexpr uint64_t wantedStart = 0x5b73'4000'0000;

struct Slot {
    uint64_t start = 0;
    uint64_t length = 0;
    uint64_t ticket = 0; // After which its last tenant is done with it.
    bool isOnHost = false;
};

struct FencedBuffer {
    Slot slot;
    uint64_t size = 0;
    uint64_t poolAddress = 0; // 0 for an allocation, which has no memory but its slot.
    uint64_t stream = 0;
};

// Which tensors may have a spare slot.
struct SpareKey {
    uint64_t length = 0;
    uint64_t stream = 0;
    uint64_t poolAddress = 0; // 0 for any.

    bool operator<(const SpareKey& other) const {
        return std::tie(length, stream, poolAddress) < std::tie(other.length, other.stream, other.poolAddress);
    }
};

struct Fences {
    std::mutex lock;
    std::atomic<uint64_t> reservedStart;
    uint64_t usedAddresses = 0;
    std::multimap<uint64_t, uint64_t> unmappedByLength; // The longest unused comes first.
    std::vector<std::optional<FencedBuffer>> live;      // By Buffer::slot.
    std::vector<uint32_t> unusedNumbers;                // Among those.
    std::map<SpareKey, std::vector<Slot>> spare;
    std::map<SpareKey, std::vector<Slot>> parked; // Those that wait for one block of the pool.
    CUcontext context = nullptr;
    uint64_t contextId = 0;
    uint64_t gpuBytes = 0;
    uint64_t budget = 0;
    uint64_t mappedBytes = 0;    // On the GPU.
    uint64_t allocatedBytes = 0; // Of those, the ones that the program would have allocated anyway.
    uint64_t spareBytes = 0;
    std::atomic<bool> hasJustFailed;

    uint64_t extraBytes() const { return mappedBytes - allocatedBytes; }
};

constexpr auto fences = neverDestroyed<Fences>;

// A few lengths for each power of two, so that tensors of nearly one size can share slots.
uint64_t slotLengthFor(uint64_t size, bool isPooled) {
    constexpr uint64_t lengthsInOctave = 8;
    const uint64_t step = isPooled ? std::max(pageSize, std::bit_floor(size) / lengthsInOctave) : pageSize;
    return (size + step - 1) / step * step;
}

// From here on, the caller has the lock and works as the agent.
bool reserveAddresses() {
    constexpr uint64_t shareOfGpu = 8;
    Fences& all = fences();
    if (!all.context) {
        all.context = currentContext();
        all.contextId = currentContextId();
        size_t free = 0;
        DRIVER(cuMemGetInfo)(&free, &all.gpuBytes);
        all.budget = all.gpuBytes / shareOfGpu;
    }
    if (all.reservedStart == 0 && all.budget > 0) {
        CUdeviceptr start = 0;
        DRIVER(cuMemAddressReserve)(&start, reservedSize, 0, wantedStart, 0);
        all.reservedStart = start >= firstHighAddress ? start : 0;
        all.budget = all.reservedStart != 0 ? all.budget : 0;
    }
    return all.budget > 0 && all.contextId == currentContextId();
}

// Fresh addresses come first, so that a pointer to a freed allocation faults for as long as possible.
uint64_t addressesFor(uint64_t length) {
    Fences& all = fences();
    if (all.usedAddresses + length + pageSize <= reservedSize) {
        const uint64_t start = all.reservedStart + all.usedAddresses;
        all.usedAddresses += length + pageSize;
        return start;
    }
    const auto oldest = all.unmappedByLength.lower_bound(length);
    if (oldest == all.unmappedByLength.end() || oldest->first != length)
        return 0;
    return all.unmappedByLength.extract(oldest).mapped();
}

// 0 if there is no room.
CUmemGenericAllocationHandle createPages(uint64_t length, CUmemLocationType side) {
    const CUmemAllocationProp properties{.type = CU_MEM_ALLOCATION_TYPE_PINNED, .location = {side, 0}};
    CUmemGenericAllocationHandle memory = 0;
    const CUresult status = DRIVER(cuMemCreate)(&memory, length, &properties, 0);
    return status == CUDA_SUCCESS ? memory : 0;
}

bool mapPages(uint64_t start, uint64_t length, CUmemGenericAllocationHandle memory) {
    const CUmemAccessDesc access{{CU_MEM_LOCATION_TYPE_DEVICE, 0}, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUresult status = DRIVER(cuMemMap)(start, length, 0, memory, 0);
    if (status == CUDA_SUCCESS)
        status = DRIVER(cuMemSetAccess)(start, length, &access, 1);
    return status == CUDA_SUCCESS;
}

// Nothing may be using it.
void unmapSlot(const Slot& slot) {
    DRIVER(cuMemUnmap)(slot.start, slot.length);
    fences().unmappedByLength.emplace(slot.length, slot.start);
    fences().mappedBytes -= slot.isOnHost ? 0 : slot.length;
}

// Likewise.
void unmapSpareSlots() {
    for (auto* unused : {&fences().spare, &fences().parked}) {
        for (const auto& [key, slots] : *unused)
            std::ranges::for_each(slots, unmapSlot);
        unused->clear();
    }
    fences().spareBytes = 0;
}

bool hasRoomFor(uint64_t length, uint64_t extraBytes) {
    constexpr uint64_t shareKeptFree = 4;
    Fences& all = fences();
    const bool hasManySpare = all.extraBytes() + extraBytes > all.budget && all.spareBytes > all.budget / 2;
    const bool isIdle = hasManySpare ? awaitCurrentContext(100ms) : false;
    if (isIdle)
        unmapSpareSlots();
    if (all.extraBytes() + extraBytes > all.budget)
        return false;
    size_t free = 0;
    size_t total = 0;
    DRIVER(cuMemGetInfo)(&free, &total);
    return free >= length + total / shareKeptFree;
}

std::optional<Slot> newSlot(uint64_t length, uint64_t extraBytes) {
    const uint64_t start = hasRoomFor(length, extraBytes) ? addressesFor(length) : 0;
    const CUmemGenericAllocationHandle memory = start != 0 ? createPages(length, CU_MEM_LOCATION_TYPE_DEVICE) : 0;
    if (memory == 0)
        return std::nullopt;
    const bool isMapped = mapPages(start, length, memory);
    DRIVER(cuMemRelease)(memory);
    if (!isMapped)
        return std::nullopt;
    fences().mappedBytes += length;
    return Slot{start, length};
}

std::map<SpareKey, std::vector<Slot>>& slotsFor(const SpareKey& key) {
    return key.poolAddress == 0 ? fences().spare : fences().parked;
}

std::optional<Slot> takeSpare(const SpareKey& key) {
    const auto found = slotsFor(key).find(key);
    if (found == slotsFor(key).end() || found->second.empty())
        return std::nullopt;
    const Slot slot = found->second.back();
    found->second.pop_back();
    fences().spareBytes -= slot.length;
    return slot;
}

uint32_t addLive(const FencedBuffer& buffer) {
    Fences& all = fences();
    if (all.unusedNumbers.empty()) {
        all.live.emplace_back(buffer);
        return uint32_t(all.live.size() - 1);
    }
    const uint32_t number = all.unusedNumbers.back();
    all.unusedNumbers.pop_back();
    all.live[number] = buffer;
    return number;
}

std::optional<FencedBuffer> takeLive(uint32_t number) {
    if (fences().live[number])
        fences().unusedNumbers.push_back(number);
    return std::exchange(fences().live[number], std::nullopt);
}

void fence(Allocation& allocation, Effects& effects) {
    constexpr uint64_t redzoneInFence = 4096;
    Fences& all = fences();
    const bool isPooled = allocation.source == Allocation::Source::Pool;
    const uint64_t length = slotLengthFor(allocation.size, isPooled);
    const uint64_t ownBytes = isPooled ? 0 : allocation.size;
    const uint64_t stream = effects.stream.id;
    std::optional<Slot> slot;
    if (reserveAddresses()) {
        slot = takeSpare({length, stream, allocation.block.start});
        slot = slot ? slot : takeSpare({length, stream});
        slot = slot ? slot : newSlot(length, length - ownBytes);
    }
    OperationJournal& journal = shared()->journal.operations;
    all.hasJustFailed = !slot;
    if (!slot) {
        ++journal.unfencedBuffers;
        return;
    }
    allocation.address = slot->start + length - bytesBeforeFence(allocation.size) - allocation.size;
    allocation.redzone = bytesBeforeFence(allocation.size) + redzoneInFence;
    allocation.isFenced = true;
    effects.buffer->contents.readyTicket = slot->ticket;
    effects.buffer->slot = addLive({*slot, allocation.size, allocation.block.start, stream});
    all.allocatedBytes += ownBytes;
    journal.mostFenceBytes = std::max(journal.mostFenceBytes, all.extraBytes());
}

void dropFenced(const FencedBuffer& buffer) {
    unmapSlot(buffer.slot);
    if (buffer.poolAddress == 0 && !buffer.slot.isOnHost)
        fences().allocatedBytes -= buffer.size;
}

void keepAsSpare(FencedBuffer freed, const Buffer& buffer) {
    freed.slot.ticket = std::max(buffer.contents.lastTicket, buffer.contents.readyTicket);
    const SpareKey key{freed.slot.length, freed.stream, buffer.isUsedElsewhere ? freed.poolAddress : 0};
    slotsFor(key)[key].push_back(freed.slot);
    fences().spareBytes += freed.slot.length;
}

// The buffer keeps its address and its bytes. The GPU is idle.
void moveToHost(FencedBuffer& buffer) {
    Slot& slot = buffer.slot;
    const uint64_t staging = addressesFor(slot.length);
    const CUmemGenericAllocationHandle memory = staging ? createPages(slot.length, CU_MEM_LOCATION_TYPE_HOST_NUMA) : 0;
    if (memory == 0)
        return;
    CUresult status = mapPages(staging, slot.length, memory) ? CUDA_SUCCESS : CUDA_ERROR_MAP_FAILED;
    if (status == CUDA_SUCCESS)
        status = DRIVER(cuMemcpy)(staging, slot.start, slot.length);
    if (status == CUDA_SUCCESS)
        status = DRIVER(cuCtxSynchronize)();
    DRIVER(cuMemUnmap)(staging, slot.length);
    if (status == CUDA_SUCCESS) {
        DRIVER(cuMemUnmap)(slot.start, slot.length);
        mapPages(slot.start, slot.length, memory);
        slot.isOnHost = true;
        fences().mappedBytes -= slot.length;
        fences().allocatedBytes -= buffer.poolAddress == 0 ? buffer.size : 0;
    }
    DRIVER(cuMemRelease)(memory);
}

// Each access to such a buffer then crosses the bus, so this is done only as far as it is needed, and if it helps.
void moveSlotsToHost(uint64_t wantedBytes) {
    const uint64_t needed = wantedBytes + 2 * pageSize;
    if (freeGpuMemory() + fences().extraBytes() < needed)
        return;
    for (std::optional<FencedBuffer>& buffer : fences().live)
        if (buffer && !buffer->slot.isOnHost && freeGpuMemory() < needed)
            moveToHost(*buffer);
}

bool isToBeFenced(const Allocation& allocation) {
    if (allocation.size == 0 || allocation.size > reservedSize || isCapturing())
        return false;
    if (allocation.source == Allocation::Source::Pool)
        return allocation.block.mayMove && !allocation.block.isOfGraph && mayFenceTensors();
    return allocation.source == Allocation::Source::New && allocation.kind == MemoryKind::Device &&
           mayFenceAllocations();
}

// Once there is a pool, the allocations are its segments.
bool couldUseFence(const Allocation& allocation) {
    if (allocation.source == Allocation::Source::New)
        return allocation.kind != MemoryKind::PinnedHost && shared()->journal.checks.pools == 0;
    return allocation.source == Allocation::Source::Pool;
}

template <typename Work>
void withFences(Work work) {
    const std::lock_guard locked(fences().lock);
    asAgent(work);
}

CUresult release(const Buffer& buffer, const Next& next) {
    const bool isPooled = buffer.kind == MemoryKind::Pooled;
    if (!isAmongFences(buffer.address)) {
        const CUresult status = next();
        // The pool gives memory back, and the driver has waited for the GPU.
        if (status == CUDA_SUCCESS && buffer.isSegment && buffer.kind == MemoryKind::Device)
            withFences(unmapSpareSlots);
        return status;
    }
    const CUresult status = isPooled ? CUDA_SUCCESS : asAgent([] { return DRIVER(cuCtxSynchronize)(); });
    withFences([&] {
        const std::optional<FencedBuffer> freed = takeLive(buffer.slot);
        if (freed && isPooled)
            keepAsSpare(*freed, buffer);
        else if (freed)
            dropFenced(*freed);
    });
    return status;
}

// Mappings outlast their context, but allocations do not.
void dropAllIfContextIsGone() {
    Fences& all = fences();
    if (!all.context || isAlive(all.context, all.contextId))
        return;
    for (uint32_t number = 0; number < all.live.size(); ++number)
        if (const std::optional<FencedBuffer> buffer = takeLive(number))
            dropFenced(*buffer);
    unmapSpareSlots();
    all.context = nullptr;
}

} // namespace

CUresult placeFences(Operation& operation, const Next& next) {
    if (!operation.effects)
        return next();
    Effects& effects = *operation.effects;
    if (auto* allocation = operation.as<Allocation>()) {
        if (isToBeFenced(*allocation))
            withFences([&] { fence(*allocation, effects); });
        else if (couldUseFence(*allocation))
            ++std::atomic_ref(shared()->journal.operations.unfencedBuffers);
        return allocation->isFenced ? CUDA_SUCCESS : next();
    }
    if (effects.buffer)
        return release(*effects.buffer, next);
    const CUresult status = next();
    if (operation.isAnyOf<ContextEnd>())
        withFences(dropAllIfContextIsGone);
    return status;
}

bool isAmongFences(uint64_t address) {
    const uint64_t start = fences().reservedStart;
    return start != 0 && address - start < reservedSize;
}

bool expectsFence() {
    return hasChecks(MemoryCheck) && mayFenceTensors() && !fences().hasJustFailed;
}

std::shared_ptr<Buffer> fencedBufferAt(uint64_t address) {
    const std::shared_ptr<Buffer> buffer = isAmongFences(address) ? bufferAt(address) : nullptr;
    return buffer && !buffer->isFreed ? buffer : nullptr;
}

uint64_t bytesHeldForFences() {
    const std::lock_guard locked(fences().lock);
    return fences().extraBytes();
}

bool giveUpFences(uint64_t wantedBytes) {
    if (bytesHeldForFences() == 0 || isCapturing())
        return false;
    ThreadHold others;
    const bool isAlone = others.begin(holdTimeout());
    const uint64_t before = bytesHeldForFences();
    withFences([&] {
        if (wantedBytes > fences().gpuBytes)
            return;
        fences().budget = 0;
        const bool isIdle = isAlone ? awaitCurrentContext(60s) : false;
        if (!isIdle)
            return;
        unmapSpareSlots();
        moveSlotsToHost(wantedBytes);
    });
    return bytesHeldForFences() != before;
}

} // namespace warplight::agent
