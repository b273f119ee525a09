#include "engine/agent/snapshot.h"

#include "engine/agent/contexts.h"
#include "engine/agent/history.h"

namespace warplight::agent {
namespace {

// Left free on the GPU, for the launch's own stack and the copy of its kernel.
constexpr size_t headroom = size_t(1) << 30;

struct Arena {
    CUdeviceptr address = 0;
    size_t size = 0;
    bool isOnHost = false;
} arena;

size_t pinnedBefore = 0;
std::atomic<bool> hasSharedMemory;

size_t freeGpuMemory() {
    size_t free = 0;
    size_t total = 0;
    DRIVER(cuMemGetInfo)(&free, &total);
    return free;
}

void releaseArena() {
    mailbox()->replay.ranges.clear();
    if (arena.isOnHost)
        free(reinterpret_cast<void*>(arena.address));
    else if (arena.address)
        DRIVER(cuMemFree)(arena.address);
    arena = {};
}

bool reserveArena(size_t size) {
    if (arena.address && arena.size >= size)
        return true;
    releaseArena();
    arena.size = size;
    if (freeGpuMemory() >= size + headroom && DRIVER(cuMemAlloc)(&arena.address, size) == CUDA_SUCCESS)
        return true;
    arena.isOnHost = true;
    arena.address = reinterpret_cast<CUdeviceptr>(malloc(size));
    return arena.address != 0;
}

size_t digestOfPinnedMemory() {
    size_t digest = 0;
    for (const AllocationRecord& allocation : liveAllocations()) {
        const std::string_view bytes(reinterpret_cast<const char*>(allocation.address), allocation.size);
        if (allocation.kind == MemoryKind::PinnedHost)
            digest = digest * 31 + std::hash<std::string_view>()(bytes);
    }
    return digest;
}

enum class Direction { Save, Restore };

bool copyRanges(Direction direction, CUstream stream) {
    for (const SavedRange& range : mailbox()->replay.ranges) {
        const CUdeviceptr from = direction == Direction::Save ? range.address : range.copy;
        const CUdeviceptr to = direction == Direction::Save ? range.copy : range.address;
        if (DRIVER(cuMemcpyAsync)(to, from, range.size, stream) != CUDA_SUCCESS)
            return false;
    }
    return DRIVER(cuStreamSynchronize)(stream) == CUDA_SUCCESS;
}

} // namespace

std::mutex& savedMemoryTurn() {
    static auto* turn = new std::mutex;
    return *turn;
}

Saving saveMemory(const std::vector<WritableVariable>& variables, CUstream stream) {
    constexpr uint64_t alignment = 256;
    const Clock::time_point start = Clock::now();
    ReplayBox& box = mailbox()->replay;
    std::vector<SavedRange> ranges;
    uint64_t gpuBytes = 0;
    uint64_t hostBytes = 0;
    const auto add = [&](uint64_t address, uint64_t size) {
        ranges.push_back({address, size, gpuBytes});
        gpuBytes += (size + alignment - 1) / alignment * alignment;
    };
    for (const AllocationRecord& allocation : liveAllocations()) {
        if (allocation.kind == MemoryKind::PinnedHost)
            hostBytes += allocation.size;
        else
            add(allocation.address, allocation.size);
    }
    for (const WritableVariable& variable : variables)
        add(variable.address, variable.size);
    box.bytes = gpuBytes + hostBytes;
    if (box.bytes > box.budget || ranges.size() > box.ranges.items.size())
        return Saving::OverBudget;
    if (!reserveArena(gpuBytes + alignment))
        return Saving::Failed;
    box.ranges.clear();
    for (const SavedRange& range : ranges)
        box.ranges.add({range.address, range.size, arena.address + range.copy});
    box.isOnHost = arena.isOnHost;
    if (!copyRanges(Direction::Save, stream)) {
        releaseArena();
        return Saving::Failed;
    }
    pinnedBefore = digestOfPinnedMemory();
    box.microseconds = uint64_t((Clock::now() - start) / std::chrono::microseconds(1));
    return Saving::Held;
}

bool hasPinnedMemoryChanged() {
    return digestOfPinnedMemory() != pinnedBefore;
}

bool restoreMemory(CUstream stream) {
    return copyRanges(Direction::Restore, stream);
}

void makeRoomFor(size_t size) {
    const std::unique_lock turn(savedMemoryTurn(), std::try_to_lock);
    if (!turn || !arena.address || arena.isOnHost || isCapturing())
        return;
    asAgent([size] {
        if (freeGpuMemory() < size + headroom)
            releaseArena();
    });
}

void dropSavedMemory() {
    const std::unique_lock turn(savedMemoryTurn(), std::try_to_lock);
    if (turn && arena.address && !isCapturing())
        asAgent(releaseArena);
}

void noteSharedMemory() {
    hasSharedMemory = true;
    noteOtherWork();
}

bool sharesMemory() {
    return hasSharedMemory;
}

} // namespace warplight::agent
