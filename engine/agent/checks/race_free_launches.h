#pragma once

#include "engine/agent/operations/launch.h"

#include <mutex>
#include <unordered_set>

namespace warplight::agent {

// What decides a launch's accesses, as AccessPattern tells. Empty if the pattern is not fixed.
std::string patternKeyOf(const AccessPattern& pattern, const Launch& launch);

// The keys of one copy's launches that were checked in full, and had no race.
class RaceFreeLaunches {
public:
    void add(const std::string& key);
    bool contains(const std::string& key) const;

private:
    mutable std::mutex lock_;
    std::unordered_set<std::string> keys_;
    size_t bytes_ = 0;
};

} // namespace warplight::agent
