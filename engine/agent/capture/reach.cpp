#include "engine/agent/capture/reach.h"

#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/addresses.h"
#include "engine/agent/order/workbench.h"
#include "engine/agent/replay/arena.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace warplight::agent {
namespace {

using BuffersByStart = std::map<uint64_t, AllocationRecord>;

const AllocationRecord* bufferAround(const BuffersByStart& buffers, uint64_t address) {
    const auto next = buffers.upper_bound(address);
    const AllocationRecord* before = next == buffers.begin() ? nullptr : &std::prev(next)->second;
    return before && address - before->address < before->size ? before : nullptr;
}

// A graph's tensors live on in blocks that their pool has had back, so its segments count as a whole.
BuffersByStart liveBuffers() {
    BuffersByStart buffers;
    for (const AllocationRecord& allocation : liveAllocations()) {
        const std::optional<AddressRange> first = rangeInPool(allocation.address);
        if (!allocation.isSegment || (first && first->length == allocation.size))
            buffers[allocation.address] = allocation;
    }
    for (const std::shared_ptr<Buffer>& block : liveBlocks()) {
        const AllocationRecord* whole = bufferAround(buffers, block->address);
        if (!whole || whole->size == block->size)
            buffers[block->address] = block->described();
    }
    for (const AddressRange& range : allocationsOfGraphs())
        if (!bufferAround(buffers, range.start) && driverHasMemoryAt(range.start))
            buffers[range.start] = {.address = range.start, .size = range.length, .kind = MemoryKind::StreamOrdered};
    std::erase_if(buffers, [](const auto& entry) { return entry.second.size == 0; });
    return buffers;
}

std::vector<uint64_t> wordsOf(const Work& work) {
    std::vector<uint64_t> words(work.arguments.size() / sizeof(uint64_t));
    std::memcpy(words.data(), work.arguments.data(), words.size() * sizeof(uint64_t));
    return words;
}

// Such as another module's variable, or a table that a library has got from the driver in its own way.
std::optional<AddressRange> unlistedMemoryAt(uint64_t word) {
    constexpr uint64_t lowestAddress = uint64_t(1) << 32;
    const bool mayBeAddress = word >= lowestAddress && word < regionCount * regionSize;
    return mayBeAddress && serialOfAllocationAt(word) == 0 ? driversRangeAround(word) : std::nullopt;
}

bool mayHoldPointers(const AllocationRecord& buffer) {
    const ElementType element = buffer.tensor.element;
    return buffer.size >= sizeof(uint64_t) && buffer.address % sizeof(uint64_t) == 0 && !element.isFloating();
}

// Finds the buffers that the words of others point into.
class PointerSearch : NotCopyable {
public:
    explicit PointerSearch(const BuffersByStart& buffers) {
        for (const auto& [start, buffer] : buffers)
            ranges_.push_back({start, start + buffer.size});
    }
    ~PointerSearch() {
        if (table_)
            freeOwnMemory(table_);
    }

    // The starts of all that any search so far has found. Nothing if the driver refuses.
    std::optional<std::vector<uint64_t>> targetsIn(uint64_t bytes, uint64_t size) {
        if (ranges_.empty())
            return std::vector<uint64_t>();
        const bool isReady = table_ ? true : upload();
        if (!isReady || !bench_->run({.step = MarkStep::ListPointers,
                                      .size = size,
                                      .bytes = bytes,
                                      .marks = marks(),
                                      .other = table_,
                                      .rows = ranges_.size()}))
            return std::nullopt;
        std::vector<uint8_t> isFound(ranges_.size());
        const bool isRead = readFromGpu(isFound.data(), marks(), isFound.size(), bench_->stream());
        std::vector<uint64_t> starts;
        for (size_t index = 0; index < isFound.size(); ++index)
            if (isFound[index])
                starts.push_back(ranges_[index].start);
        return isRead ? std::optional(starts) : std::nullopt;
    }

private:
    uint64_t tableSize() const { return ranges_.size() * sizeof(MarkJob::Range); }
    CUdeviceptr marks() const { return table_ + tableSize(); }

    bool upload() {
        table_ = bench_ ? allocateOwnMemory(tableSize() + ranges_.size()) : 0;
        if (!table_)
            return false;
        DRIVER(cuMemsetD8Async)(marks(), 0, ranges_.size(), bench_->stream());
        return DRIVER(cuMemcpyHtoDAsync)(table_, ranges_.data(), tableSize(), bench_->stream()) == CUDA_SUCCESS;
    }

    Workbench* bench_ = Workbench::ofCurrentContext();
    std::vector<MarkJob::Range> ranges_;
    CUdeviceptr table_ = 0;
};

} // namespace

std::optional<std::vector<AllocationRecord>>
memoryReachedBy(const Work& work, const std::vector<WritableVariable>& variables, const SourceOf& sourceOf) {
    const BuffersByStart buffers = liveBuffers();
    std::vector<AllocationRecord> reached;
    BuffersByStart seen;
    const auto add = [&](const AllocationRecord& buffer) {
        reached.push_back(buffer);
        seen[buffer.address] = buffer;
    };
    const auto follow = [&](uint64_t word) {
        if (bufferAround(seen, word))
            return;
        if (const AllocationRecord* buffer = bufferAround(buffers, word))
            add(*buffer);
        else if (const std::optional<AddressRange> range = unlistedMemoryAt(word))
            add({.address = range->start, .size = range->length});
    };
    for (const WritableVariable& variable : variables)
        add({.address = variable.address, .size = variable.size});
    std::ranges::for_each(wordsOf(work), follow);
    PointerSearch search(buffers);
    for (size_t index = 0; index < reached.size(); ++index) {
        const AllocationRecord buffer = reached[index];
        if (!mayHoldPointers(buffer))
            continue;
        const std::optional<std::vector<uint64_t>> targets = search.targetsIn(sourceOf(buffer.address), buffer.size);
        if (!targets)
            return std::nullopt;
        std::ranges::for_each(*targets, follow);
    }
    return reached;
}

MappedRange pagesAround(uint64_t start, uint64_t size, bool isOnHost) {
    const uint64_t page = isOnHost ? 4 << 10 : 2 << 20;
    return {start / page * page, (start + size + page - 1) / page * page};
}

std::vector<MappedRange> mappedRangesFor(const Work& work, const std::vector<WritableVariable>& variables) {
    std::vector<MappedRange> ranges;
    for (const AllocationRecord& allocation : liveAllocations())
        ranges.push_back(pagesAround(allocation.address, allocation.size, allocation.kind == MemoryKind::PinnedHost));
    for (const AddressRange& range : allocationsOfGraphs())
        ranges.push_back(pagesAround(range.start, range.length));
    for (const WritableVariable& variable : variables)
        ranges.push_back(pagesAround(variable.address, variable.size));
    for (const uint64_t word : wordsOf(work))
        if (const std::optional<AddressRange> range = unlistedMemoryAt(word))
            ranges.push_back(pagesAround(range->start, range->length));
    return ranges;
}

} // namespace warplight::agent
