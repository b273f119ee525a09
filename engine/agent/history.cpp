#include "engine/agent/history.h"

#include "engine/agent/contexts.h"
#include "engine/agent/inquiry.h"
#include "engine/agent/probes.h"
#include "engine/protocol/shared_memory.h"

#include <deque>
#include <map>
#include <mutex>

namespace warplight::agent {
namespace {

struct Index {
    std::mutex lock;
    Names names;
    std::map<uint64_t, uint32_t> liveSlots;
    std::deque<uint32_t> freedSlots;
    uint32_t usedSlots = 0;
};

Index& historyIndex() {
    static auto* instance = new Index;
    return *instance;
}

void markFreed(Journal& journal, uint64_t address, uint32_t stack) {
    const auto live = historyIndex().liveSlots.extract(address);
    if (!live)
        return;
    journal.allocations[live.mapped()].freeStack = stack;
    publish(journal.allocations[live.mapped()].isFreed, 1U);
    liftWatches(journal.allocations[live.mapped()].serial);
    historyIndex().freedSlots.push_back(live.mapped());
}

// The index is locked.
Names::Entry& entryOf(const Kernel& kernel) {
    Journal& journal = shared()->journal;
    Names::Entry& entry = historyIndex().names.entryOf(kernel.name, journal.texts);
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

} // namespace

uint32_t currentStack(Journal& journal) {
    return currentHostStack(journal) | currentPythonStack(journal) << hostStackBits;
}

NumberedLaunch recordLaunch(const Kernel& kernel, const CUlaunchConfig& launch) {
    Journal& journal = shared()->journal;
    const std::lock_guard locked(historyIndex().lock);
    Names::Entry& entry = entryOf(kernel);
    ++entry.launches;
    if (entry.kernel)
        entry.kernel->launches = entry.launches;
    const std::array gridAndBlock{launch.gridDimX,  launch.gridDimY,  launch.gridDimZ,
                                  launch.blockDimX, launch.blockDimY, launch.blockDimZ};
    LaunchRecord& record = journal.launches[journal.launchCount % journal.launches.size()];
    record = {uint64_t(launch.hStream), entry.launches, entry.text, 0, gridAndBlock, launch.sharedMemBytes};
    publish(journal.launchCount, journal.launchCount + 1);
    return {journal.launchCount, &record};
}

uint32_t recordText(const std::string& text) {
    const std::lock_guard locked(historyIndex().lock);
    return historyIndex().names.entryOf(text, shared()->journal.texts).text;
}

LaunchRecord recordGraphNode(const Kernel& kernel, const CUDA_KERNEL_NODE_PARAMS& parameters) {
    const std::lock_guard locked(historyIndex().lock);
    const Names::Entry& entry = entryOf(kernel);
    if (entry.kernel)
        entry.kernel->isInGraph = 1;
    return {.name = entry.text,
            .gridAndBlock = {parameters.gridDimX, parameters.gridDimY, parameters.gridDimZ, parameters.blockDimX,
                             parameters.blockDimY, parameters.blockDimZ},
            .sharedBytes = parameters.sharedMemBytes};
}

uint64_t recordGraphLaunch(std::span<const LaunchRecord> nodes, CUstream stream) {
    Journal& journal = shared()->journal;
    const uint32_t stack = currentStack(journal);
    const std::lock_guard locked(historyIndex().lock);
    const uint64_t first = journal.launchCount + 1;
    for (size_t i = 0; i < nodes.size(); ++i) {
        LaunchRecord& record = journal.launches[journal.launchCount % journal.launches.size()];
        record = nodes[i];
        record.stream = uint64_t(stream);
        record.stack = stack;
        record.node = uint32_t(i + 1);
        publish(journal.launchCount, journal.launchCount + 1);
    }
    return first;
}

void recordFailure(uint64_t first, size_t count, CUresult status) {
    auto& launches = shared()->journal.launches;
    for (uint64_t number = first; number < first + count; ++number)
        launches[(number - 1) % launches.size()].status = status;
}

void recordStack(LaunchRecord& record) {
    record.stack = currentStack(shared()->journal);
}

void recordAllocation(MemoryKind kind, uint64_t address, uint64_t size, uint64_t pitch) {
    if (!shared())
        return;
    noteCurrentContext();
    Journal& journal = shared()->journal;
    const uint32_t stack = currentStack(journal);
    Index& known = historyIndex();
    std::unique_lock locked(known.lock);
    markFreed(journal, address, 0);
    const uint64_t serial = ++journal.allocationCount;
    placeWatches(serial, address, size);
    const bool isFull = known.usedSlots == journal.allocations.size();
    if (isFull && known.freedSlots.empty())
        return;
    const uint32_t slot = isFull ? known.freedSlots.front() : known.usedSlots;
    if (isFull)
        known.freedSlots.pop_front();
    else
        ++known.usedSlots;
    known.liveSlots[address] = slot;
    journal.allocations[slot] = {0, address, size, pitch, kind, stack};
    publish(journal.allocations[slot].serial, serial);
    locked.unlock();
    noteFirstValue();
}

void recordFree(uint64_t address, uint64_t span) {
    if (!shared())
        return;
    const uint32_t stack = currentStack(shared()->journal);
    const std::lock_guard locked(historyIndex().lock);
    auto& live = historyIndex().liveSlots;
    for (auto next = live.lower_bound(address); next != live.end() && next->first - address < span;) {
        const uint64_t start = next->first;
        ++next;
        markFreed(shared()->journal, start, stack);
    }
}

std::vector<AllocationRecord> liveAllocations() {
    const std::lock_guard locked(historyIndex().lock);
    std::vector<AllocationRecord> live;
    for (const auto& [address, slot] : historyIndex().liveSlots)
        live.push_back(shared()->journal.allocations[slot]);
    return live;
}

uint64_t serialOfAllocationAt(uint64_t address) {
    const std::lock_guard locked(historyIndex().lock);
    const auto next = historyIndex().liveSlots.upper_bound(address);
    if (!shared() || next == historyIndex().liveSlots.begin())
        return 0;
    const AllocationRecord& allocation = shared()->journal.allocations[std::prev(next)->second];
    return address - allocation.address < allocation.size ? allocation.serial : 0;
}

void recordContextEnd() {
    if (!shared())
        return;
    for (const AllocationRecord& allocation : liveAllocations())
        if (!driverHasMemoryAt(allocation.address))
            recordFree(allocation.address);
}

void recordSource(const std::string& path) {
    if (!shared())
        return;
    Journal& journal = shared()->journal;
    const std::lock_guard locked(historyIndex().lock);
    if (journal.sourceCount == journal.sources.size())
        return;
    journal.sources[journal.sourceCount] = addText(journal.texts, path);
    publish(journal.sourceCount, journal.sourceCount + 1);
}

} // namespace warplight::agent
