#include "engine/agent/checks/global_shadow.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/shadow_memory.h"
#include "engine/agent/replay/arena.h"
#include "engine/agent/replay/saved_set.h"

#include <bit>
#include <map>

namespace warplight::agent {
namespace {

constexpr uint64_t stampCount = uint64_t(1) << stampBits;

// Calls `take` with the bit of each of the chosen pointers, and with its buffer if that is known. An argument of 64
// bits may as well be a count or an offset.
template <typename Take>
void forEachBuffer(const Copy& copy, const KernelArguments& arguments, uint32_t chosen, Take take) {
    constexpr int64_t lowestAddress = int64_t(1) << 32;
    for (size_t index = 0; index < copy.needs.globalRaces.pointers.size(); ++index) {
        const uint32_t bit = 1U << index;
        const uint64_t address =
            chosen & bit ? pointerAt(copy.needs.globalRaces.pointers[index], arguments, copy.function) : 0;
        if (int64_t(address) >= lowestAddress)
            take(bit, bufferRecordAt(address));
    }
}

// Twice what all of the watched memory takes, for the second cells.
uint64_t pagesWantedBy(const Copy& copy, const KernelArguments& arguments) {
    constexpr uint64_t fewest = 128;
    const GlobalRaceNeeds& needs = copy.needs.globalRaces;
    std::map<uint64_t, uint64_t> sizesByAddress;
    bool isKnown = !needs.watchesUnknownPointers;
    forEachBuffer(copy, arguments, needs.watched, [&](uint32_t, const std::optional<AllocationRecord>& buffer) {
        isKnown &= buffer.has_value();
        if (buffer)
            sizesByAddress[buffer->address] = buffer->size;
    });
    uint64_t bytes = isKnown ? 0 : liveBytes();
    for (const auto& [address, size] : sizesByAddress)
        bytes += isKnown ? size : 0;
    return fewest + 2 * (bytes >> needs.granuleShift >> cellsInPageBits);
}

void giveBack(CUdeviceptr& address, uint64_t size) {
    if (address == 0)
        return;
    freeOwnMemory(address);
    shared()->journal.checks.returnedBytes += size;
    address = 0;
}

} // namespace

// Returns whether there is a pool at all.
bool GlobalShadow::growPool(uint64_t wantedPages, CUstream stream) {
    constexpr uint64_t shareOfFreeMemory = 4;
    constexpr uint64_t mostPages = std::tuple_size_v<decltype(PageTable::entries)> / 4;
    if (wantedPages <= mostWantedPages_)
        return pages_ != 0;
    mostWantedPages_ = std::bit_ceil(wantedPages);
    const uint64_t budget = (freeGpuMemory() / shadowPageSize + pageCount_) / shareOfFreeMemory;
    const uint64_t count = std::min({mostWantedPages_, budget, mostPages});
    if (count <= pageCount_)
        return pages_ != 0;
    giveBack(pages_, pageCount_ * shadowPageSize);
    pages_ = allocateForChecks(count * shadowPageSize, stream);
    pageCount_ = pages_ != 0 ? count : 0;
    isTableCrowded_ = true;
    return pages_ != 0;
}

bool GlobalShadow::clearBlockOrders(uint64_t blocks, CUstream stream) {
    if (blocks <= blockOrderCount_)
        return DRIVER(cuMemsetD8Async)(blockOrders_, 0, blocks * sizeof(BlockOrder), stream) == CUDA_SUCCESS;
    giveBack(blockOrders_, blockOrderCount_ * sizeof(BlockOrder));
    blockOrders_ = allocateForChecks(std::bit_ceil(blocks) * sizeof(BlockOrder), stream);
    blockOrderCount_ = blockOrders_ != 0 ? std::bit_ceil(blocks) : 0;
    return blockOrders_ != 0;
}

GlobalShadowControl GlobalShadow::prepare(const Copy& copy, const Launch& launch) {
    // Each launch that orders its blocks takes a 32nd of the stamps, or more if its grid is huge.
    constexpr uint64_t usualStamps = stampCount / 32;
    constexpr uint64_t fewestEpochs = 128;
    constexpr uint64_t mostEpochs = 1 << 20;
    const bool ordersBlocks = copy.needs.globalRaces.ordersBlocks != 0;
    const uint64_t threads = std::bit_ceil(launch.shape.blocks()) * std::bit_ceil(launch.shape.threadsInBlock());
    if (threads == 0 || threads >= stampCount)
        return {};
    const uint64_t epochs = ordersBlocks ? std::clamp(usualStamps / threads, fewestEpochs, mostEpochs) : 1;
    if (table_ == 0)
        table_ = allocateForChecks(sizeof(PageTable), launch.stream);
    if (table_ == 0 || threads * epochs >= stampCount)
        return {};
    const uint64_t wantedPages = pagesWantedBy(copy, launch.arguments);
    const bool hasPool = growPool(wantedPages, launch.stream);
    const bool hasOrders = ordersBlocks ? clearBlockOrders(launch.shape.blocks(), launch.stream) : true;
    if (!hasPool || !hasOrders)
        return {};
    // The pages that earlier launches have taken stay in the table, as long as they leave room for this one.
    if (isTableCrowded_ || wantedPages > pageCount_ / 2)
        DRIVER(cuMemsetD8Async)(table_, 0, sizeof(PageTable), launch.stream);
    isTableCrowded_ = false;
    if (nextStamp_ + threads * epochs > stampCount) {
        DRIVER(cuMemsetD8Async)(pages_, 0, pageCount_ * shadowPageSize, launch.stream);
        nextStamp_ = 1;
    }
    const uint64_t firstStamp = nextStamp_;
    nextStamp_ += threads * epochs;
    return {.pages = pages_,
            .table = table_,
            .blockOrders = blockOrders_,
            .firstStamp = firstStamp,
            .pageCount = uint32_t(pageCount_),
            .threadBits = uint32_t(std::countr_zero(threads)),
            .lastEpoch = epochs - 1};
}

void GlobalShadow::takeNotes(const LaunchNotes& notes) {
    isTableCrowded_ |= notes.hasUsedHalfOfPages || notes.lacksPages;
}

bool GlobalShadow::release() {
    const bool hadPool = pages_ != 0;
    giveBack(pages_, pageCount_ * shadowPageSize);
    pageCount_ = 0;
    mostWantedPages_ = 0;
    return hadPool;
}

bool mayAlias(const Copy& copy, const KernelArguments& arguments) {
    const GlobalRaceNeeds& needs = copy.needs.globalRaces;
    if (needs.leftOut == 0 || !needs.watchesAny)
        return false;
    std::map<uint64_t, uint32_t> pointersByBuffer;
    bool isAnyUnknown = false;
    forEachBuffer(copy, arguments, needs.leftOut | needs.written,
                  [&](uint32_t bit, const std::optional<AllocationRecord>& buffer) {
                      isAnyUnknown |= !buffer;
                      if (buffer)
                          pointersByBuffer[buffer->address] |= bit;
                  });
    return isAnyUnknown || std::ranges::any_of(pointersByBuffer, [&](const auto& entry) {
               const uint32_t pointers = entry.second;
               return std::popcount(pointers) > 1 && (pointers & needs.leftOut) && (pointers & needs.written);
           });
}

} // namespace warplight::agent
