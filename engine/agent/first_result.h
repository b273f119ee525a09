#pragma once

#include "engine/agent/arena.h"

#include <optional>
#include <vector>

namespace warplight::agent {

// The saved ranges as the first pass of a launch has left them. Each replay is compared with this, and the program goes
// on with it.
class FirstResult {
public:
    explicit FirstResult(CUstream stream) : stream_(stream) {}
    ~FirstResult();
    FirstResult(const FirstResult&) = delete;
    FirstResult& operator=(const FirstResult&) = delete;

    // Takes the memory as it is now, if there is room.
    void keep();
    bool isKept() const { return arena_.address() != 0; }
    // In the first range that differs now.
    std::optional<Difference> compare() const;
    bool putBack() const;

private:
    CUstream stream_;
    Arena arena_;
    std::vector<SavedRange> ranges_;
    std::vector<uint64_t> digests_; // Of the first so many.
};

} // namespace warplight::agent
