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
    for (size_t index = 0; index < copy.needs.races.pointers.size(); ++index) {
        const uint32_t bit = 1U << index;
        const uint64_t address =
            chosen & bit ? pointerAt(copy.needs.races.pointers[index], arguments, copy.function) : 0;
        if (int64_t(address) >= lowestAddress)
            take(bit, bufferRecordAt(address));
    }
}

// Sorted, and apart from each other.
std::vector<KeyRange> watchedRangesOf(const Copy& copy, const KernelArguments& arguments) {
    const RaceNeeds& needs = copy.needs.races;
    std::vector<AllocationRecord> buffers;
    bool isKnown = !needs.watchesUnknownPointers;
    forEachBuffer(copy, arguments, needs.watched, [&](uint32_t, const std::optional<AllocationRecord>& buffer) {
        isKnown &= buffer.has_value();
        if (buffer)
            buffers.push_back(*buffer);
    });
    if (!isKnown)
        buffers = liveAllocations();
    std::ranges::sort(buffers, {}, &AllocationRecord::address);
    std::vector<KeyRange> ranges;
    for (const AllocationRecord& buffer : buffers) {
        const KeyRange range{pageKeyOf(buffer.address >> needs.granuleShift),
                             pageKeyOf((buffer.address + buffer.size) >> needs.granuleShift)};
        if (!ranges.empty() && range.first <= ranges.back().second + 1)
            ranges.back().second = std::max(ranges.back().second, range.second);
        else
            ranges.push_back(range);
    }
    return ranges;
}

uint64_t pagesIn(const std::vector<KeyRange>& ranges) {
    uint64_t count = 0;
    for (const auto& [first, last] : ranges)
        count += last - first + 1;
    return count;
}

bool hasExpectedShape(const RaceNeeds& needs, const LaunchShape& shape) {
    const auto& [gridX, gridY, gridZ, blockX, blockY, blockZ] = shape.gridAndBlock;
    const uint64_t bytesOfBlock = needs.bytesOfBlock + uint64_t(needs.bytesOfThread) * blockX;
    const bool fitsBlock =
        needs.mostColumns == 0 || (blockX <= needs.mostColumns && blockY <= needs.mostRows && blockZ == 1);
    return fitsBlock &&
           (bytesOfBlock == 0 || (shape.blocks() == gridX && bytesOfBlock <= UINT32_MAX / std::max(1U, gridX)));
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
    constexpr uint64_t mostPages = pageEntryCount / 4;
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

// A kernel that had to take its pages would be held up at each. If they need more than half of the pool, it has to,
// since it may well touch only a few of them.
void GlobalShadow::enterPages(const std::vector<KeyRange>& ranges, CUstream stream) {
    std::vector<KeyRange> missing = ranges;
    std::erase_if(missing, [this](const KeyRange& range) { return entered_.contains(range); });
    if (isTableCrowded_ || enteredPages_ + pagesIn(missing) > agentsPages_) {
        DRIVER(cuMemsetD8Async)(table_, 0, sizeof(PageTable), stream);
        isTableCrowded_ = false;
        entered_.clear();
        enteredPages_ = 0;
        agentsPages_ = pagesIn(ranges) <= pageCount_ / 2 ? pageCount_ / 2 : 0;
        missing = agentsPages_ > 0 ? ranges : std::vector<KeyRange>();
    }
    for (const KeyRange& range : missing) {
        entered_.insert(range);
        for (uint64_t key = range.first; key <= range.second;) {
            const uint64_t place = key % pageEntryCount;
            std::vector<uint64_t> entries(std::min(range.second - key + 1, pageEntryCount - place));
            for (uint64_t& entry : entries) {
                ++enteredPages_;
                entry = enteredPages_ << pageKeyBits | key;
                ++key;
            }
            DRIVER(cuMemcpyHtoDAsync)
            (table_ + place * sizeof(uint64_t), entries.data(), entries.size() * sizeof(uint64_t), stream);
        }
    }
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
    constexpr uint64_t fewestPages = 128;
    constexpr uint64_t fewestEpochs = 128;
    constexpr uint64_t mostEpochs = 1 << 20;
    const bool ordersBlocks = copy.needs.races.ordersBlocks != 0;
    const uint64_t threads = std::bit_ceil(launch.shape.blocks()) * std::bit_ceil(launch.shape.threadsInBlock());
    if (threads == 0 || threads >= stampCount)
        return {};
    const uint64_t epochs = ordersBlocks ? std::clamp(usualStamps / threads, fewestEpochs, mostEpochs) : 1;
    if (table_ == 0)
        table_ = allocateForChecks(sizeof(PageTable), launch.stream);
    if (table_ == 0 || threads * epochs >= stampCount)
        return {};
    const std::vector<KeyRange> ranges = watchedRangesOf(copy, launch.arguments);
    // The other half is for second cells.
    const bool hasPool = growPool(std::max(fewestPages, 2 * pagesIn(ranges)), launch.stream);
    const bool hasOrders = ordersBlocks ? clearBlockOrders(launch.shape.blocks(), launch.stream) : true;
    if (!hasPool || !hasOrders)
        return {};
    enterPages(ranges, launch.stream);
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
            .agentsPages = uint32_t(agentsPages_),
            .kernelsPages = uint32_t(pageCount_ - agentsPages_),
            .threadBits = uint32_t(std::countr_zero(threads)),
            .lastEpoch = uint32_t(epochs - 1)};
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

bool leavesOutTooMuch(const Copy& copy, const Launch& launch) {
    const RaceNeeds& needs = copy.needs.races;
    if (!hasExpectedShape(needs, launch.shape))
        return true;
    if (!needs.restsOnPointers())
        return false;
    std::map<uint64_t, uint32_t> pointersByBuffer;
    bool isAnyUnknown = false;
    forEachBuffer(copy, launch.arguments, needs.leftOut | needs.written,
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
