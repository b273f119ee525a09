#pragma once

#include "engine/agent/buffers/effects.h"

#include <deque>
#include <map>
#include <unordered_map>

// Which operations the program's calls have put in order, by vector clocks. Operations are numbered as they are made.
// Each stream is a timeline, and so is each chain of a graph within it. A clock has, for each timeline, the last
// operation that is sure to have ended.
//
// All threads of the host share one clock, since the agent does not see how they synchronise. What one of them has
// waited for therefore counts as over for all.
namespace warplight::agent {

class VectorClock {
public:
    uint64_t operator[](size_t timeline) const { return timeline < numbers_.size() ? numbers_[timeline] : 0; }
    void set(size_t timeline, uint64_t number);
    // Returns the last operation that it has learnt of, or 0.
    uint64_t join(const VectorClock& other);
    bool covers(const VectorClock& other) const;

private:
    std::vector<uint64_t> numbers_;
};

class Clocks {
public:
    size_t timelineOf(const StreamFacts& stream, uint32_t chain = 0);
    VectorClock& of(size_t timeline) { return timelines_[timeline].clock; }
    // Before anything goes into a stream: it follows what the host has waited for, and the legacy default stream takes
    // turns with those that block. Returns the last operation that only this second rule has put before it, or 0.
    uint64_t catchUp(size_t timeline);
    // All that has been queued there. 0 stands for every context.
    VectorClock ofContext(uint64_t context) const;

    void record(CUevent event, const VectorClock& clock);
    // Null if it has not been recorded, or is long over.
    const VectorClock* ofEvent(CUevent event) const;

    VectorClock host;

private:
    struct Timeline {
        StreamFacts stream;
        uint32_t chain = 0;
        VectorClock clock;
    };

    size_t freeTimeline();

    std::deque<Timeline> timelines_;
    std::map<std::pair<uint64_t, uint32_t>, size_t> byStreamAndChain_;
    std::unordered_map<CUevent, VectorClock> events_;
    size_t eventsAfterPruning_ = 0;
};

} // namespace warplight::agent
