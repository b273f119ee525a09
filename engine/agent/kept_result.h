#pragma once

#include "engine/agent/arena.h"

#include <vector>

namespace warplight::agent {

// The saved ranges as one pass has left them, to be compared with a pass of other code.
// engine/protocol/comparison.h tells how. Each call says in the mailbox whether it has succeeded.
class KeptResult {
public:
    explicit KeptResult(CUstream stream) : stream_(stream) {}
    ~KeptResult();
    KeptResult(const KeptResult&) = delete;
    KeptResult& operator=(const KeptResult&) = delete;

    void keep();
    void compare();

private:
    bool compareRange(CUfunction kernel, size_t index, RangeComparison& result) const;

    CUstream stream_;
    Arena arena_; // It begins with room for one RangeComparison.
    std::vector<SavedRange> ranges_;
};

} // namespace warplight::agent
