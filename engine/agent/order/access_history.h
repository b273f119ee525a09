#pragma once

#include "engine/agent/buffers/range_map.h"
#include "engine/agent/order/clocks.h"
#include "engine/agent/order/proof.h"

namespace warplight::agent {

// The operations that have named one buffer, and that the host has not yet waited for.
struct BufferHistory {
    // With what is needed to pass over it.
    struct Kept {
        uint64_t number = 0;
        uint64_t digest = 0;
        std::shared_ptr<Occurrence> occurrence;
    };

    struct InTimeline {
        size_t timeline = 0;
        uint64_t lastNumber = 0;
        uint64_t lastDropped = 0;
        std::pmr::vector<Kept> kept; // The oldest first.
        size_t keptAfterPruning = 0;

        void prune(const VectorClock& host);
    };

    static constexpr size_t usualCount = 4;

    explicit BufferHistory(std::shared_ptr<Buffer> buffer) : buffer(std::move(buffer)) {}

    InlineArena<sizeof(InTimeline) + usualCount * sizeof(Kept)> arena;
    std::shared_ptr<Buffer> buffer;
    std::pmr::vector<InTimeline> timelines{&arena}; // One whose operations are all over may serve another.
    uint64_t lastNumber = 0;

    bool isWithin(const VectorClock& clock) const;
    void append(const std::shared_ptr<Occurrence>& occurrence, const VectorClock& host);
};

class AccessHistory {
public:
    // Returns the earlier operations that share a buffer with this one and are not in its clock, and adds it.
    // `overlapped` is the operation before a dependent launch, or 0.
    std::vector<UnorderedPair> add(const std::shared_ptr<Occurrence>& later, const VectorClock& clock,
                                   const VectorClock& host, uint64_t overlapped);
    void forget(Buffer& buffer, const VectorClock& host);

private:
    void findInEarlierBlocks(const std::shared_ptr<Buffer>& block, const std::shared_ptr<Occurrence>& later,
                             const VectorClock& clock, const VectorClock& host,
                             std::vector<UnorderedPair>& pairs) const;

    VectorClock latest_; // All that has been added.
    // A pool hands a freed block out again at once, so its history lives on under its place in the pool.
    RangeMap<std::shared_ptr<BufferHistory>> freedBlocks_;
};

} // namespace warplight::agent
