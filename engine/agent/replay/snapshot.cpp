#include "engine/agent/replay/snapshot.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/replay/arena.h"
#include "engine/agent/replay/saved_set.h"

#include <algorithm>

namespace warplight::agent {
namespace {

Arena arena;

// What was not saved, and what it held.
struct Unsaved {
    std::mutex lock;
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

constexpr auto unsaved = neverDestroyed<Unsaved>;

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
Refusal holdPeers(const std::vector<OtherUsers>& otherUsers, PeerHold& peers) {
    std::vector<std::string> groups;
    for (const OtherUsers& users : otherUsers) {
        if (!hasOtherPeers(users.group))
            return users.refusal;
        groups.push_back(users.group);
    }
    const bool areHeld = peers.begin(groups);
    return areHeld ? Refusal::None : Refusal::BusyPeer;
}

Refusal copyAndWatch(const SavedSet& set, CUstream stream) {
    ReplayBox& box = mailbox()->replay;
    box.ranges.clear();
    const bool hasRoom = arena.reserve(set.bytes + 1);
    if (!hasRoom)
        return Refusal::NoRoom;
    for (const SavedRange& range : set.saved)
        box.ranges.add({range.address, range.size, arena.address() + range.copy});
    box.isOnHost = arena.isOnHost();
    const bool isCopied = copyRanges(box.ranges, Direction::Save, stream);
    const std::optional<std::vector<uint64_t>> digests = digestsOf(set.unsavedOnGpu, stream);
    const std::optional<std::vector<uint64_t>> managedDigests = digestsOf(set.savedManaged, stream);
    if (!isCopied || !digests || !managedDigests) {
        releaseArena();
        return isCopied ? Refusal::NoDigest : Refusal::CopyFailed;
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
    return Refusal::None;
}

// Saved memory must not be why the program runs out.
void makeRoomFor(size_t size) {
    const std::unique_lock locked(savedMemoryMutex(), std::try_to_lock);
    if (!locked || arena.bytesOnGpu() == 0 || isCapturing())
        return;
    asAgent([size] {
        if (freeGpuMemory() < size + Arena::headroom)
            releaseArena();
    });
}

void dropSavedMemory() {
    const std::unique_lock locked(savedMemoryMutex(), std::try_to_lock);
    if (locked && arena.address() && !isCapturing())
        asAgent(releaseArena);
}

} // namespace

std::mutex& savedMemoryMutex() {
    return unsaved().lock;
}

Refusal saveMemory(const std::vector<WritableVariable>& variables, std::vector<uint64_t> pointers, bool isGenerous,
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
        return Refusal::PageableMemory;
    if (box.bytes > box.allowedBytes)
        return Refusal::OverBudget;
    if (set.saved.size() > box.ranges.items.size())
        return Refusal::TooManyAllocations;
    Refusal refusal = holdPeers(set.otherUsers, peers);
    if (refusal == Refusal::None)
        refusal = copyAndWatch(set, stream);
    box.microseconds = uint64_t((Clock::now() - start) / std::chrono::microseconds(1));
    return refusal;
}

Refusal checkUnsavedMemory(CUstream stream) {
    const std::optional<std::vector<uint64_t>> managedNow = digestsOf(unsaved().savedManaged, stream);
    if (!managedNow)
        return Refusal::NoDigest;
    mailbox()->replay.changedHostMemory =
        std::max(firstChanged(unsaved().savedOnHost, unsaved().savedHostDigests, hostDigestsOf(unsaved().savedOnHost)),
                 firstChanged(unsaved().savedManaged, unsaved().managedDigests, *managedNow));
    uint64_t& changed = mailbox()->replay.changedAllocation;
    changed = firstChanged(unsaved().onHost, unsaved().hostDigests, hostDigestsOf(unsaved().onHost));
    if (changed)
        return Refusal::HostMemory;
    const std::optional<std::vector<uint64_t>> now = digestsOf(unsaved().onGpu, stream);
    if (!now)
        return Refusal::NoDigest;
    changed = firstChanged(unsaved().onGpu, unsaved().gpuDigests, *now);
    if (std::ranges::count(unsaved().shared, changed) > 0)
        return Refusal::SharedChanged;
    for (size_t i = 0; i < now->size(); ++i)
        if ((*now)[i] != unsaved().gpuDigests[i])
            unsaved().everWritten.push_back(unsaved().onGpu[i].address);
    return changed ? Refusal::WroteOutside : Refusal::None;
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

size_t savedBytesOnThisGpu() {
    const std::unique_lock locked(savedMemoryMutex(), std::try_to_lock);
    if (!locked || arena.bytesOnGpu() == 0 || isCapturing())
        return 0;
    return asAgent(currentContextId) == arena.context() ? arena.bytesOnGpu() : 0;
}

CUresult observeForReplay(Operation& operation, const Next& next) {
    using enum Allocation::Source;
    const auto* launch = operation.as<Launch>();
    const auto* allocation = operation.as<Allocation>();
    const auto* end = operation.as<ContextEnd>();
    if (launch || (allocation && allocation->source != Pool))
        noteCurrentContext();
    if (allocation && (allocation->source == New || allocation->source == Physical))
        makeRoomFor(allocation->size);
    // Without a debugger, any saved memory is from before a detach.
    if (end || (launch && !launch->isDebugged && mailbox()->replay.launch != 0))
        dropSavedMemory();
    const CUresult status = next();
    if (status == CUDA_SUCCESS && end && end->context)
        forgetContext(end->context);
    if (const auto* sharing = operation.as<Sharing>(); sharing && status == CUDA_SUCCESS)
        noteSharing(*sharing);
    return status;
}

} // namespace warplight::agent
