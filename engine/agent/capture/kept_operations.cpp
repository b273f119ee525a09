// The agent's end of engine/protocol/causes.h.
#include "engine/agent/capture/capture.h"

#include "engine/agent/capture/flow_memory.h"
#include "engine/agent/driver/graph_memory.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/addresses.h"
#include "engine/agent/order/workbench.h"
#include "engine/agent/replay/arena.h"

#include <algorithm>
#include <deque>

namespace warplight::agent {
namespace {

struct Kept {
    KeptOperation told;
    // Of a copy, fill or allocation. `read` is empty unless it lies on the GPU.
    Rows written;
    Rows read;
    // Of a launch.
    std::shared_ptr<const Work> work;
    std::vector<SavedRange> ranges;
    std::vector<MappedRange> mapped;
    Arena arena;
    uint64_t bytes = 0;
};

struct KeptOperations {
    // It also keeps other threads waiting while the engine searches. A graph's nodes take it a second time.
    std::recursive_mutex lock;
    std::deque<Kept> all;
    uint64_t count = 0;
    uint64_t bytes = 0;
    uint64_t budget = 0;
};

constexpr auto keptOperations = neverDestroyed<KeptOperations>;

// From here on, the caller has the lock and works as the agent.

Kept& keep(KeptKind kind, uint32_t stack) {
    KeptOperations& kept = keptOperations();
    ++kept.count;
    return kept.all.emplace_back(Kept{{kind, stack, kept.count, 0, 0, mailbox()->probes.operations}});
}

void makeRoomToKeep(uint64_t bytes) {
    KeptOperations& kept = keptOperations();
    if (kept.budget == 0)
        kept.budget = freeGpuMemory() / 2;
    for (; !kept.all.empty() && kept.bytes + bytes > kept.budget; kept.all.pop_front()) {
        kept.bytes -= kept.all.front().bytes;
        kept.all.front().arena.release();
    }
    kept.bytes += bytes;
}

// A launch that cannot be kept has no work, and may have written anything.
void keepInputsOf(const Launch& launch) {
    const std::shared_ptr<const Work> work = workOf(launch);
    const std::vector<WritableVariable> variables = variablesWrittenBy(launch);
    const std::optional<std::vector<AllocationRecord>> reached =
        work->isKnown && awaitProgramsWork() ? memoryReachedBy(*work, variables) : std::nullopt;
    std::vector<SavedRange> ranges;
    uint64_t bytes = 0;
    for (const AllocationRecord& buffer : reached.value_or(std::vector<AllocationRecord>())) {
        ranges.push_back({buffer.address, buffer.size, bytes});
        bytes += Arena::roomFor(buffer.size);
    }
    makeRoomToKeep(bytes);
    Kept& kept = keep(KeptKind::Launch, 0);
    kept.told.launch = launch.number;
    kept.told.image = launch.kernel->image ? launch.kernel->image->serial : 0;
    kept.bytes = bytes;
    const bool hasRoom = reached ? kept.arena.reserve(bytes + 1) : false;
    for (SavedRange& range : ranges)
        range.copy += kept.arena.address();
    const bool isCopied = hasRoom ? copyRanges(ranges, Direction::Save, launch.stream) : false;
    if (!isCopied)
        return;
    kept.work = work;
    kept.ranges = ranges;
    kept.mapped = mappedRangesFor(*work, variables);
}

// Its offset among the rows' bytes, if they have it.
std::optional<uint64_t> offsetIn(const Rows& rows, uint64_t address) {
    if (rows.isEmpty() || address < rows.start || address >= rows.end())
        return std::nullopt;
    const uint64_t column = (address - rows.start) % rows.pitch;
    return column < rows.width ? std::optional((address - rows.start) / rows.pitch * rows.width + column)
                               : std::nullopt;
}

bool reaches(const Kept& kept, uint64_t address) {
    if (kept.told.kind != KeptKind::Launch)
        return offsetIn(kept.written, address).has_value();
    const auto holdsIt = [address](const SavedRange& range) { return address - range.address < range.size; };
    return !kept.work || std::ranges::any_of(kept.ranges, holdsIt);
}

KeptOperation lastBefore(const CauseBox& box) {
    const std::deque<Kept>& all = keptOperations().all;
    const uint64_t address = box.request.watch;
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Kept& kept) {
        const bool fits = box.order == CauseOrder::FindAnyLaunch ? kept.work != nullptr : reaches(kept, address);
        return kept.told.index < box.index && fits;
    });
    if (found == all.rend())
        return {.moment = all.front().told.moment};
    KeptOperation told = found->told;
    const Rows& read = found->read;
    if (const std::optional<uint64_t> offset = offsetIn(found->written, address); offset && !read.isEmpty())
        told.source = read.start + *offset / read.width * read.pitch + *offset % read.width;
    return told;
}

