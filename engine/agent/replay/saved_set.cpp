#include "engine/agent/replay/saved_set.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/graph_memory.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/addresses.h"
#include "engine/agent/replay/arena.h"

#include <algorithm>
#include <map>
#include <set>

namespace warplight::agent {
namespace {

struct ExposedVariables {
    std::mutex lock;
    std::set<uint64_t> addresses;
};

constexpr auto exposedVariables = neverDestroyed<ExposedVariables>;

// Those of the kernel's words that may be addresses, but point into nothing that the agent has seen being allocated.
std::vector<uint64_t> untrackedPointersAmong(std::vector<uint64_t> pointers) {
    constexpr uint64_t lowestAddress = 1 << 16;
    std::erase_if(pointers, [](uint64_t word) {
        return word < lowestAddress || word >= regionCount * regionSize || serialOfAllocationAt(word) != 0 ||
               isRetainedGraphMemory(word);
    });
    pointers.erase(std::unique(pointers.begin(), pointers.end()), pointers.end());
    return pointers;
}

// Those of the kernel's own module, those that it points into, and those whose address the host has asked for.
std::vector<AllocationRecord> variablesInReach(const std::vector<WritableVariable>& own,
                                               std::vector<uint64_t> pointers) {
    std::map<uint64_t, uint64_t> sizes;
    for (const WritableVariable& variable : own)
        sizes[variable.address] = variable.size;
    {
        const std::lock_guard locked(exposedVariables().lock);
        std::erase_if(exposedVariables().addresses, [](uint64_t address) { return !driverHasMemoryAt(address); });
        pointers.insert(pointers.end(), exposedVariables().addresses.begin(), exposedVariables().addresses.end());
    }
    for (const uint64_t pointer : pointers)
        if (const std::optional<AddressRange> range = driversRangeAround(pointer))
            sizes.emplace(range->start, range->length);
    std::vector<AllocationRecord> variables;
    variables.reserve(sizes.size());
    for (const auto& [address, size] : sizes)
        variables.push_back({.address = address,
                             .size = size,
                             .kind = hostMayWrite(address) ? MemoryKind::Managed : MemoryKind::Device});
    return variables;
}

} // namespace

void noteExposedVariable(uint64_t address) {
    const std::lock_guard locked(exposedVariables().lock);
    exposedVariables().addresses.insert(address);
}

void SavedSet::save(const AllocationRecord& allocation) {
    saved.push_back({allocation.address, allocation.size, bytes});
    bytes += Arena::roomFor(allocation.size);
    const bool isManaged = allocation.kind == MemoryKind::Managed;
    if (isManaged && allocation.address % digestAlignment == 0)
        savedManaged.push_back({allocation.address, allocation.size});
    else if (isManaged || allocation.kind == MemoryKind::PinnedHost)
        savedOnHost.push_back({allocation.address, allocation.size});
}

SavedSet chooseSavedSet(const std::vector<WritableVariable>& variables, const std::vector<uint64_t>& pointers,
                        uint64_t room) {
    // Each is a call to the driver, where one kernel takes the digests of all.
    constexpr size_t mostSavedUnasked = 256;
    SavedSet set;
    std::vector<uint64_t> untracked = untrackedPointersAmong(pointers);
    std::vector<AllocationRecord> others;
    for (const AllocationRecord& variable : variablesInReach(variables, untracked)) {
        const bool isOwn = std::ranges::count(variables, variable.address, &WritableVariable::address) > 0;
        if (isOwn || isPointedInto(variable, untracked) || variable.address % digestAlignment != 0)
            set.save(variable);
        else
            others.push_back(variable);
    }
    std::erase_if(untracked, driverHasMemoryAt);
    set.reachesPageableMemory = reachesPageableMemory(untracked);
    for (const AllocationRecord& allocation : liveAllocations()) {
        if (!kernelMayWrite(allocation))
            continue;
        const bool isReached = isPointedInto(allocation, pointers);
        const std::optional<OtherUsers> users = otherUsersOf(allocation);
        if (users && !isReached && allocation.address % digestAlignment == 0) {
            set.unsavedOnGpu.push_back({allocation.address, allocation.size});
            set.unsavedShared.push_back(allocation.address);
            continue;
        }
        if (users)
            set.otherUsers.push_back(*users);
        const bool isPinned = allocation.kind == MemoryKind::PinnedHost;
        if (isReached || (!isPinned && allocation.address % digestAlignment != 0))
            set.save(allocation);
        else if (isPinned)
            set.unsavedOnHost.push_back({allocation.address, allocation.size});
        else
            others.push_back(allocation);
    }
    std::ranges::stable_sort(others, {}, &AllocationRecord::size);
    for (const AllocationRecord& allocation : others) {
        if (set.bytes + allocation.size <= room && set.saved.size() < mostSavedUnasked)
            set.save(allocation);
        else
            set.unsavedOnGpu.push_back({allocation.address, allocation.size});
    }
    return set;
}

} // namespace warplight::agent
