#include "engine/agent/snapshot.h"

#include <chrono>
#include <span>
#include <utility>

namespace warplight::agent {
namespace {

// Left free on the GPU, for the launch's own stack and the copy of its module.
constexpr size_t headroom = size_t(1) << 30;

struct Arena {
    uint64_t address = 0;
    size_t size = 0;
    bool isOnHost = false;
} arena;

size_t freeGpuMemory() {
    size_t free = 0;
    size_t total = 0;
    callDriver("cuMemGetInfo_v2", &free, &total);
    return free;
}

void releaseArena() {
    mailbox()->replay.rangeCount = 0;
    if (arena.isOnHost)
        free(reinterpret_cast<void*>(arena.address));
    else if (arena.address)
        callDriver("cuMemFree_v2", arena.address);
    arena = {};
}

bool reserveArena(size_t size) {
    if (arena.address && arena.size >= size)
        return true;
    releaseArena();
    arena.isOnHost = freeGpuMemory() < size + headroom || callDriver("cuMemAlloc_v2", &arena.address, size) != 0;
    if (arena.isOnHost)
        arena.address = reinterpret_cast<uint64_t>(malloc(size));
    arena.size = size;
    return arena.address != 0;
}

size_t pinnedBefore = 0;

size_t digestOfPinnedMemory() {
    size_t digest = 0;
    for (const AllocationRecord& allocation : liveAllocations())
        if (allocation.kind == MemoryKind::PinnedHost)
            digest = digest * 31 + std::hash<std::string_view>()(
                                       {reinterpret_cast<const char*>(allocation.address), allocation.size});
    return digest;
}

bool copyRanges(bool back, Handle stream) {
    const ReplayBox& box = mailbox()->replay;
    for (const SavedRange& range : std::span(box.ranges).first(box.rangeCount))
        if (callDriver("cuMemcpyAsync", back ? range.address : range.copy, back ? range.copy : range.address,
                       size_t(range.size), stream) != 0)
            return false;
    return callDriver("cuStreamSynchronize", stream) == 0;
}

} // namespace

Saving saveMemory(const std::vector<Variable>& variables, Handle stream) {
    constexpr uint64_t alignment = 256;
    const auto start = std::chrono::steady_clock::now();
    ReplayBox& box = mailbox()->replay;
    std::vector<SavedRange> ranges;
    uint64_t hostBytes = 0;
    box.bytes = 0;
    const auto add = [&](uint64_t address, uint64_t size) {
        ranges.push_back({address, size, box.bytes});
        box.bytes += (size + alignment - 1) / alignment * alignment;
    };
    for (const AllocationRecord& allocation : liveAllocations()) {
        if (allocation.kind != MemoryKind::PinnedHost)
            add(allocation.address, allocation.size);
        else
            hostBytes += allocation.size;
    }
    for (const Variable& variable : variables)
        if (variable.space != 'c')
            add(variable.original, variable.size);
    const uint64_t gpuBytes = std::exchange(box.bytes, box.bytes + hostBytes);
    if (box.bytes > box.budget || ranges.size() > box.ranges.size())
        return Saving::OverBudget;
    if (!reserveArena(gpuBytes + alignment))
        return Saving::Failed;
    box.rangeCount = 0;
    for (const SavedRange& range : ranges)
        box.ranges[box.rangeCount++] = {range.address, range.size, arena.address + range.copy};
    box.isOnHost = arena.isOnHost;
    if (!copyRanges(false, stream))
        return releaseArena(), Saving::Failed;
    pinnedBefore = digestOfPinnedMemory();
    box.microseconds = uint64_t((std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1));
    return Saving::Held;
}

bool hasPinnedMemoryChanged() {
    return digestOfPinnedMemory() != pinnedBefore;
}

bool restoreMemory(Handle stream) {
    return copyRanges(true, stream);
}

void makeRoomFor(size_t size) {
    const std::unique_lock turn(replayTurn(), std::try_to_lock);
    if (turn && arena.address && !arena.isOnHost && !isCapturing())
        warplight_agent_work([&] { return freeGpuMemory() < size + headroom && (releaseArena(), true); });
}

void dropSavedMemory() {
    const std::unique_lock turn(replayTurn(), std::try_to_lock);
    if (turn && arena.address && !isCapturing())
        warplight_agent_work([] { return releaseArena(), true; });
}

} // namespace warplight::agent
