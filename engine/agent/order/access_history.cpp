#include "engine/agent/order/access_history.h"

#include <algorithm>

namespace warplight::agent {

bool AccessHistory::isLastToName(const Occurrence& earlier) const {
    return std::ranges::all_of(earlier.work->buffers, [&](const std::shared_ptr<Buffer>& buffer) {
        const auto history = live_.find(buffer.get());
        return history != live_.end() && history->second.lastNumber == earlier.record.number;
    });
}

void AccessHistory::findUnordered(const OfBuffer& history, UnorderedPair pair, const VectorClock& clock,
                                  std::vector<UnorderedPair>& pairs) const {
    pair.buffer = history.buffer;
    for (const InTimeline& other : history.timelines) {
        const uint64_t known = clock[other.timeline];
        for (auto each = other.kept.rbegin(); each != other.kept.rend() && (*each)->record.number > known; ++each) {
            pair.earlier = *each;
            pair.hasEarliersData = isLastToName(**each);
            pairs.push_back(pair);
        }
        pair.earlier = nullptr;
        if (other.lastDropped > known)
            pairs.push_back(pair);
    }
}

void AccessHistory::findInEarlierBlocks(const std::shared_ptr<Buffer>& block, const std::shared_ptr<Occurrence>& later,
                                        const VectorClock& clock, std::vector<UnorderedPair>& pairs) {
    const uint64_t start = block->block.start;
    const uint64_t end = start + block->size;
    auto next = freedBlocks_.upper_bound(start);
    if (next != freedBlocks_.begin())
        --next;
    while (next != freedBlocks_.end() && next->first < end) {
        const Buffer& old = *next->second.buffer;
        const uint64_t first = std::max(start, next->first);
        const uint64_t last = std::min(end, next->first + old.size);
        const size_t countBefore = pairs.size();
        if (first < last)
            findUnordered(next->second, {.successor = block}, clock, pairs);
        for (UnorderedPair& pair : std::span(pairs).subspan(countBefore)) {
            const Rows reused = Rows::one(old.address + (first - next->first), last - first);
            pair.later =
                std::make_shared<Occurrence>(workThatWrites(OperationKind::Reuse, pair.buffer, reused), later->record);
        }
        next = next->first >= start && next->first + old.size <= end ? freedBlocks_.erase(next) : std::next(next);
    }
}

void AccessHistory::append(OfBuffer& history, const std::shared_ptr<Occurrence>& occurrence, const VectorClock& host) {
    constexpr size_t mostKept = 64;
    history.lastNumber = occurrence->record.number;
    for (InTimeline& each : history.timelines)
        while (!each.kept.empty() && each.kept.front()->record.number <= host[each.timeline])
            each.kept.pop_front();
    std::erase_if(history.timelines, [](const InTimeline& each) { return each.kept.empty(); });
    auto own = std::ranges::find(history.timelines, occurrence->timeline, &InTimeline::timeline);
    if (own == history.timelines.end())
        own = history.timelines.insert(own, {occurrence->timeline});
    // Whatever races with the older of two equal operations races with the newer too.
    std::erase_if(own->kept, [&](const auto& older) { return older->work->digest == occurrence->work->digest; });
    own->kept.push_back(occurrence);
    if (own->kept.size() <= mostKept)
        return;
    own->lastDropped = own->kept.front()->record.number;
    own->kept.pop_front();
}

std::vector<UnorderedPair> AccessHistory::add(const std::shared_ptr<Occurrence>& later, const VectorClock& clock,
                                              const VectorClock& host, uint64_t overlapped) {
    std::vector<UnorderedPair> pairs;
    std::vector<OfBuffer*> histories;
    for (const std::shared_ptr<Buffer>& buffer : later->work->buffers) {
        if (buffer->isFreed)
            continue;
        const auto [entry, isFirstUse] = live_.try_emplace(buffer.get(), buffer);
        histories.push_back(&entry->second);
        if (isFirstUse && buffer->kind == MemoryKind::Pooled && !buffer->block.isOfGraph)
            findInEarlierBlocks(buffer, later, clock, pairs);
        findUnordered(entry->second, {.later = later}, clock, pairs);
        for (const InTimeline& each : entry->second.timelines)
            if (const auto& last = each.kept.back();
                last->record.number == overlapped && overlapped > host[each.timeline])
                pairs.push_back({last, later, buffer, nullptr, isLastToName(*last), true});
    }
    for (OfBuffer* history : histories)
        append(*history, later, host);
    return pairs;
}

void AccessHistory::forget(const Buffer& buffer, const VectorClock& host) {
    auto history = live_.extract(&buffer);
    if (!history || buffer.kind != MemoryKind::Pooled || buffer.block.isOfGraph)
        return;
    const auto isPending = [&host](const InTimeline& each) {
        return each.kept.back()->record.number > host[each.timeline];
    };
    if (std::ranges::any_of(history.mapped().timelines, isPending))
        freedBlocks_[buffer.block.start] = std::move(history.mapped());
}

} // namespace warplight::agent