uint64_t watchedBitsOf(const FlowRequest& request, CUstream stream) {
    uint64_t bits = 0;
    if (request.watchSize == 0 || (request.watch & sharedFlag) != 0)
        return bits;
    copyAnyMemory(reinterpret_cast<CUdeviceptr>(&bits), request.watch, std::min<size_t>(request.watchSize, sizeof bits),
                  stream);
    DRIVER(cuStreamSynchronize)(stream);
    return bits;
}

CUresult replayKept(const Kept& kept, CauseBox& box, CUstream stream) {
    box.copy = 0;
    const bool isRestored = kept.work ? copyRanges(kept.ranges, Direction::Restore, stream) : false;
    if (!isRestored)
        return CUDA_ERROR_OUT_OF_MEMORY;
    const Work& work = *kept.work;
    CUfunction function = work.kernel->function();
    std::shared_ptr<Copy> copy;
    if (box.order == CauseOrder::Replay) {
        copy = choose({.kernel = work.kernel, .shape = work.shape, .stream = stream}, CopyPurpose::Causes).copy;
        if (!copy)
            return CUDA_SUCCESS;
        const bool hasControl = giveFlowControl(*copy, box.request, kept.mapped, stream);
        if (!hasControl)
            return CUDA_ERROR_OUT_OF_MEMORY;
        function = copy->function;
        box.copy = copy->number;
    }
    box.bitsBefore = watchedBitsOf(box.request, stream);
    CUresult status = launchAgain(work, function, std::string(work.arguments), stream);
    if (status == CUDA_SUCCESS)
        status = awaitLaunch(stream);
    if (status != CUDA_SUCCESS)
        return status;
    box.bitsAfter = watchedBitsOf(box.request, stream);
    const bool isRead = copy ? readFlowOutcome(box.outcome, stream) : true;
    return isRead ? CUDA_SUCCESS : CUDA_ERROR_UNKNOWN;
}

void serveOrders(CUstream stream) {
    CauseBox& box = mailbox()->causes;
    const std::deque<Kept>& all = keptOperations().all;
    box.operation = all.back().told;
    while (true) {
        box.order = CauseOrder::GoOn;
        lockAndAsk(Question::CauseOrder);
        if (box.order == CauseOrder::GoOn)
            break;
        if (box.order == CauseOrder::FindWriter || box.order == CauseOrder::FindAnyLaunch)
            box.operation = lastBefore(box);
        else
            box.status = replayKept(all.at(box.index - all.front().told.index), box, stream);
    }
    copyRanges(all.back().ranges, Direction::Restore, stream);
}

Rows rowsOf(const MemoryRange& range) {
    return range.extent == MemoryRange::Extent::Exact ? Rows::one(range.start, range.size) : range.rows;
}

void keepTransfer(const Transfer& transfer, uint32_t stack) {
    Kept& kept = keep(transfer.kind == WriterKind::Fill ? KeptKind::Fill : KeptKind::Copy, stack);
    kept.written = rowsOf(transfer.written);
    const Rows read = rowsOf(transfer.read);
    if (!read.isEmpty() && driverHasMemoryAt(read.start) && !hostMayWrite(read.start))
        kept.read = read;
}

} // namespace

bool keepsOperations() {
    const CauseBox& box = mailbox()->causes;
    const uint64_t launches = shared()->journal.launchCount;
    return box.suspects.last != 0 && launches >= box.firstKept;
}

CUresult keepLaunch(const Launch& launch, const std::function<CUresult()>& run) {
    const SuspectLaunches& suspects = mailbox()->causes.suspects;
    const std::lock_guard locked(keptOperations().lock);
    asAgent([&] {
        keepInputsOf(launch);
        if (suspects.contain(launch.kernel->digest, launch.number) || launch.number == suspects.last)
            serveOrders(launch.stream);
    });
    return run();
}

CUresult keepOperation(Operation& operation, const Next& next) {
    if (!keepsOperations() || !operation.effects)
        return next();
    // A kept launch may need the memory.
    if (const auto* release = operation.as<Release>())
        return release->mayBeDelayed ? CUDA_SUCCESS : next();
    const std::lock_guard locked(keptOperations().lock);
    const CUresult status = next();
    if (status != CUDA_SUCCESS)
        return status;
    if (const auto* transfer = operation.as<Transfer>())
        asAgent([&] { keepTransfer(*transfer, stackOf(operation)); });
    if (const auto* allocation = operation.as<Allocation>())
        keep(KeptKind::Allocation, stackOf(operation)).written = Rows::one(allocation->address, allocation->size);
    return status;
}

} // namespace warplight::agent
