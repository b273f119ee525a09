#include "engine/agent/snapshot.h"

#include "engine/agent/arena.h"
#include "engine/agent/contexts.h"
#include "engine/agent/history.h"

#include <algorithm>

namespace warplight::agent {
namespace {

Arena arena;
std::atomic<Saving> sharing = Saving::None;

// By address.
using Digests = std::map<uint64_t, size_t>;

Digests& pinnedBefore() {
    static auto* digests = new Digests;
    return *digests;
}

void releaseArena() {
    mailbox()->replay.ranges.clear();
    arena.release();
}

// Half of the room, since the first pass's result needs as much again.
uint64_t grownBudget() {
    const size_t room = freeGpuMemory() + arena.bytesOnGpu();
    return room > Arena::headroom ? (room - Arena::headroom) / 2 : 0;
}

Digests digestsOfPinnedMemory() {
    Digests digests;
    for (const AllocationRecord& allocation : liveAllocations()) {
        const std::string_view bytes(reinterpret_cast<const char*>(allocation.address), allocation.size);
        if (allocation.kind == MemoryKind::PinnedHost)
            digests[allocation.address] = std::hash<std::string_view>()(bytes);
    }
    return digests;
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
    box.allowedBytes = box.budgetGrows && box.bytes > box.budget ? std::max(box.budget, grownBudget()) : box.budget;
    if (box.bytes > box.allowedBytes)
        return Saving::OverBudget;
    if (ranges.size() > box.ranges.items.size())
        return Saving::TooManyAllocations;
    box.ranges.clear();
    const bool hasRoom = arena.reserve(gpuBytes + alignment);
    if (!hasRoom)
        return Saving::NoRoom;
    for (const SavedRange& range : ranges)
        box.ranges.add({range.address, range.size, arena.address() + range.copy});
    box.isOnHost = arena.isOnHost();
    const bool isCopied = copyRanges(box.ranges, Direction::Save, stream);
    if (!isCopied) {
        releaseArena();
        return Saving::CopyFailed;
    }
    pinnedBefore() = digestsOfPinnedMemory();
    box.microseconds = uint64_t((Clock::now() - start) / std::chrono::microseconds(1));
    return Saving::Held;
}

uint64_t changedPinnedMemory() {
    for (const auto& [address, digest] : digestsOfPinnedMemory()) {
        const auto before = pinnedBefore().find(address);
        if (before == pinnedBefore().end() || before->second != digest)
            return address;
    }
    return 0;
}

bool restoreMemory(CUstream stream) {
    return copyRanges(mailbox()->replay.ranges, Direction::Restore, stream);
}

void dropIfOverBudget() {
    if (mailbox()->replay.bytes > mailbox()->replay.budget && !isCapturing())
        releaseArena();
}

void makeRoomFor(size_t size) {
    const std::unique_lock turn(savedMemoryTurn(), std::try_to_lock);
    if (!turn || arena.bytesOnGpu() == 0 || !mailbox() || isCapturing())
        return;
    asAgent([size] {
        if (freeGpuMemory() < size + Arena::headroom)
            releaseArena();
    });
}

size_t savedBytesOnThisGpu() {
    const std::unique_lock turn(savedMemoryTurn(), std::try_to_lock);
    if (!turn || arena.bytesOnGpu() == 0 || isCapturing())
        return 0;
    return asAgent(currentContextId) == arena.context() ? arena.bytesOnGpu() : 0;
}

void dropSavedMemory() {
    const std::unique_lock turn(savedMemoryTurn(), std::try_to_lock);
    if (turn && arena.address() && mailbox() && !isCapturing())
        asAgent(releaseArena);
}

void noteSharedMemory(Saving how) {
    sharing = how;
}

std::optional<Saving> howMemoryIsShared() {
    const Saving how = sharing;
    return how == Saving::None ? std::nullopt : std::optional(how);
}

} // namespace warplight::agent
