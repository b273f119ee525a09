#pragma once

#include "engine/agent/order/clocks.h"
#include "engine/agent/order/proof.h"

namespace warplight::agent {

// For each buffer, the operations that have named it and that the host has not yet waited for.
class AccessHistory {
public:
    // Returns the earlier operations that share a buffer with this one and are not in its clock, and adds it.
    // `overlapped` is the operation before a dependent launch, or 0.
    std::vector<UnorderedPair> add(const std::shared_ptr<Occurrence>& later, const VectorClock& clock,
                                   const VectorClock& host, uint64_t overlapped);
    void forget(const Buffer& buffer, const VectorClock& host);

private:
    struct InTimeline {
        size_t timeline = 0;
        std::deque<std::shared_ptr<Occurrence>> kept; // The oldest first.
        uint64_t lastDropped = 0;
    };

    struct OfBuffer {
        std::shared_ptr<Buffer> buffer;
        std::vector<InTimeline> timelines;
        uint64_t lastNumber = 0;
    };

    void findUnordered(const OfBuffer& history, UnorderedPair pair, const VectorClock& clock,
                       std::vector<UnorderedPair>& pairs) const;
    void findInEarlierBlocks(const std::shared_ptr<Buffer>& block, const std::shared_ptr<Occurrence>& later,
                             const VectorClock& clock, std::vector<UnorderedPair>& pairs);
    bool isLastToName(const Occurrence& earlier) const;
    static void append(OfBuffer& history, const std::shared_ptr<Occurrence>& occurrence, const VectorClock& host);

    std::unordered_map<const Buffer*, OfBuffer> live_;
    // A pool hands a freed block out again at once, so its history lives on under its place in the pool.
    std::map<uint64_t, OfBuffer> freedBlocks_;
};

} // namespace warplight::agent
