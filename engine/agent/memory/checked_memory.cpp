#include "engine/agent/memory/checked_memory.h"

#include "engine/agent/buffers/buffer_map.h"
#include "engine/agent/buffers/effects.h"
#include "engine/agent/buffers/fences.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/memory/addresses.h"
#include "engine/agent/replay/arena.h"

#include <algorithm>
#include <deque>

namespace warplight::agent {
namespace {

struct GuardedAllocation {
    uint64_t size = 0;
    uint64_t redzone = 0;
    uint64_t context = 0;
    MemoryKind kind = MemoryKind::Device;
    bool isQuarantined = false;
    CUevent lastUse = nullptr; // If it has been freed in a stream's order.
    CUmemoryPool pool = nullptr;
};

struct GuardedMemory {
    std::mutex lock;
    std::map<uint64_t, ShadowMemory> mapsByContext;
    std::map<uint64_t, GuardedAllocation> allocations;
    std::deque<uint64_t> quarantined;
    uint64_t quarantinedBytes = 0;
    uint64_t redzoneBytes = 0;
    uint64_t mostRedzoneBytes = 0;
    std::atomic<bool> hasBeenPublished;
};

constexpr auto guarded = neverDestroyed<GuardedMemory>;

bool guardsMemory() {
    // `order` needs the redzones of pinned memory, so that no two buffers share a page.
    return hasChecks(MemoryCheck | InitCheck | OrderCheck);
}

// From here on, the caller has the lock.
ShadowMemory& mapOf(uint64_t context) {
    return guarded().mapsByContext.try_emplace(context, hasChecks(InitCheck)).first->second;
}

void dropAllocation(uint64_t address) {
    const auto gone = guarded().allocations.extract(address);
    if (!gone)
        return;
    const GuardedAllocation& allocation = gone.mapped();
    mapOf(allocation.context).forget(address, allocation.size);
    guarded().redzoneBytes -= allocation.redzone;
    if (allocation.isQuarantined) {
        guarded().quarantinedBytes -= allocation.size + allocation.redzone;
        std::erase(guarded().quarantined, address);
    }
}

void freeFromQuarantine(uint64_t address) {
    CUevent lastUse = guarded().allocations[address].lastUse;
    dropAllocation(address);
    asAgent([&] {
        const RelaxedCapture relaxed;
        if (lastUse) {
            DRIVER(cuEventSynchronize)(lastUse);
            DRIVER(cuEventDestroy)(lastUse);
        }
        DRIVER(cuMemFree)(address);
    });
}

// The work before its free may be waiting for this very thread.
bool isStillInUse(const GuardedAllocation& allocation) {
    return allocation.lastUse &&
           asAgent([&] { return DRIVER(cuEventQuery)(allocation.lastUse); }) == CUDA_ERROR_NOT_READY;
}

// The newest may exceed the usual room, as long as the GPU has much more to spare.
void trimQuarantine() {
    constexpr uint64_t usualBytes = uint64_t(256) << 20;
    constexpr size_t mostAllocations = 4096;
    constexpr uint64_t spareFactor = 4;
    std::deque<uint64_t>& waiting = guarded().quarantined;
    while (guarded().quarantinedBytes > usualBytes || waiting.size() > mostAllocations) {
        const bool mayStay = waiting.size() == 1 && asAgent(freeGpuMemory) / spareFactor > guarded().quarantinedBytes;
        if (mayStay || isStillInUse(guarded().allocations[waiting.front()]))
            return;
        freeFromQuarantine(waiting.front());
    }
}

// Null unless the program may free it now. A second free is to fail as it would have.
GuardedAllocation* allocationToQuarantine(uint64_t address) {
    const auto found = guarded().allocations.find(address);
    if (found == guarded().allocations.end() || found->second.kind == MemoryKind::PinnedHost ||
        found->second.kind == MemoryKind::Pooled)
        return nullptr;
    if (!found->second.isQuarantined)
        return &found->second;
    freeFromQuarantine(address);
    return nullptr;
}

void putInQuarantine(uint64_t address, GuardedAllocation& allocation) {
    allocation.isQuarantined = true;
    mapOf(allocation.context).free(address, allocation.size + granuleSize - 1);
    for (auto& [context, map] : guarded().mapsByContext)
        map.forgetForeign(address, allocation.size);
    guarded().quarantined.push_back(address);
    guarded().quarantinedBytes += allocation.size + allocation.redzone;
    trimQuarantine();
}

CUmemoryPool poolOf(uint64_t address) {
    CUmemoryPool pool = nullptr;
    DRIVER(cuPointerGetAttribute)(&pool, CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE, address);
    return pool;
}

// The one in whose bytes or redzone the address lies, or the end.
auto allocationAround(uint64_t address) {
    auto& allocations = guarded().allocations;
    const auto next = allocations.upper_bound(address);
    if (next == allocations.begin())
        return allocations.end();
    const auto& [start, allocation] = *std::prev(next);
    return address - start < allocation.size + allocation.redzone ? std::prev(next) : allocations.end();
}

uint64_t redzoneAfter(uint64_t size) {
    constexpr uint64_t least = 4096;
    constexpr uint64_t greatest = 1 << 20;
    constexpr uint64_t fraction = 128;
    if (size == 0 || size > INT64_MAX)
        return 0;
    const uint64_t wanted = std::clamp(size / fraction, least, greatest);
    // It ends where the driver can put the next allocation, so that nothing in between is unknown.
    constexpr uint64_t driversStep = 512;
    return (size + wanted + driversStep - 1) / driversStep * driversStep - size;
}

void markAllocated(MemoryKind kind, uint64_t address, uint64_t size, uint64_t redzone) {
    if (redzone == 0)
        return;
    const uint64_t context = asAgent(currentContextId);
    CUmemoryPool pool = kind == MemoryKind::StreamOrdered ? asAgent([address] { return poolOf(address); }) : nullptr;
    const std::lock_guard locked(guarded().lock);
    dropAllocation(address);
    guarded().allocations[address] = {.size = size, .redzone = redzone, .context = context, .kind = kind, .pool = pool};
    guarded().redzoneBytes += redzone;
    if (guarded().redzoneBytes > guarded().mostRedzoneBytes) {
        shared()->journal.checks.extraBytes += guarded().redzoneBytes - guarded().mostRedzoneBytes;
        guarded().mostRedzoneBytes = guarded().redzoneBytes;
    }
    // The host writes managed and pinned memory without telling anyone, and a pool may be of either kind.
    const bool isOfGpuAlone = kind != MemoryKind::Managed && kind != MemoryKind::PinnedHost &&
                              (!pool || !asAgent([address] { return hostMayWrite(address); }));
    mapOf(context).allocate(address, size, redzone, isOfGpuAlone);
}

// These two return whether the agent keeps the memory for now.
bool quarantine(uint64_t address) {
    // As freeing would. After a fault, the program is to get the driver's own answer.
    const bool isHealthy = asAgent([] { return DRIVER(cuCtxSynchronize)(); }) == CUDA_SUCCESS;
    const std::lock_guard locked(guarded().lock);
    GuardedAllocation* allocation = isHealthy ? allocationToQuarantine(address) : nullptr;
    if (allocation)
        putInQuarantine(address, *allocation);
    return allocation != nullptr;
}

bool quarantineAfter(CUstream stream, uint64_t address) {
    const std::lock_guard locked(guarded().lock);
    GuardedAllocation* allocation = allocationToQuarantine(address);
    if (!allocation || allocation->kind != MemoryKind::StreamOrdered)
        return false;
    allocation->lastUse = asAgent([stream] { return eventAfter(stream); });
    if (!allocation->lastUse)
        return false;
    putInQuarantine(address, *allocation);
    return true;
}

void markReleased(uint64_t address, uint64_t size) {
    const std::lock_guard locked(guarded().lock);
    if (const auto found = guarded().allocations.find(address); found != guarded().allocations.end())
        size = found->second.size;
    dropAllocation(address);
    // The map has nothing of a granule in which the memory begins.
    for (auto& [context, map] : guarded().mapsByContext)
        map.forgetForeign(address, size + (granuleSize - address % granuleSize) % granuleSize);
}

// Many programs of a framework never run a copy. What has been written must be followed from the start, though.
bool guardsBlocks() {
    return guarded().hasBeenPublished || hasChecks(InitCheck);
}

void markBlock(const PoolBlock& block, uint64_t address, uint64_t size, uint64_t redzone) {
    {
        const std::lock_guard locked(guarded().lock);
        for (auto& [context, map] : guarded().mapsByContext)
            map.forgetForeign(block.start, block.size);
    }
    if (redzone >= granuleSize && !block.isOfGraph)
        markAllocated(MemoryKind::Pooled, address, size, redzone);
}

void beginToGuardBlocks() {
    const bool wasGuarding = guardsBlocks();
    guarded().hasBeenPublished = true;
    if (wasGuarding)
        return;
    for (const std::shared_ptr<Buffer>& block : liveBlocks())
        markBlock(block->block, block->address, block->size, block->described().redzone);
}

void markBlockFreed(const Buffer& block) {
    const std::lock_guard locked(guarded().lock);
    dropAllocation(block.address);
    for (auto& [context, map] : guarded().mapsByContext)
        map.forgetForeign(block.address, block.size);
}

void forgetForeignMemory() {
    const std::lock_guard locked(guarded().lock);
    for (auto& [context, map] : guarded().mapsByContext)
        map.forgetForeign(0, UINT64_MAX);
}

void forgetDeadMemory() {
    const std::lock_guard locked(guarded().lock);
    std::vector<uint64_t> dead;
    for (const auto& [address, allocation] : guarded().allocations)
        if (!driverHasMemoryAt(address))
            dead.push_back(address);
    std::ranges::for_each(dead, dropAllocation);
}

AddressRange rangeOutsideMap(uint64_t address) {
    if (const std::optional<AddressRange> range = rangeInPool(address))
        return *range;
    return isAmongFences(address) ? AddressRange{address, 1, AddressUse::Unmapped} : rangeAround(address);
}

// The driver would refuse such a copy or fill, were it not for the redzone.
bool reachesIntoRedzone(const MemoryRange& range) {
    const uint64_t address = range.start;
    const uint64_t size = range.size;
    if (size == 0)
        return false;
    const std::lock_guard locked(guarded().lock);
    const auto found = allocationAround(address);
    if (found == guarded().allocations.end())
        return false;
    const auto& [start, allocation] = *found;
    // The driver lets a copy run past the end of pooled and managed memory.
    const bool isStrict = allocation.kind == MemoryKind::Device || allocation.kind == MemoryKind::Pitched;
    return isStrict && (allocation.isQuarantined || address - start + size > allocation.size);
}

// Up to the end of the allocation that the range starts in.
void markWritten(const MemoryRange& range) {
    if (range.extent == MemoryRange::Extent::Unknown)
        return markAllWritten();
    const std::lock_guard locked(guarded().lock);
    const uint64_t size = range.extent == MemoryRange::Extent::Exact ? range.size : UINT64_MAX;
    if (const auto found = allocationAround(range.start); found != guarded().allocations.end())
        mapOf(found->second.context).noteWritten(range.start, size);
}

void markShared(const Sharing& sharing) {
    if (sharing.kind != Sharing::Kind::Device || sharing.address == 0)
        return markAllWritten();
    const std::lock_guard locked(guarded().lock);
    if (const auto found = allocationAround(sharing.address); found != guarded().allocations.end())
        mapOf(found->second.context).noteWritten(found->first, found->second.size);
}

// The program must not lack memory because the checks hold some.
CUresult guardAllocation(Allocation& allocation, const Next& next) {
    if (allocation.source == Allocation::Source::New)
        allocation.redzone = redzoneAfter(allocation.size);
    CUresult status = next();
    if (allocation.source == Allocation::Source::Pool) {
        if (guardsBlocks())
            markBlock(allocation.block, allocation.address, allocation.size, allocation.redzone);
        return status;
    }
    const bool hasMadeRoom = status == CUDA_ERROR_OUT_OF_MEMORY ? emptyQuarantine() : false;
    if (hasMadeRoom)
        status = next();
    const bool hasRemovedFences = status == CUDA_ERROR_OUT_OF_MEMORY ? giveUpFences(allocation.size) : false;
    if (hasRemovedFences)
        status = next();
    if (status != CUDA_SUCCESS && allocation.redzone != 0) {
        allocation.redzone = 0;
        status = next();
    }
    if (status == CUDA_SUCCESS)
        markAllocated(allocation.kind, allocation.address, allocation.size, allocation.redzone);
    return status;
}

CUresult guardRelease(const Operation& operation, const Release& release, const Next& next) {
    if (release.isOfPool) {
        if (operation.effects && operation.effects->buffer && guardsBlocks())
            markBlockFreed(*operation.effects->buffer);
        return next();
    }
    bool isKept = false;
    // The address of a fenced buffer is not given out again anyway.
    if (release.mayBeDelayed && hasChecks(MemoryCheck) && !isCapturing() && !isAmongFences(release.address))
        isKept =
            operation.namesStream ? quarantineAfter(operation.stream, release.address) : quarantine(release.address);
    if (isKept)
        return CUDA_SUCCESS;
    markReleased(release.address, release.span);
    return next();
}

CUresult guardOperation(Operation& operation, const Next& next) {
    if (auto* allocation = operation.as<Allocation>())
        return guardAllocation(*allocation, next);
    if (const auto* release = operation.as<Release>())
        return guardRelease(operation, *release, next);
    if (const auto* transfer = operation.as<Transfer>()) {
        if (reachesIntoRedzone(transfer->written) || reachesIntoRedzone(transfer->read))
            return CUDA_ERROR_INVALID_VALUE;
        markWritten(transfer->written);
    }
    if (operation.isAnyOf<GraphLaunch>())
        markAllWritten();
    if (operation.isAnyOf<ModuleUnload>())
        forgetForeignMemory();
    const CUresult status = next();
    if (const auto* sharing = operation.as<Sharing>(); sharing && status == CUDA_SUCCESS)
        markShared(*sharing);
    if (operation.isAnyOf<ContextEnd>() && status == CUDA_SUCCESS) {
        asAgent(forgetDeadMemory);
        forgetForeignMemory();
    }
    return status;
}

} // namespace

CUresult guardMemory(Operation& operation, const Next& next) {
    const CUresult status = guardsMemory() ? guardOperation(operation, next) : next();
    if (status == CUDA_SUCCESS)
        followUnlistedMemory(operation);
    return status;
}

void stopGuardingSegment(uint64_t address) {
    const std::lock_guard locked(guarded().lock);
    const auto found = guarded().allocations.find(address);
    if (found != guarded().allocations.end() && found->second.kind != MemoryKind::Pooled)
        dropAllocation(address);
}

bool emptyQuarantine() {
    const std::lock_guard locked(guarded().lock);
    const bool hadAny = !guarded().quarantined.empty();
    while (!guarded().quarantined.empty())
        freeFromQuarantine(guarded().quarantined.front());
    return hadAny;
}

void endQuarantineAround(uint64_t address) {
    if (!hasChecks(MemoryCheck) || isCapturing())
        return;
    const std::lock_guard locked(guarded().lock);
    const auto found = allocationAround(address);
    if (found != guarded().allocations.end() && found->second.isQuarantined)
        freeFromQuarantine(found->first);
}

std::optional<uint64_t> sizeWithoutRedzone(uint64_t address) {
    if (!guardsMemory())
        return std::nullopt;
    if (const std::shared_ptr<Buffer> fenced = fencedBufferAt(address))
        return fenced->size;
    const std::lock_guard locked(guarded().lock);
    const auto found = allocationAround(address);
    if (found == guarded().allocations.end() || found->second.kind == MemoryKind::Pooled)
        return std::nullopt;
    return found->second.size;
}

bool isInQuarantine(uint64_t address) {
    const std::lock_guard locked(guarded().lock);
    const auto found = allocationAround(address);
    return found != guarded().allocations.end() && found->second.isQuarantined;
}

uint64_t bytesHeldForChecks(CUmemoryPool pool) {
    if (!guardsMemory())
        return 0;
    const uint64_t context = asAgent(currentContextId);
    const std::lock_guard locked(guarded().lock);
    uint64_t bytes = 0;
    for (const auto& [address, allocation] : guarded().allocations) {
        const uint64_t quarantined = allocation.isQuarantined ? allocation.size : 0;
        if (pool && allocation.pool == pool)
            bytes += quarantined + allocation.redzone;
        else if (!pool && allocation.context == context && allocation.kind == MemoryKind::Device)
            bytes += quarantined;
    }
    return bytes;
}

void markAllWritten() {
    if (!hasChecks(InitCheck))
        return;
    const std::lock_guard locked(guarded().lock);
    for (auto& [context, map] : guarded().mapsByContext)
        map.noteAllWritten();
}

bool publishShadowMemory(uint64_t context, CUstream stream, CheckControl& control) {
    if (!guardsMemory())
        return true;
    beginToGuardBlocks();
    const std::lock_guard locked(guarded().lock);
    // A kernel can write another GPU's memory, of which its own map knows nothing.
    for (auto& [owner, map] : guarded().mapsByContext)
        if (owner != context)
            map.noteAllWritten();
    return mapOf(context).publish(stream, control);
}

AddressRange answerAboutAddress(uint64_t context, uint64_t address) {
    const std::lock_guard locked(guarded().lock);
    AddressRange range{address, 1, AddressUse::Unmapped};
    // It is another context's, or has no place in the map. The driver would count its redzone in.
    if (const auto found = allocationAround(address); found == guarded().allocations.end())
        range = rangeOutsideMap(address);
    else if (!found->second.isQuarantined && address - found->first < found->second.size)
        range = {found->first, found->second.size, AddressUse::Mapped};
    if (range.use == AddressUse::Mapped)
        mapOf(context).addForeign(range.start, range.length);
    return range;
}

Bounds goodBoundsAround(uint64_t context, uint64_t address, CUstream stream) {
    const std::lock_guard locked(guarded().lock);
    const auto found = allocationAround(address);
    if (found == guarded().allocations.end())
        return {};
    const auto& [start, allocation] = *found;
    const bool isGood =
        allocation.context == context && !allocation.isQuarantined && mapOf(context).isAllWritten(start, stream);
    return isGood ? Bounds{start, allocation.size} : Bounds{};
}

} // namespace warplight::agent
