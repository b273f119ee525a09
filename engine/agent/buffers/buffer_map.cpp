#include "engine/agent/buffers/buffer_map.h"

#include "engine/agent/buffers/effects.h"
#include "engine/agent/buffers/fences.h"
#include "engine/agent/buffers/range_map.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/memory/checked_memory.h"
#include "engine/agent/process/prefetch.h"
#include "engine/agent/process/spin_lock.h"

#include <cstring>
#include <utility>

namespace warplight::agent {
namespace {

using BuffersByAddress = RangeMap<std::shared_ptr<Buffer>>;

struct Hit {
    uint32_t offset;
    uint64_t address;
    const std::shared_ptr<Buffer>* buffer;
};

// A freed buffer stays until its addresses are used again.
struct BufferMap {
    SpinLock lock;
    std::array<AddressSpan, 2> spans;
    uint64_t searches = 0;
    std::vector<Hit> hits; // Of the present search for pointers.
    BuffersByAddress allocations;
    BuffersByAddress blocks;
};

constexpr auto bufferMap = neverDestroyed<BufferMap>;

// From here on, the caller has the lock.
AddressSpan& spanFor(uint64_t address) {
    return bufferMap().spans[address >= firstHighAddress ? 1 : 0];
}

Buffer* liveAt(const BuffersByAddress& buffers, uint64_t address) {
    const std::shared_ptr<Buffer>* found = buffers.at(address);
    return found && !(*found)->isFreed ? found->get() : nullptr;
}

const std::shared_ptr<Buffer>* lookUp(uint64_t address) {
    if (const std::shared_ptr<Buffer>* block = bufferMap().blocks.at(address))
        return block;
    const std::shared_ptr<Buffer>* allocation = bufferMap().allocations.at(address);
    return allocation && !(*allocation)->isSegment ? allocation : nullptr;
}

// Returns the addresses of those that had no block before.
std::vector<uint64_t> markSegmentsOf(const PoolBlock& block) {
    std::vector<uint64_t> divided;
    const auto mark = [&](uint64_t, uint64_t, const std::shared_ptr<Buffer>& segment) {
        if (block.isOfGraph)
            segment->hasGraphBlocks = true;
        if (segment->isSegment || segment->isFreed)
            return;
        segment->isSegment = true;
        divided.push_back(segment->address);
        if (segment->record)
            segment->record->isSegment = 1;
    };
    bufferMap().allocations.forEachIn(block.start, block.start + block.size, mark);
    return divided;
}

void addBuffer(const std::shared_ptr<Buffer>& buffer) {
    BufferMap& map = bufferMap();
    std::unique_lock locked(map.lock);
    AddressSpan& span = spanFor(buffer->address);
    span = {std::min(span.start, buffer->address), std::max(span.end, buffer->end())};
    const uint64_t spareEnd = buffer->end() + buffer->spareBytes;
    if (buffer->kind != MemoryKind::Pooled) {
        map.blocks.erase(buffer->address, spareEnd);
        map.allocations.erase(buffer->end(), spareEnd);
        map.allocations.assign(buffer->address, buffer->end(), buffer);
        return;
    }
    map.blocks.forEachIn(buffer->address, spareEnd, [&](uint64_t, uint64_t, const std::shared_ptr<Buffer>& earlier) {
        buffer->followsUseElsewhere |= earlier->isUsedElsewhere;
    });
    map.blocks.erase(buffer->end(), spareEnd);
    map.blocks.assign(buffer->address, buffer->end(), buffer);
    const std::vector<uint64_t> divided = markSegmentsOf(buffer->block);
    locked.unlock();
    std::ranges::for_each(divided, stopGuardingSegment);
}

void markAllocationsFreed(const Release& release) {
    const std::lock_guard locked(bufferMap().lock);
    // The driver has not yet seen the range, which may be nonsense.
    const AddressSpan& span = spanFor(release.address);
    if (!span.contains(release.address))
        return;
    const uint64_t end = release.address + std::min(release.span, span.end - release.address);
    bufferMap().allocations.forEachIn(release.address, end,
                                      [&release](uint64_t, uint64_t, const std::shared_ptr<Buffer>& buffer) {
                                          if (buffer->address >= release.address)
                                              buffer->isFreed = true;
                                      });
}

void removeDeadBuffers() {
    const std::lock_guard locked(bufferMap().lock);
    for (BuffersByAddress* buffers : {&bufferMap().allocations, &bufferMap().blocks}) {
        const auto isDead = [](const std::shared_ptr<Buffer>& buffer) { return !driverHasMemoryAt(buffer->address); };
        buffers->forEachPiece([&](uint64_t, const std::shared_ptr<Buffer>& buffer) {
            if (isDead(buffer))
                buffer->isFreed = true;
        });
        buffers->eraseIf(isDead);
    }
}

void describe(Buffer& buffer, const Allocation& allocation, const StreamFacts& stream) {
    buffer.address = allocation.address;
    buffer.size = allocation.size;
    buffer.spareBytes = allocation.isFenced ? bytesBeforeFence(allocation.size) : allocation.redzone;
    buffer.kind = allocation.kind;
    buffer.element = allocation.tensor.element;
    buffer.context = stream.context != 0 ? stream.context : asAgent(currentContextId);
    buffer.stream = stream.id;
    buffer.block = allocation.block;
}

} // namespace

AllocationRecord Buffer::described() const {
    if (record && record->serial == serial)
        return *record;
    return {.serial = serial, .address = address, .size = size, .kind = kind, .isFreed = isFreed};
}

CUresult mapBuffers(Operation& operation, const Next& next) {
    // Beforehand, since another thread may be given the same address at once.
    const auto* release = operation.effects ? operation.as<Release>() : nullptr;
    if (release && !release->isOfPool)
        markAllocationsFreed(*release);
    else if (release && operation.effects->buffer)
        operation.effects->buffer->isFreed = true;
    const CUresult status = next();
    if (status != CUDA_SUCCESS || !operation.effects)
        return status;
    if (operation.isAnyOf<ContextEnd>())
        asAgent(removeDeadBuffers);
    if (const auto* allocation = operation.as<Allocation>()) {
        describe(*operation.effects->buffer, *allocation, operation.effects->stream);
        addBuffer(operation.effects->buffer);
    }
    return status;
}

std::shared_ptr<Buffer> bufferAt(uint64_t address) {
    const std::lock_guard locked(bufferMap().lock);
    const std::shared_ptr<Buffer>* found = lookUp(address);
    return found ? *found : nullptr;
}

void forEachPointerIn(std::string_view arguments, const std::vector<Parameter>& parameters,
                      const std::function<void(const FoundPointer&)>& take) {
    constexpr size_t wordSize = sizeof(uint64_t);
    const std::lock_guard locked(bufferMap().lock);
    const uint64_t search = ++bufferMap().searches;
    const auto [low, high] = bufferMap().spans;
    // Most buffers are not in the cache. All are asked for before any is read, so that the waits overlap.
    std::vector<Hit>& hits = bufferMap().hits;
    hits.clear();
    for (const Parameter& parameter : parameters) {
        const size_t end = parameter.offset + parameter.size;
        for (size_t offset = (parameter.offset + wordSize - 1) / wordSize * wordSize; offset + wordSize <= end;
             offset += wordSize) {
            uint64_t word = 0;
            std::memcpy(&word, &arguments[offset], wordSize);
            const std::shared_ptr<Buffer>* found = low.contains(word) || high.contains(word) ? lookUp(word) : nullptr;
            if (!found)
                continue;
            prefetchShared(found->get());
            hits.push_back({uint32_t(offset), word, found});
        }
    }
    for (const auto& [offset, word, found] : hits) {
        const uint64_t lastSearch = std::exchange((*found)->lastSearch, search);
        take({offset, word, *found, lastSearch != search});
    }
}

std::vector<std::shared_ptr<Buffer>> liveBlocks() {
    std::vector<std::shared_ptr<Buffer>> live;
    const std::lock_guard locked(bufferMap().lock);
    bufferMap().blocks.forEachPiece([&live](uint64_t start, const std::shared_ptr<Buffer>& block) {
        if (!block->isFreed && start == block->address)
            live.push_back(block);
    });
    return live;
}

std::shared_ptr<Buffer> bufferReleasedBy(const Release& release) {
    const std::lock_guard locked(bufferMap().lock);
    const BuffersByAddress& buffers = release.isOfPool ? bufferMap().blocks : bufferMap().allocations;
    const std::shared_ptr<Buffer>* found = buffers.at(release.address);
    return found && !(*found)->isFreed && (*found)->address == release.address ? *found : nullptr;
}

std::optional<AddressRange> rangeInPool(uint64_t address) {
    const std::lock_guard locked(bufferMap().lock);
    const Buffer* segment = liveAt(bufferMap().allocations, address);
    if (segment && segment->hasGraphBlocks)
        return AddressRange{segment->address, segment->size, AddressUse::Mapped};
    if (const Buffer* block = liveAt(bufferMap().blocks, address))
        return AddressRange{block->address, block->size, AddressUse::Mapped};
    if (segment && segment->isSegment)
        return AddressRange{address, 1, AddressUse::Unmapped};
    return std::nullopt;
}

std::array<AddressSpan, 2> spansOfBuffers() {
    const std::lock_guard locked(bufferMap().lock);
    return bufferMap().spans;
}

} // namespace warplight::agent
