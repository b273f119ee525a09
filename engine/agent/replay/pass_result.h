#pragma once

#include "engine/agent/replay/arena.h"

#include <optional>
#include <vector>

namespace warplight::agent {

// The saved ranges as one pass of a launch has left them. It serves one of two ends.
class PassResult : NotCopyable {
public:
    explicit PassResult(CUstream stream) : stream_(stream) {}
    ~PassResult();

    // Each replay is compared with the first pass, and the program goes on with that one's result.
    void keepFirstPass();
    bool isKept() const { return arena_.address() != 0; }
    // In the first range that differs now.
    std::optional<Difference> firstDifference() const;
    bool putBack() const;

    // Or a pass of other code is compared with it, as engine/protocol/comparison.h tells. These return whether they
    // have succeeded.
    bool keepForComparison();
    bool compareNumbers();

private:
    // Takes the ranges as they are now, if there is room.
    void keep(std::vector<SavedRange> ranges);
    bool compareRange(CUfunction kernel, size_t index, RangeComparison& result) const;

    CUstream stream_;
    Arena arena_; // It begins with room for one RangeComparison.
    std::vector<SavedRange> ranges_;
    std::vector<uint64_t> digests_; // Of the first so many.
};

} // namespace warplight::agent
