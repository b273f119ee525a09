#pragma once

#include "engine/agent/copies/copies.h"
#include "engine/agent/operations/launch.h"

// The memory in which the `races` check notes who has touched global memory. engine/protocol/races.h has its layout.
namespace warplight::agent {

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
    bool clearBlockOrders(uint64_t blocks, CUstream stream);

    CUdeviceptr table_ = 0;
    CUdeviceptr pages_ = 0;
    uint64_t pageCount_ = 0;
    uint64_t mostWantedPages_ = 0;
    CUdeviceptr blockOrders_ = 0;
    uint64_t blockOrderCount_ = 0;
    uint64_t nextStamp_ = 1; // A blank cell has the stamp 0.
    bool isTableCrowded_ = false;
};

// Whether the copy has left out accesses that could race in this launch, as GlobalRaceNeeds tells.
bool mayAlias(const Copy& copy, const KernelArguments& arguments);

} // namespace warplight::agent
