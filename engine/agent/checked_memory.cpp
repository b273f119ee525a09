#include "engine/agent/checked_memory.h"

#include "engine/agent/contexts.h"

#include <algorithm>
#include <deque>

namespace warplight::agent {
namespace {

struct GuardedAllocation {
    uint64_t size = 0;
    uint64_t gap = 0;
    uint64_t context = 0;
    MemoryKind kind = MemoryKind::Device;
    bool isQuarantined = false;
};

struct GuardedMemory {
    std::mutex lock;
    std::map<uint64_t, MemoryMap> mapsByContext;
    std::map<uint64_t, GuardedAllocation> allocations;
    std::deque<uint64_t> quarantined;
    uint64_t quarantinedBytes = 0;
    uint64_t gapBytes = 0;
    uint64_t mostGapBytes = 0;
};

GuardedMemory& guarded() {
    static auto* instance = new GuardedMemory;
    return *instance;
}

bool guardsMemory() {
    return hasChecks(MemoryCheck | InitCheck);
}

// From here on, the caller has the lock.
MemoryMap& mapOf(uint64_t context) {
    return guarded().mapsByContext.try_emplace(context, hasChecks(InitCheck)).first->second;
}

void dropAllocation(uint64_t address) {
    const auto gone = guarded().allocations.extract(address);
    if (!gone)
        return;
    const GuardedAllocation& allocation = gone.mapped();
    mapOf(allocation.context).forget(address, allocation.size);
    guarded().gapBytes -= allocation.gap;
    if (allocation.isQuarantined) {
        guarded().quarantinedBytes -= allocation.size + allocation.gap;
        std::erase(guarded().quarantined, address);
    }
}

void freeOldestInQuarantine() {
    const uint64_t address = guarded().quarantined.front();
    dropAllocation(address);
    asAgent([address] { DRIVER(cuMemFree)(address); });
}

// The one in whose bytes or gap the address lies, or the end.
auto allocationAround(uint64_t address) {
    auto& allocations = guarded().allocations;
    const auto next = allocations.upper_bound(address);
    if (next == allocations.begin())
        return allocations.end();
    const auto& [start, allocation] = *std::prev(next);
    return address - start < allocation.size + allocation.gap ? std::prev(next) : allocations.end();
}

} // namespace

uint64_t gapAfter(MemoryKind kind, uint64_t size) {
    constexpr uint64_t least = 4096;
    constexpr uint64_t greatest = 1 << 20;
    constexpr uint64_t fraction = 128;
    // A captured allocation belongs to its graph, which may give the address to several.
    const bool isInGraph = kind == MemoryKind::StreamOrdered && isCapturing();
    if (!guardsMemory() || size == 0 || size > INT64_MAX || isInGraph || kind == MemoryKind::PinnedHost)
        return 0;
    const uint64_t wanted = std::clamp(size / fraction, least, greatest);
    // It ends where the driver can put the next allocation, so that nothing in between is unknown.
    constexpr uint64_t driversStep = 512;
    return (size + wanted + driversStep - 1) / driversStep * driversStep - size;
}

void markAllocated(MemoryKind kind, uint64_t address, uint64_t size, uint64_t gap) {
    if (gap == 0)
        return;
    const uint64_t context = asAgent(currentContextId);
    const std::lock_guard locked(guarded().lock);
    dropAllocation(address);
    guarded().allocations[address] = {size, gap, context, kind};
    guarded().gapBytes += gap;
    if (guarded().gapBytes > guarded().mostGapBytes) {
        shared()->journal.checks.extraBytes += guarded().gapBytes - guarded().mostGapBytes;
        guarded().mostGapBytes = guarded().gapBytes;
    }
    // The host writes managed memory without telling anyone.
    asAgent([&] { mapOf(context).allocate(address, size, gap, kind != MemoryKind::Managed); });
}

bool quarantine(uint64_t address) {
    constexpr uint64_t mostBytes = uint64_t(256) << 20;
    constexpr size_t mostAllocations = 4096;
    if (!hasChecks(MemoryCheck) || isCapturing())
        return false;
    // As freeing would. After a fault, the program is to get the driver's own answer.
    const bool isHealthy = asAgent([] { return DRIVER(cuCtxSynchronize)(); }) == CUDA_SUCCESS;
    const std::lock_guard locked(guarded().lock);
    const auto found = guarded().allocations.find(address);
    if (found == guarded().allocations.end() || !isHealthy || found->second.size > mostBytes / 2)
        return false;
    GuardedAllocation& allocation = found->second;
    // A second free is to fail as it would have.
    if (allocation.isQuarantined) {
        dropAllocation(address);
        asAgent([address] { DRIVER(cuMemFree)(address); });
        return false;
    }
    allocation.isQuarantined = true;
    mapOf(allocation.context).free(address, allocation.size + granuleSize - 1);
    guarded().quarantined.push_back(address);
    guarded().quarantinedBytes += allocation.size + allocation.gap;
    while (guarded().quarantinedBytes > mostBytes || guarded().quarantined.size() > mostAllocations)
        freeOldestInQuarantine();
    return true;
}

bool emptyQuarantine() {
    const std::lock_guard locked(guarded().lock);
    const bool hadAny = !guarded().quarantined.empty();
    while (!guarded().quarantined.empty())
        freeOldestInQuarantine();
    return hadAny;
}

void markReleased(uint64_t address) {
    if (!guardsMemory())
        return;
    const std::lock_guard locked(guarded().lock);
    dropAllocation(address);
}

void forgetDeadMemory() {
    if (!guardsMemory())
        return;
    const std::lock_guard locked(guarded().lock);
    std::vector<uint64_t> dead;
    for (const auto& [address, allocation] : guarded().allocations)
        if (!driverHasMemoryAt(address))
            dead.push_back(address);
    std::ranges::for_each(dead, dropAllocation);
}

bool reachesIntoGap(uint64_t address, uint64_t size) {
    if (!guardsMemory() || size == 0)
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

void markWritten(uint64_t address, uint64_t size) {
    if (!hasChecks(InitCheck))
        return;
    const std::lock_guard locked(guarded().lock);
    if (const auto found = allocationAround(address); found != guarded().allocations.end())
        mapOf(found->second.context).noteWritten(address, size);
}

void markAllWritten() {
    if (!hasChecks(InitCheck))
        return;
    const std::lock_guard locked(guarded().lock);
    for (auto& [context, map] : guarded().mapsByContext)
        map.noteAllWritten();
}

bool publishMemoryMap(uint64_t context, CUstream stream, CheckControl& control) {
    if (!guardsMemory())
        return true;
    const std::lock_guard locked(guarded().lock);
    // A kernel can write another GPU's memory, of which its own map knows nothing.
    for (auto& [owner, map] : guarded().mapsByContext)
        if (owner != context)
            map.noteAllWritten();
    return mapOf(context).publish(stream, control);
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
