#include "engine/agent/first_result.h"

#include <algorithm>

namespace warplight::agent {
namespace {

using Bytes = std::vector<uint8_t>;

// The first result may lie on the host, so the driver is left to find the direction of the copy.
bool fetch(Bytes& into, CUdeviceptr from, CUstream stream) {
    return DRIVER(cuMemcpyAsync)(reinterpret_cast<CUdeviceptr>(into.data()), from, into.size(), stream) ==
               CUDA_SUCCESS &&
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

} // namespace

FirstResult::~FirstResult() {
    if (isKept())
        asAgent([this] { arena_.release(); });
}

void FirstResult::keep() {
    const auto& saved = mailbox()->replay.ranges;
    ranges_.assign(saved.begin(), saved.end());
    if (ranges_.empty())
        return;
    // Laid out as the saved memory is.
    const uint64_t start = ranges_.front().copy;
    const bool hasRoom = arena_.reserve(ranges_.back().copy + ranges_.back().size - start);
    if (!hasRoom)
        return;
    for (SavedRange& range : ranges_)
        range.copy = arena_.address() + (range.copy - start);
    const bool isCopied = copyRanges(ranges_, Direction::Save, stream_);
    if (!isCopied)
        arena_.release();
}

std::optional<Difference> FirstResult::compare() const {
    uint64_t allowance = mostBytesCompared;
    for (const SavedRange& range : ranges_) {
        if (range.size > allowance)
            continue;
        allowance -= range.size;
        if (const std::optional<Difference> difference = differenceIn(range, stream_))
            return difference;
    }
    return std::nullopt;
}

bool FirstResult::putBack() const {
    return copyRanges(ranges_, Direction::Restore, stream_);
}

} // namespace warplight::agent
