// Writes launches and allocations into the journal.
#include "engine/agent/agent.h"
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
    historyIndex().freedSlots.push_back(live.mapped());
}

} // namespace

std::pair<uint64_t, LaunchRecord*> recordLaunch(const std::string& name, const LaunchConfiguration& configuration) {
    Journal& journal = shared()->journal;
    const std::lock_guard locked(historyIndex().lock);
    auto& [text, count] = historyIndex().names.entryOf(name, journal.texts);
    LaunchRecord& record = journal.launches[journal.launchCount % journal.launches.size()];
    record = {uint64_t(configuration.stream), ++count, text, 0, configuration.gridAndBlock, configuration.sharedBytes};
    publish(journal.launchCount, journal.launchCount + 1);
    return {journal.launchCount, &record};
}

void recordStack(LaunchRecord& record) {
    record.stack = currentStack(shared()->journal);
}

void recordAllocation(MemoryKind kind, uint64_t address, uint64_t size, uint64_t pitch) {
    if (!shared())
        return;
    noteOtherWork();
    Journal& journal = shared()->journal;
    const uint32_t stack = currentStack(journal);
    Index& known = historyIndex();
    const std::lock_guard locked(known.lock);
    markFreed(journal, address, 0);
    const uint64_t serial = ++journal.allocationCount;
    const bool isFull = known.usedSlots == journal.allocations.size();
    if (isFull && known.freedSlots.empty())
        return;
    const uint32_t slot = isFull ? known.freedSlots.front() : known.usedSlots++;
    if (isFull)
        known.freedSlots.pop_front();
    known.liveSlots[address] = slot;
    journal.allocations[slot] = {0, address, size, pitch, kind, stack};
    publish(journal.allocations[slot].serial, serial);
}

void recordFree(uint64_t address, uint64_t span) {
    if (!shared())
        return;
    noteOtherWork();
    const uint32_t stack = currentStack(shared()->journal);
    const std::lock_guard locked(historyIndex().lock);
    auto& live = historyIndex().liveSlots;
    for (auto next = live.lower_bound(address); next != live.end() && next->first - address < span;)
        markFreed(shared()->journal, next++->first, stack);
}

std::vector<AllocationRecord> liveAllocations() {
    const std::lock_guard locked(historyIndex().lock);
    std::vector<AllocationRecord> live;
    for (const auto& [address, slot] : historyIndex().liveSlots)
        live.push_back(shared()->journal.allocations[slot]);
    return live;
}

void recordContextEnd() {
    constexpr int memoryTypeAttribute = 2;
    for (const AllocationRecord& allocation : shared() ? liveAllocations() : std::vector<AllocationRecord>()) {
        // Unlike its singular form, this call does not fail on an address that the driver no longer knows.
        int attribute = memoryTypeAttribute;
        unsigned type = 0;
        void* answer = &type;
        if (callDriver("cuPointerGetAttributes", 1U, &attribute, &answer, allocation.address) == 0 && type == 0)
            recordFree(allocation.address);
    }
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
