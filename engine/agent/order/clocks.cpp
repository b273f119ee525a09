#include "engine/agent/order/clocks.h"

namespace warplight::agent {

void VectorClock::set(size_t timeline, uint64_t number) {
    numbers_.resize(std::max(numbers_.size(), timeline + 1));
    numbers_[timeline] = number;
}

uint64_t VectorClock::join(const VectorClock& other) {
    numbers_.resize(std::max(numbers_.size(), other.numbers_.size()));
    uint64_t last = 0;
    for (size_t timeline = 0; timeline < other.numbers_.size(); ++timeline) {
        if (other.numbers_[timeline] <= numbers_[timeline])
            continue;
        numbers_[timeline] = other.numbers_[timeline];
        last = std::max(last, numbers_[timeline]);
    }
    return last;
}

bool VectorClock::covers(const VectorClock& other) const {
    for (size_t timeline = 0; timeline < other.numbers_.size(); ++timeline)
        if (other.numbers_[timeline] > (*this)[timeline])
            return false;
    return true;
}

// A program may make a new stream for each step. One whose work is all over needs no timeline of its own.
size_t Clocks::freeTimeline() {
    constexpr size_t fewestReused = 64;
    for (size_t index = 0; timelines_.size() >= fewestReused && index < timelines_.size(); ++index) {
        if (!host.covers(timelines_[index].clock))
            continue;
        byStreamAndChain_.erase({timelines_[index].stream.id, timelines_[index].chain});
        return index;
    }
    timelines_.emplace_back();
    return timelines_.size() - 1;
}

size_t Clocks::timelineOf(const StreamFacts& stream, uint32_t chain) {
    if (const auto known = byStreamAndChain_.find({stream.id, chain}); known != byStreamAndChain_.end())
        return known->second;
    const size_t index = freeTimeline();
    timelines_[index].stream = stream;
    timelines_[index].chain = chain;
    byStreamAndChain_[{stream.id, chain}] = index;
    return index;
}

uint64_t Clocks::catchUp(size_t timeline) {
    Timeline& own = timelines_[timeline];
    own.clock.join(host);
    if (!own.stream.isBlocking)
        return 0;
    uint64_t last = 0;
    for (const Timeline& other : timelines_) {
        const bool hasLegacy = own.stream.kind == StreamKind::Legacy || other.stream.kind == StreamKind::Legacy;
        if (hasLegacy && other.stream.isBlocking && other.stream.context == own.stream.context && &other != &own)
            last = std::max(last, own.clock.join(other.clock));
    }
    return last;
}

VectorClock Clocks::ofContext(uint64_t context) const {
    VectorClock all;
    for (const Timeline& timeline : timelines_)
        if (context == 0 || timeline.stream.context == context)
            all.join(timeline.clock);
    return all;
}

void Clocks::record(CUevent event, const VectorClock& clock) {
    constexpr size_t fewestPruned = 1024;
    events_[event] = clock;
    if (events_.size() < 2 * eventsAfterPruning_ + fewestPruned)
        return;
    std::erase_if(events_, [this](const auto& entry) { return host.covers(entry.second); });
    eventsAfterPruning_ = events_.size();
}

const VectorClock* Clocks::ofEvent(CUevent event) const {
    const auto found = events_.find(event);
    return found == events_.end() ? nullptr : &found->second;
}

} // namespace warplight::agent
