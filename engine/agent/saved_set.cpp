#include "engine/agent/saved_set.h"

#include "engine/agent/digests.h"
#include "engine/agent/history.h"

#include <algorithm>

namespace warplight::agent {

void SavedSet::save(uint64_t address, uint64_t size) {
    constexpr uint64_t alignment = 256;
    saved.push_back({address, size, bytes});
    bytes += (size + alignment - 1) / alignment * alignment;
}

SavedSet chooseSavedSet(const std::vector<WritableVariable>& variables, const std::vector<uint64_t>& pointers,
                        uint64_t room) {
    // Each is a call to the driver, where one kernel takes the digests of all.
    constexpr size_t mostSavedUnasked = 256;
    SavedSet set;
    for (const WritableVariable& variable : variables)
        set.save(variable.address, variable.size);
    std::vector<AllocationRecord> others;
    for (const AllocationRecord& allocation : liveAllocations()) {
        if (!kernelMayWrite(allocation))
            continue;
        const bool isReached = isPointedInto(allocation, pointers);
        const std::optional<Sharing> sharing = sharingOf(allocation);
        if (sharing && !isReached && allocation.address % digestAlignment == 0) {
            set.unsavedOnGpu.push_back({allocation.address, allocation.size});
            set.unsavedShared.push_back(allocation.address);
            continue;
        }
        if (sharing)
            set.sharings.push_back(*sharing);
        const bool isPinned = allocation.kind == MemoryKind::PinnedHost;
        if (isPinned)
            (isReached ? set.savedOnHost : set.unsavedOnHost).push_back({allocation.address, allocation.size});
        if (isReached || (!isPinned && allocation.address % digestAlignment != 0))
            set.save(allocation.address, allocation.size);
        else if (!isPinned)
            others.push_back(allocation);
    }
    std::ranges::stable_sort(others, {}, &AllocationRecord::size);
    for (const AllocationRecord& allocation : others) {
        if (set.bytes + allocation.size <= room && set.saved.size() < mostSavedUnasked)
            set.save(allocation.address, allocation.size);
        else
            set.unsavedOnGpu.push_back({allocation.address, allocation.size});
    }
    return set;
}

} // namespace warplight::agent
