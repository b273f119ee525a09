#include "engine/agent/kept_result.h"

#include "engine/agent/contexts.h"

#include <map>

namespace warplight::agent {
namespace {

CUfunction compareKernelOfContext() {
    static auto* byContext = new std::map<uint64_t, CUfunction>;
    CUfunction& kernel = (*byContext)[currentContextId()];
    CUmodule module = nullptr;
    if (!kernel && DRIVER(cuModuleLoad)(&module, pathOf(compareFile).c_str()) == CUDA_SUCCESS)
        DRIVER(cuModuleGetFunction)(&kernel, module, compareSymbol);
    return kernel;
}

} // namespace

KeptResult::~KeptResult() {
    if (arena_.address())
        asAgent([this] { arena_.release(); });
}

void KeptResult::keep() {
    constexpr uint64_t roomForResult = (sizeof(RangeComparison) + 255) / 256 * 256;
    const auto& saved = mailbox()->replay.ranges;
    ranges_.assign(saved.begin(), saved.end());
    const uint64_t start = ranges_.empty() ? 0 : ranges_.front().copy;
    const uint64_t size = ranges_.empty() ? 0 : ranges_.back().copy + ranges_.back().size - start;
    const bool hasRoom = arena_.reserve(roomForResult + size);
    for (SavedRange& range : ranges_)
        range.copy = arena_.address() + roomForResult + (range.copy - start);
    mailbox()->rebuild.hasSucceeded = hasRoom && !arena_.isOnHost() && copyRanges(ranges_, Direction::Save, stream_);
}

bool KeptResult::compareRange(CUfunction kernel, size_t index, RangeComparison& result) const {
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

void KeptResult::compare() {
    RebuildBox& box = mailbox()->rebuild;
    CUfunction kernel = compareKernelOfContext();
    box.comparisons.clear();
    box.hasSucceeded = kernel != nullptr;
    for (size_t index = 0; index < ranges_.size() && box.hasSucceeded && !box.comparisons.isFull(); ++index) {
        RangeComparison& result = *box.comparisons.end();
        box.hasSucceeded = compareRange(kernel, index, result);
        if (result.format.isNamed || result.different + result.tolerated > 0)
            ++box.comparisons.count;
    }
    arena_.release();
}

} // namespace warplight::agent
