#include "engine/agent/capture/flow_memory.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/replay/arena.h"
#include "engine/protocol/control_block.h"

#include <algorithm>

namespace warplight::agent {
namespace {

// The control comes first, then the ranges, and then the rows.
struct FlowMemory {
    Arena arena;
    FlowControl control{};
};

constexpr auto flowMemory = neverDestroyed<FlowMemory>;

std::vector<MappedRange> sortedAndJoined(std::vector<MappedRange> ranges) {
    std::ranges::sort(ranges, {}, &MappedRange::start);
    std::vector<MappedRange> joined;
    for (const MappedRange& range : ranges) {
        if (!joined.empty() && range.start <= joined.back().end)
            joined.back().end = std::max(joined.back().end, range.end);
        else
            joined.push_back(range);
    }
    return joined;
}

} // namespace

bool giveFlowControl(const Copy& copy, const FlowRequest& request, std::vector<MappedRange> mapped, CUstream stream) {
    // The copy's own strings and tables lie beside its control block.
    mapped.push_back(pagesAround(copy.control, sizeof(ControlBlock)));
    const std::vector<MappedRange> ranges = sortedAndJoined(std::move(mapped));
    const uint64_t rangeBytes = ranges.size() * sizeof(MappedRange);
    const uint64_t rowBytes = uint64_t(request.threads) * request.capacity * sizeof(FlowRow);
    const uint64_t rangesOffset = Arena::roomFor(sizeof(FlowControl));
    const uint64_t rowsOffset = rangesOffset + Arena::roomFor(rangeBytes);
    auto& [arena, control] = flowMemory();
    const bool hasRoom = rowBytes <= mailbox()->window.size() ? arena.reserve(rowsOffset + rowBytes) : false;
    if (!hasRoom || arena.isOnHost())
        return false;
    const CUdeviceptr address = arena.address();
    control = {request, address + rowsOffset, address + rangesOffset, ranges.size()};
    DRIVER(cuMemcpyHtoDAsync)(address, &control, sizeof control, stream);
    DRIVER(cuMemcpyHtoDAsync)(control.ranges, ranges.data(), rangeBytes, stream);
    const CUdeviceptr field = copy.control + offsetof(ControlBlock, flow);
    return DRIVER(cuMemcpyHtoDAsync)(field, &address, sizeof address, stream) == CUDA_SUCCESS;
}

bool readFlowOutcome(FlowOutcome& outcome, CUstream stream) {
    const auto& [arena, control] = flowMemory();
    bool isRead = readFromGpu(&outcome, arena.address() + offsetof(FlowControl, outcome), 1, stream);
    const uint64_t capacity = control.request.capacity;
    auto* rows = reinterpret_cast<FlowRow*>(mailbox()->window.data());
    for (uint32_t thread = 0; isRead && thread < control.request.threads; ++thread) {
        const uint64_t first = thread * capacity;
        const uint64_t count = std::min<uint64_t>(outcome.rowCounts[thread], capacity);
        isRead = readFromGpu(rows + first, control.rows + first * sizeof(FlowRow), count, stream);
    }
    return isRead;
}

} // namespace warplight::agent
