#pragma once

#include "engine/agent/copies/copies.h"
#include "engine/agent/operations/launch.h"

#include <set>

// The memory in which the `races` check notes who has touched global memory. engine/protocol/races.h has its layout.
namespace warplight::agent {

// The first and the last key of a buffer's pages.
using KeyRange = std::pair<uint64_t, uint64_t>;

// Of one context. It serves one launch at a time.
class GlobalShadow {
public:
    // Queues all that the launch needs before it. The result has no pages if there is no room.
    GlobalShadowControl prepare(const Copy& copy, const Launch& launch);
    // After the launch.
    void takeNotes(const LaunchNotes& notes);
    // For a program that needs the memory. Returns whether there was any.
    bool release();

private:
    bool growPool(uint64_t wantedPages, CUstream stream);
    void enterPages(const std::vector<KeyRange>& ranges, CUstream stream);
    bool clearBlockOrders(uint64_t blocks, CUstream stream);

    CUdeviceptr table_ = 0;
    CUdeviceptr pages_ = 0;
    uint64_t pageCount_ = 0;
    uint64_t mostWantedPages_ = 0;
    CUdeviceptr blockOrders_ = 0;
    uint64_t blockOrderCount_ = 0;
    uint64_t nextStamp_ = 1; // A blank cell has the stamp 0.
    uint64_t agentsPages_ = 0;
    uint64_t enteredPages_ = 0; // Of those.
    std::set<KeyRange> entered_;
    bool isTableCrowded_ = false;
};

// Whether the copy has left out accesses that could race in this launch, as RaceNeeds tells.
bool leavesOutTooMuch(const Copy& copy, const Launch& launch);

} // namespace warplight::agent
