#include "engine/agent/replay/pass_result.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/graph_memory.h"
#include "engine/agent/replay/arena.h"
#include "engine/agent/replay/snapshot.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

using Bytes = std::vector<uint8_t>;

// The first result may lie on the host, so the driver is left to find the direction of the copy.
bool fetch(Bytes& into, CUdeviceptr from, CUstream stream) {
    return copyAnyMemory(reinterpret_cast<CUdeviceptr>(into.data()), from, into.size(), stream) == CUDA_SUCCESS &&
           DRIVER(cuStreamSynchronize)(stream) == CUDA_SUCCESS;
}

void addDifferences(const Bytes& now, const Bytes& first, uint64_t address, Difference& difference) {
    if (now == first)
        return;
    for (size_t i = 0; i < now.size(); ++i) {
        if (now[i] == first[i])
            continue;
        if (difference.bytes == 0)
            difference.first = address + i;
        ++difference.bytes;
    }
}

std::optional<Difference> differenceIn(const SavedRange& range, CUstream stream) {
    constexpr uint64_t chunk = 4 << 20;
    Difference difference{};
    Bytes now;
    Bytes first;
    for (uint64_t offset = 0; offset < range.size; offset += chunk) {
        now.resize(std::min(chunk, range.size - offset));
        first.resize(now.size());
        const bool isRead = fetch(now, range.address + offset, stream) && fetch(first, range.copy + offset, stream);
        if (!isRead)
            return std::nullopt;
        addDifferences(now, first, range.address + offset, difference);
    }
    return difference.bytes > 0 ? std::optional(difference) : std::nullopt;
}

// A smaller one is quicker to compare on the host than the digests' kernel is to load.
bool isWorthADigest(const SavedRange& range) {
    constexpr uint64_t smallest = 1 << 20;
    return range.size >= smallest && range.address % digestAlignment == 0;
}

CUfunction compareKernelOfContext() {
    static auto* byContext = new std::map<uint64_t, CUfunction>;
    CUfunction& kernel = (*byContext)[currentContextId()];
    CUmodule module = nullptr;
    if (!kernel && DRIVER(cuModuleLoad)(&module, pathOf(compareFile).c_str()) == CUDA_SUCCESS)
        DRIVER(cuModuleGetFunction)(&kernel, module, compareSymbol);
    return kernel;
}

} // namespace

PassResult::~PassResult() {
    if (isKept())
        asAgent([this] { arena_.release(); });
}

void PassResult::keep(std::vector<SavedRange> ranges) {
    ranges_ = std::move(ranges);
    uint64_t size = Arena::roomFor(sizeof(RangeComparison));
    for (SavedRange& range : ranges_) {
        range.copy = size;
        size += Arena::roomFor(range.size);
    }
    const bool hasRoom = arena_.reserve(size);
    for (SavedRange& range : ranges_)
        range.copy += arena_.address();
    const bool isCopied = hasRoom ? copyRanges(ranges_, Direction::Save, stream_) : false;
    if (!isCopied)
        arena_.release();
}

void PassResult::keepFirstPass() {
    keep(rangesToPutBack());
    if (!isKept())
        return;
    const auto small = std::stable_partition(ranges_.begin(), ranges_.end(), isWorthADigest);
    digests_ = digestsOf({ranges_.begin(), small}, stream_).value_or(std::vector<uint64_t>());
}

std::optional<Difference> PassResult::firstDifference() const {
    const std::optional<std::vector<uint64_t>> now = digestsOf(std::span(ranges_).first(digests_.size()), stream_);
    for (size_t i = 0; i < ranges_.size(); ++i) {
        if (now && i < digests_.size() && (*now)[i] == digests_[i])
            continue;
        if (const std::optional<Difference> difference = differenceIn(ranges_[i], stream_))
            return difference;
    }
    return std::nullopt;
}

bool PassResult::putBack() const {
    return copyRanges(ranges_, Direction::Restore, stream_);
}

bool PassResult::keepForComparison() {
    keep({mailbox()->replay.ranges.begin(), mailbox()->replay.ranges.end()});
    return isKept() && !arena_.isOnHost();
}

bool PassResult::compareRange(CUfunction kernel, size_t index, RangeComparison& result) const {
    constexpr unsigned threads = 256;
    constexpr uint64_t mostBlocks = 2048;
    const SavedRange& range = ranges_[index];
    NumberFormat format = mailbox()->rebuild.formats.at(index);
    if (format.size == 0 || range.address % format.size != 0 || range.size < format.size)
        format = {NumberKind::Unsigned, 1};
    const uint64_t count = range.size / format.size;
    result = {
        index, range.address, range.copy, count, (count + RangeComparison::mostParts - 1) / RangeComparison::mostParts,
        format};
    CUdeviceptr onGpu = arena_.address();
    void* parameter = &onGpu;
    const auto blocks = unsigned(std::min(count / threads + 1, mostBlocks));
    return DRIVER(cuMemcpyHtoDAsync)(onGpu, &result, sizeof result, stream_) == CUDA_SUCCESS &&
           DRIVER(cuLaunchKernel)(kernel, blocks, 1U, 1U, threads, 1U, 1U, 0U, stream_, &parameter, nullptr) ==
               CUDA_SUCCESS &&
           readFromGpu(&result, onGpu, 1, stream_);
}

bool PassResult::compareNumbers() {
    auto& comparisons = mailbox()->rebuild.comparisons;
    CUfunction kernel = compareKernelOfContext();
    comparisons.clear();
    bool hasSucceeded = kernel != nullptr;
    for (size_t index = 0; index < ranges_.size() && hasSucceeded && !comparisons.isFull(); ++index) {
        RangeComparison& result = *comparisons.end();
        hasSucceeded = compareRange(kernel, index, result);
        if (result.format.isNamed || result.different + result.tolerated > 0)
            ++comparisons.count;
    }
    arena_.release();
    return hasSucceeded;
}

} // namespace warplight::agent
