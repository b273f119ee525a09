#include "engine/agent/journal/journal.h"

#include "engine/agent/buffers/effects.h"
#include "engine/agent/buffers/fences.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/graph_memory.h"
#include "engine/agent/process/spin_lock.h"
#include "engine/protocol/shared_memory.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

namespace warplight::agent {
namespace {

struct Index {
    SpinLock lock;
    Names names;
    std::map<uint64_t, uint32_t> liveSlots; // The buffer map has those of the pools' blocks.
    std::deque<uint32_t> freedSlots;
    uint32_t usedSlots = 0;
};

constexpr auto journalIndex = neverDestroyed<Index>;

// The index is locked.
void markFreed(AllocationRecord& record, uint32_t stack) {
    Journal& journal = shared()->journal;
    record.freeStack = stack;
    record.launchesAtFree = journal.launchCount;
    publish(record.isFreed, 1U);
    journalIndex().freedSlots.push_back(uint32_t(&record - journal.allocations.data()));
}

// Likewise.
void markFreedFrom(uint64_t address, uint64_t span, uint32_t stack) {
    auto& live = journalIndex().liveSlots;
    for (auto next = live.lower_bound(address); next != live.end() && next->first - address < span;
         next = live.erase(next))
        markFreed(shared()->journal.allocations[next->second], stack);
}

// The index is locked.
Names::Entry& entryOf(const Kernel& kernel) {
    Journal& journal = shared()->journal;
    if (!kernel.inJournal)
        std::atomic_ref(kernel.inJournal) = &journalIndex().names.entryOf(kernel.name, journal.texts);
    Names::Entry& entry = *kernel.inJournal;
    if (!entry.kernel && journal.kernelCount < journal.kernels.size()) {
        entry.kernel = &journal.kernels[journal.kernelCount];
        *entry.kernel = {0,
                         entry.text,
                         0,
                         kernel.image && !kernel.image->isDebugBuild,
                         kernel.image && !kernel.image->hasLines,
                         kernel.image ? kernel.image->serial : 0,
                         kernel.image && kernel.image->isInstalled};
        publish(journal.kernelCount, journal.kernelCount + 1);
    }
    return entry;
}

// The index is locked.
LaunchRecord& append(const LaunchRecord& launch) {
    Journal& journal = shared()->journal;
    LaunchRecord& record = journal.launches[journal.launchCount % journal.launches.size()];
    record = launch;
    publish(journal.launchCount, journal.launchCount + 1);
    prefetchAfter(record);
    return record;
}

LaunchRecord& recordLaunch(Launch& launch, uint32_t stack) {
    const std::lock_guard locked(journalIndex().lock);
    Names::Entry& entry = entryOf(*launch.kernel);
    ++entry.launches;
    if (entry.kernel)
        entry.kernel->launches = entry.launches;
    launch.ordinal = entry.launches;
    launch.number = shared()->journal.launchCount + 1;
    return append({uint64_t(launch.stream), launch.ordinal, entry.text, stack, launch.shape.gridAndBlock,
                   launch.shape.sharedBytes});
}

CUresult journalLaunch(const Operation& operation, Launch& launch, const Next& next) {
    // A debugger may stop inside the launch. Without one, the stack is taken while the GPU already works.
    LaunchRecord& record = recordLaunch(launch, launch.isDebugged ? stackOf(operation) : 0);
    if (launch.isDebugged && !mailbox()->isPolled && record.stack >> hostStackBits != 0)
        recordPointersOf(launch);
    const CUresult status = next();
    record.status = status;
    if (!launch.isDebugged)
        record.stack = stackOf(operation);
    if (status == CUDA_SUCCESS && goesIntoGraph(launch.stream)) {
        record.node = capturedNode;
        noteCapturedLaunch(record);
    }
    return status;
}

CUresult journalGraph(const Operation& operation, GraphLaunch& graph, const Next& next) {
    const uint32_t stack = stackOf(operation);
    const size_t count = goesIntoGraph(operation.stream) ? 0 : graph.kernels.size();
    Journal& journal = shared()->journal;
    std::unique_lock locked(journalIndex().lock);
    graph.firstNumber = journal.launchCount + 1;
    for (size_t index = 0; index < count; ++index) {
        LaunchRecord& node = graph.kernels[index];
        node.stream = uint64_t(operation.stream);
        node.stack = stack;
        node.node = uint32_t(index + 1);
        append(node);
    }
    locked.unlock();
    const CUresult status = next();
    for (size_t index = 0; status != CUDA_SUCCESS && index < count; ++index)
        journal.launches[(graph.firstNumber - 1 + index) % journal.launches.size()].status = status;
    return status;
}

void recordAllocation(Allocation& allocation, uint32_t stack) {
    Journal& journal = shared()->journal;
    Index& known = journalIndex();
    const std::lock_guard locked(known.lock);
    const bool isBlock = allocation.source == Allocation::Source::Pool;
    if (!isBlock)
        markFreedFrom(allocation.address, 1, 0);
    ++journal.allocationCount;
    allocation.serial = journal.allocationCount;
    const bool isFull = known.usedSlots == journal.allocations.size();
    if (isFull && known.freedSlots.empty())
        return;
    const uint32_t slot = isFull ? known.freedSlots.front() : known.usedSlots;
    if (isFull)
        known.freedSlots.pop_front();
    else
        ++known.usedSlots;
    if (!isBlock)
        known.liveSlots[allocation.address] = slot;
    allocation.record = &journal.allocations[slot];
    *allocation.record = {.address = allocation.address,
                          .size = allocation.size,
                          .pitch = allocation.pitch,
                          .kind = allocation.kind,
                          .stack = stack,
                          .redzone = uint32_t(allocation.redzone),
                          .tensor = allocation.tensor,
                          .launchesAtStart = journal.launchCount,
                          .isOfGraph = allocation.source == Allocation::Source::Captured};
    publish(allocation.record->serial, allocation.serial);
    prefetchAfter(*allocation.record);
}

void recordRelease(const Operation& operation, const Release& release) {
    const Buffer* buffer = operation.effects ? operation.effects->buffer.get() : nullptr;
    const uint32_t stack = stackOf(operation);
    const std::lock_guard locked(journalIndex().lock);
    if (!release.isOfPool)
        markFreedFrom(release.address, release.span, stack);
    else if (buffer && buffer->record)
        markFreed(*buffer->record, stack);
}

void recordContextEnd(const Operation& operation) {
    for (const AllocationRecord& allocation : liveAllocations())
        if (!driverHasMemoryAt(allocation.address))
            recordRelease(operation, {allocation.address});
}

std::optional<AllocationRecord> allocationAt(uint64_t address) {
    const std::lock_guard locked(journalIndex().lock);
    const auto next = journalIndex().liveSlots.upper_bound(address);
    if (!shared() || next == journalIndex().liveSlots.begin())
        return std::nullopt;
    const AllocationRecord& allocation = shared()->journal.allocations[std::prev(next)->second];
    return address - allocation.address < allocation.size ? std::optional(allocation) : std::nullopt;
}

} // namespace

CUresult writeJournal(Operation& operation, const Next& next) {
    using enum Allocation::Source;
    if (auto* launch = operation.as<Launch>())
        return journalLaunch(operation, *launch, next);
    if (auto* graph = operation.as<GraphLaunch>())
        return journalGraph(operation, *graph, next);
    // Beforehand, since another thread may be given the same address at once.
    if (const auto* release = operation.as<Release>())
        recordRelease(operation, *release);
    const CUresult status = next();
    auto* allocation = operation.as<Allocation>();
    if (allocation && allocation->source != Pool)
        shared()->journal.operations.isOutOfMemory = status == CUDA_ERROR_OUT_OF_MEMORY;
    if (status != CUDA_SUCCESS)
        return status;
    if (allocation && allocation->source != Physical && allocation->source != GraphNode)
        recordAllocation(*allocation, stackOf(operation));
    if (operation.isAnyOf<ContextEnd>())
        asAgent([&] { recordContextEnd(operation); });
    return status;
}

uint32_t stackOf(const Operation& operation) {
    Journal& journal = shared()->journal;
    if (operation.stack != 0)
        return operation.stack;
    const auto* allocation = std::get_if<Allocation>(&operation.details);
    const auto* release = std::get_if<Release>(&operation.details);
    const auto* launch = std::get_if<Launch>(&operation.details);
    const bool isOfPool =
        (allocation && allocation->source == Allocation::Source::Pool) || (release && release->isOfPool);
    operation.stack = currentPythonStack(journal) << hostStackBits;
    // Tensors come and go at thousands of places within a framework, none of which is the user's.
    if (!isOfPool || journal.pythonCalls[1].file == 0)
        operation.stack |= hostStackFrom(operation.hostFrame, launch ? launch->kernel->digest : 0, journal);
    return operation.stack;
}

uint32_t recordText(const std::string& text) {
    const std::lock_guard locked(journalIndex().lock);
    return journalIndex().names.entryOf(text, shared()->journal.texts).text;
}

LaunchRecord recordGraphNode(const Kernel& kernel, const LaunchShape& shape) {
    const std::lock_guard locked(journalIndex().lock);
    const Names::Entry& entry = entryOf(kernel);
    if (entry.kernel)
        entry.kernel->isInGraph = 1;
    return {.name = entry.text, .gridAndBlock = shape.gridAndBlock, .sharedBytes = shape.sharedBytes};
}

std::vector<AllocationRecord> liveAllocations() {
    std::vector<AllocationRecord> live;
    for (const std::shared_ptr<Buffer>& block : liveBlocks())
        if (isAmongFences(block->address))
            live.push_back(block->described());
    std::unique_lock locked(journalIndex().lock);
    for (const auto& [address, slot] : journalIndex().liveSlots)
        live.push_back(shared()->journal.allocations[slot]);
    for (const auto& [address, size] : retainedGraphMemory())
        if (!journalIndex().liveSlots.contains(address))
            live.push_back({.address = address, .size = size, .kind = MemoryKind::StreamOrdered});
    locked.unlock();
    std::erase_if(live,
                  [](const AllocationRecord& each) { return each.isOfGraph && !driverHasMemoryAt(each.address); });
    std::ranges::sort(live, {}, &AllocationRecord::address);
    return live;
}

std::optional<AllocationRecord> bufferRecordAt(uint64_t address) {
    const std::shared_ptr<Buffer> buffer = bufferAt(address);
    return buffer && !buffer->isFreed ? buffer->described() : allocationAt(address);
}

uint64_t serialOfAllocationAt(uint64_t address) {
    if (isAmongFences(address))
        return serialOfBufferAt(address);
    return allocationAt(address).value_or(AllocationRecord{}).serial;
}

uint64_t serialOfBufferAt(uint64_t address) {
    const std::shared_ptr<Buffer> buffer = bufferAt(address);
    return buffer && !buffer->isFreed ? buffer->serial : 0;
}

uint32_t recordedNameOf(const Kernel& kernel) {
    if (const Names::Entry* known = std::atomic_ref(kernel.inJournal))
        return known->text;
    const std::lock_guard locked(journalIndex().lock);
    return entryOf(kernel).text;
}

void recordSource(const std::string& path) {
    if (!shared())
        return;
    Journal& journal = shared()->journal;
    const std::lock_guard locked(journalIndex().lock);
    if (journal.sourceCount == journal.sources.size())
        return;
    journal.sources[journal.sourceCount] = addText(journal.texts, path);
    publish(journal.sourceCount, journal.sourceCount + 1);
}

} // namespace warplight::agent
