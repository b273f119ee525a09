#include "engine/agent/snapshot.h"

#include "engine/agent/arena.h"
#include "engine/agent/contexts.h"
#include "engine/agent/digests.h"
#include "engine/agent/saved_set.h"

#include <algorithm>

namespace warplight::agent {
namespace {

Arena arena;

// What was not saved, and what it held.
struct Unsaved {
    std::vector<SavedRange> onGpu;
    std::vector<SavedRange> onHost;
    std::vector<uint64_t> gpuDigests;
    std::vector<uint64_t> hostDigests;
    std::vector<SavedRange> savedOnHost;
    std::vector<uint64_t> savedHostDigests;
    std::vector<SavedRange> savedManaged;
    std::vector<uint64_t> managedDigests;
    std::vector<uint64_t> shared;
    std::vector<uint64_t> everWritten; // The next launch is likely to write there too.
};

Unsaved& unsaved() {
    static auto* instance = new Unsaved;
    return *instance;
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

std::vector<uint64_t> hostDigestsOf(const std::vector<SavedRange>& ranges) {
    std::vector<uint64_t> digests(ranges.size());
    std::ranges::transform(ranges, digests.begin(), [](const SavedRange& range) {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(range.address), range.size});
    });
    return digests;
}

// The address of the first whose digests differ, or 0.
uint64_t firstChanged(const std::vector<SavedRange>& ranges, const std::vector<uint64_t>& before,
                      const std::vector<uint64_t>& now) {
    const auto index = size_t(std::ranges::mismatch(before, now).in1 - before.begin());
    return index < ranges.size() ? ranges[index].address : 0;
}

// Returns why the others who use the memory cannot be kept waiting, if they cannot.
std::optional<Saving> holdPeers(const std::vector<Sharing>& sharings, PeerHold& peers) {
    std::vector<std::string> circles;
    for (const Sharing& sharing : sharings) {
        if (!hasGuests(sharing.circle))
            return sharing.refusal;
        circles.push_back(sharing.circle);
    }
    const bool areHeld = peers.begin(circles);
    return areHeld ? std::nullopt : std::optional(Saving::BusyPeer);
}

Saving copyAndWatch(const SavedSet& set, CUstream stream) {
    ReplayBox& box = mailbox()->replay;
    box.ranges.clear();
    const bool hasRoom = arena.reserve(set.bytes + 1);
    if (!hasRoom)
        return Saving::NoRoom;
    for (const SavedRange& range : set.saved)
        box.ranges.add({range.address, range.size, arena.address() + range.copy});
    box.isOnHost = arena.isOnHost();
    const bool isCopied = copyRanges(box.ranges, Direction::Save, stream);
    const std::optional<std::vector<uint64_t>> digests = digestsOf(set.unsavedOnGpu, stream);
    const std::optional<std::vector<uint64_t>> managedDigests = digestsOf(set.savedManaged, stream);
    if (!isCopied || !digests || !managedDigests) {
        releaseArena();
        return isCopied ? Saving::NoDigest : Saving::CopyFailed;
    }
    unsaved().onGpu = set.unsavedOnGpu;
    unsaved().gpuDigests = *digests;
    unsaved().shared = set.unsavedShared;
    unsaved().onHost = set.unsavedOnHost;
    unsaved().hostDigests = hostDigestsOf(set.unsavedOnHost);
    unsaved().savedOnHost = set.savedOnHost;
    unsaved().savedHostDigests = hostDigestsOf(set.savedOnHost);
    unsaved().savedManaged = set.savedManaged;
    unsaved().managedDigests = *managedDigests;
    return Saving::Held;
}

} // namespace

std::mutex& savedMemoryTurn() {
    static auto* turn = new std::mutex;
    return *turn;
}

Saving saveMemory(const std::vector<WritableVariable>& variables, std::vector<uint64_t> pointers, bool isGenerous,
                  PeerHold& peers, CUstream stream) {
    constexpr uint64_t usualRoom = uint64_t(256) << 20;
    const Clock::time_point start = Clock::now();
    ReplayBox& box = mailbox()->replay;
    pointers.insert(pointers.end(), unsaved().everWritten.begin(), unsaved().everWritten.end());
    std::ranges::sort(pointers);
    const auto largestBudget = [&box] { return box.budgetGrows ? std::max(box.budget, grownBudget()) : box.budget; };
    const SavedSet set =
        chooseSavedSet(variables, pointers, isGenerous ? largestBudget() : std::min(usualRoom, box.budget));
    box.bytes = set.bytes;
    box.allowedBytes = box.bytes > box.budget ? largestBudget() : box.budget;
    if (set.reachesPageableMemory)
        return Saving::PageableMemory;
    if (box.bytes > box.allowedBytes)
        return Saving::OverBudget;
    if (set.saved.size() > box.ranges.items.size())
        return Saving::TooManyAllocations;
    const std::optional<Saving> obstacle = holdPeers(set.sharings, peers);
    const Saving saving = obstacle ? *obstacle : copyAndWatch(set, stream);
    box.microseconds = uint64_t((Clock::now() - start) / std::chrono::microseconds(1));
    return saving;
}

Saving checkUnsavedMemory(CUstream stream) {
    const std::optional<std::vector<uint64_t>> managedNow = digestsOf(unsaved().savedManaged, stream);
    if (!managedNow)
        return Saving::NoDigest;
    mailbox()->replay.changedHostMemory =
        std::max(firstChanged(unsaved().savedOnHost, unsaved().savedHostDigests, hostDigestsOf(unsaved().savedOnHost)),
                 firstChanged(unsaved().savedManaged, unsaved().managedDigests, *managedNow));
    uint64_t& changed = mailbox()->replay.changedAllocation;
    changed = firstChanged(unsaved().onHost, unsaved().hostDigests, hostDigestsOf(unsaved().onHost));
    if (changed)
        return Saving::HostMemory;
    const std::optional<std::vector<uint64_t>> now = digestsOf(unsaved().onGpu, stream);
    if (!now)
        return Saving::NoDigest;
    changed = firstChanged(unsaved().onGpu, unsaved().gpuDigests, *now);
    if (std::ranges::count(unsaved().shared, changed) > 0)
        return Saving::SharedChanged;
    for (size_t i = 0; i < now->size(); ++i)
        if ((*now)[i] != unsaved().gpuDigests[i])
            unsaved().everWritten.push_back(unsaved().onGpu[i].address);
    return changed ? Saving::WroteOutside : Saving::Held;
}

bool restoreMemory(CUstream stream) {
    return copyRanges(rangesToPutBack(), Direction::Restore, stream);
}

std::vector<SavedRange> rangesToPutBack() {
    const ReplayBox& box = mailbox()->replay;
    std::vector<SavedRange> ranges(box.ranges.begin(), box.ranges.end());
    if (box.changedHostMemory == 0)
        std::erase_if(ranges, [](const SavedRange& range) {
            return std::ranges::count(unsaved().savedOnHost, range.address, &SavedRange::address) > 0 ||
                   std::ranges::count(unsaved().savedManaged, range.address, &SavedRange::address) > 0;
        });
    return ranges;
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

} // namespace warplight::agent
