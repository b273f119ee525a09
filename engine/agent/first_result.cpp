#include "engine/agent/first_result.h"

#include "engine/agent/digests.h"
#include "engine/agent/snapshot.h"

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

// A smaller one is quicker to compare on the host than the digests' kernel is to load.
bool isWorthADigest(const SavedRange& range) {
    constexpr uint64_t smallest = 1 << 20;
    return range.size >= smallest && range.address % digestAlignment == 0;
}

} // namespace

FirstResult::~FirstResult() {
    if (isKept())
        asAgent([this] { arena_.release(); });
}

void FirstResult::keep() {
    ranges_ = rangesToPutBack();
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
        return arena_.release();
    const auto small = std::stable_partition(ranges_.begin(), ranges_.end(), isWorthADigest);
    digests_ = digestsOf({ranges_.begin(), small}, stream_).value_or(std::vector<uint64_t>());
}

std::optional<Difference> FirstResult::compare() const {
    const std::optional<std::vector<uint64_t>> now = digestsOf(std::span(ranges_).first(digests_.size()), stream_);
    for (size_t i = 0; i < ranges_.size(); ++i) {
        if (now && i < digests_.size() && (*now)[i] == digests_[i])
            continue;
        if (const std::optional<Difference> difference = differenceIn(ranges_[i], stream_))
            return difference;
    }
    return std::nullopt;
}

bool FirstResult::putBack() const {
    return copyRanges(ranges_, Direction::Restore, stream_);
}

} // namespace warplight::agent
