#include "engine/agent/order/access_history.h"

#include <algorithm>
#include <span>

namespace warplight::agent {
namespace {

constexpr size_t mostKept = 64;

bool isLastToName(const Occurrence& earlier) {
    return std::ranges::all_of(earlier.work->buffers, [&](const std::shared_ptr<Buffer>& buffer) {
        return buffer->history && buffer->history->lastNumber == earlier.record.number;
    });
}

void findUnordered(BufferHistory& history, UnorderedPair pair, const VectorClock& clock, const VectorClock& host,
                   std::vector<UnorderedPair>& pairs) {
    pair.buffer = history.buffer;
    for (BufferHistory::InTimeline& other : history.timelines) {
        const uint64_t known = clock[other.timeline];
        if (other.lastNumber > known)
            other.prune(host);
        for (auto each = other.kept.rbegin(); each != other.kept.rend() && each->number > known; ++each) {
            pair.earlier = each->occurrence;
            pair.hasEarliersData = isLastToName(*pair.earlier);
            pairs.push_back(pair);
        }
        pair.earlier = nullptr;
        if (other.lastDropped > known)
            pairs.push_back(pair);
    }
}

} // namespace

void BufferHistory::InTimeline::prune(const VectorClock& host) {
    // Whatever races with the older of two equal operations races with the newer too.
    const auto isRepeated = [this](size_t index) {
        const auto later = std::span(kept).subspan(std::max(index + 1, keptAfterPruning));
        return std::ranges::find(later, kept[index].digest, &Kept::digest) != later.end();
    };
    for (size_t index = 0; index + 1 < kept.size(); ++index)
        if (kept[index].number <= host[timeline] || isRepeated(index))
            kept[index].occurrence = nullptr;
    std::erase_if(kept, [](const Kept& each) { return !each.occurrence; });
    if (kept.size() > mostKept) {
        const auto firstKept = kept.end() - mostKept;
        lastDropped = std::prev(firstKept)->number;
        kept.erase(kept.begin(), firstKept);
    }
    keptAfterPruning = kept.size();
}

bool BufferHistory::isWithin(const VectorClock& clock) const {
    return std::ranges::all_of(timelines,
                               [&](const InTimeline& each) { return each.lastNumber <= clock[each.timeline]; });
}

void BufferHistory::append(const std::shared_ptr<Occurrence>& occurrence, const VectorClock& host) {
    lastNumber = occurrence->record.number;
    for (InTimeline& each : timelines) {
        if (each.lastNumber > host[each.timeline])
            continue;
        each.kept.clear();
        each.keptAfterPruning = 0;
    }
    auto own = std::ranges::find(timelines, occurrence->timeline, &InTimeline::timeline);
    if (own == timelines.end())
        own = std::ranges::find_if(timelines, [](const InTimeline& each) { return each.kept.empty(); });
    if (own == timelines.end()) {
        own = timelines.insert(own, {.kept = std::pmr::vector<Kept>(&arena)});
        own->kept.reserve(usualCount);
    }
    if (own->kept.empty())
        own->lastDropped = 0;
    own->timeline = occurrence->timeline;
    own->kept.push_back({lastNumber, occurrence->work->digest, occurrence});
    own->lastNumber = lastNumber;
    // Not each time, since that would read them all.
    if (own->kept.size() >= own->keptAfterPruning + std::max(usualCount, own->keptAfterPruning / 2))
        own->prune(host);
}

void AccessHistory::findInEarlierBlocks(const std::shared_ptr<Buffer>& block, const std::shared_ptr<Occurrence>& later,
                                        const VectorClock& clock, const VectorClock& host,
                                        std::vector<UnorderedPair>& pairs) const {
    const auto compare = [&](uint64_t first, uint64_t last, const std::shared_ptr<BufferHistory>& history) {
        if (history->isWithin(clock))
            return;
        const size_t countBefore = pairs.size();
        findUnordered(*history, {.successor = block}, clock, host, pairs);
        const Buffer& old = *history->buffer;
        const Rows reused = Rows::one(old.address + (first - old.block.start), last - first);
        for (UnorderedPair& pair : std::span(pairs).subspan(countBefore))
            pair.later =
                std::make_shared<Occurrence>(workThatWrites(OperationKind::Reuse, pair.buffer, reused), later->record);
    };
    freedBlocks_.forEachIn(block->block.start, block->block.start + block->size, compare);
}

std::vector<UnorderedPair> AccessHistory::add(const std::shared_ptr<Occurrence>& later, const VectorClock& clock,
                                              const VectorClock& host, uint64_t overlapped) {
    std::vector<UnorderedPair> pairs;
    latest_.set(later->timeline, later->record.number);
    const bool followsAll = clock.covers(latest_);
    for (const std::shared_ptr<Buffer>& buffer : later->work->buffers) {
        if (buffer->isFreed)
            continue;
        if (!followsAll && !buffer->history && buffer->kind == MemoryKind::Pooled && !buffer->block.isOfGraph)
            findInEarlierBlocks(buffer, later, clock, host, pairs);
        if (!buffer->history)
            buffer->history = std::make_shared<BufferHistory>(buffer);
        if (!followsAll && !buffer->history->isWithin(clock))
            findUnordered(*buffer->history, {.later = later}, clock, host, pairs);
        for (const BufferHistory::InTimeline& each : buffer->history->timelines) {
            if (each.lastNumber != overlapped || overlapped <= host[each.timeline])
                continue;
            const std::shared_ptr<Occurrence>& last = each.kept.back().occurrence;
            pairs.push_back({last, later, buffer, nullptr, isLastToName(*last), true});
        }
    }
    for (const std::shared_ptr<Buffer>& buffer : later->work->buffers)
        if (buffer->history)
            buffer->history->append(later, host);
    return pairs;
}

void AccessHistory::forget(Buffer& buffer, const VectorClock& host) {
    const std::shared_ptr<BufferHistory> history = std::move(buffer.history);
    if (history && buffer.kind == MemoryKind::Pooled && !buffer.block.isOfGraph && !history->isWithin(host))
        freedBlocks_.assign(buffer.block.start, buffer.block.start + buffer.size, history);
}

} // namespace warplight::agent
