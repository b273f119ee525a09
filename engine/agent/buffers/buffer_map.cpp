#include "engine/agent/buffers/buffer_map.h"

#include "engine/agent/buffers/effects.h"
#include "engine/agent/buffers/fences.h"
#include "engine/agent/driver/contexts.h"

#include <deque>
#include <map>

namespace warplight::agent {
namespace {

using BuffersByAddress = std::map<uint64_t, std::shared_ptr<Buffer>>;

struct BufferMap {
    std::mutex lock;
    BuffersByAddress allocations;
    BuffersByAddress blocks;
    BuffersByAddress freed; // Until their addresses are used again.
    std::deque<uint64_t> freedAllocations;
    std::array<AddressSpan, 2> spans;
};

constexpr auto bufferMap = neverDestroyed<BufferMap>;

// From here on, the caller has the lock.
AddressSpan& spanFor(uint64_t address) {
    return bufferMap().spans[address >= firstHighAddress ? 1 : 0];
}

// The first that ends after the address.
BuffersByAddress::iterator firstReaching(BuffersByAddress& buffers, uint64_t address) {
    const auto next = buffers.upper_bound(address);
    return next != buffers.begin() && std::prev(next)->second->end() > address ? std::prev(next) : next;
}

std::shared_ptr<Buffer> around(BuffersByAddress& buffers, uint64_t address) {
    const auto found = firstReaching(buffers, address);
    return found != buffers.end() && found->first <= address ? found->second : nullptr;
}

std::shared_ptr<Buffer> lookUp(uint64_t address) {
    if (const AddressSpan& span = spanFor(address); address < span.start || address >= span.end)
        return nullptr;
    if (std::shared_ptr<Buffer> block = around(bufferMap().blocks, address))
        return block;
    std::shared_ptr<Buffer> allocation = around(bufferMap().allocations, address);
    return allocation && !allocation->isSegment ? allocation : around(bufferMap().freed, address);
}

// Returns whether any of them has been used in another stream than its own.
bool forgetFreedIn(uint64_t start, uint64_t end) {
    bool wasUsedElsewhere = false;
    BuffersByAddress& freed = bufferMap().freed;
    for (auto next = firstReaching(freed, start); next != freed.end() && next->first < end; next = freed.erase(next))
        wasUsedElsewhere |= next->second->isUsedElsewhere;
    return wasUsedElsewhere;
}

void markSegmentsOf(const PoolBlock& block) {
    BuffersByAddress& all = bufferMap().allocations;
    for (auto next = firstReaching(all, block.start); next != all.end() && next->first < block.start + block.size;
         ++next) {
        Buffer& segment = *next->second;
        segment.isSegment = true;
        segment.hasGraphBlocks |= block.isOfGraph;
        if (segment.record)
            segment.record->isSegment = 1;
    }
}

void addBuffer(const std::shared_ptr<Buffer>& buffer) {
    const std::lock_guard locked(bufferMap().lock);
    AddressSpan& span = spanFor(buffer->address);
    span = {std::min(span.start, buffer->address), std::max(span.end, buffer->end())};
    buffer->followsUseElsewhere = forgetFreedIn(buffer->address, buffer->end() + buffer->spareBytes);
    const bool isBlock = buffer->kind == MemoryKind::Pooled;
    if (isBlock)
        markSegmentsOf(buffer->block);
    (isBlock ? bufferMap().blocks : bufferMap().allocations)[buffer->address] = buffer;
}

void rememberFreed(const std::shared_ptr<Buffer>& buffer) {
    constexpr size_t mostFreedAllocations = 4096;
    BufferMap& map = bufferMap();
    map.freed[buffer->address] = buffer;
    if (buffer->kind == MemoryKind::Pooled)
        return;
    map.freedAllocations.push_back(buffer->address);
    if (map.freedAllocations.size() <= mostFreedAllocations)
        return;
    map.freed.erase(map.freedAllocations.front());
    map.freedAllocations.pop_front();
}

void removeBuffers(const Release& release) {
    const std::lock_guard locked(bufferMap().lock);
    BuffersByAddress& live = release.isOfPool ? bufferMap().blocks : bufferMap().allocations;
    for (auto next = live.lower_bound(release.address);
         next != live.end() && next->first - release.address < release.span; next = live.erase(next)) {
        next->second->isFreed = true;
        if (!next->second->isSegment)
            rememberFreed(next->second);
    }
}

void removeDeadBuffers() {
    const auto isDead = [](const BuffersByAddress::value_type& entry) { return !driverHasMemoryAt(entry.first); };
    const std::lock_guard locked(bufferMap().lock);
    for (BuffersByAddress* live : {&bufferMap().allocations, &bufferMap().blocks}) {
        for (const auto& entry : *live)
            entry.second->isFreed = isDead(entry);
        std::erase_if(*live, [](const auto& entry) { return entry.second->isFreed.load(); });
    }
}

void describe(Buffer& buffer, const Allocation& allocation, uint64_t stream) {
    buffer.address = allocation.address;
    buffer.size = allocation.size;
    buffer.spareBytes = allocation.isFenced ? bytesBeforeFence(allocation.size) : allocation.redzone;
    buffer.kind = allocation.kind;
    buffer.element = allocation.tensor.element;
    buffer.context = asAgent(currentContextId);
    buffer.stream = stream;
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
    if (const auto* release = operation.as<Release>(); release && operation.effects)
        removeBuffers(*release);
    const CUresult status = next();
    if (status != CUDA_SUCCESS || !operation.effects)
        return status;
    if (operation.isAnyOf<ContextEnd>())
        asAgent(removeDeadBuffers);
    if (const auto* allocation = operation.as<Allocation>()) {
        describe(*operation.effects->buffer, *allocation, operation.effects->stream.id);
        addBuffer(operation.effects->buffer);
    }
    return status;
}

std::vector<std::shared_ptr<Buffer>> buffersAt(std::span<const uint64_t> addresses) {
    std::vector<std::shared_ptr<Buffer>> buffers;
    buffers.reserve(addresses.size());
    const std::lock_guard locked(bufferMap().lock);
    for (const uint64_t address : addresses)
        buffers.push_back(lookUp(address));
    return buffers;
}

std::shared_ptr<Buffer> bufferAt(uint64_t address) {
    const std::lock_guard locked(bufferMap().lock);
    return lookUp(address);
}

std::shared_ptr<Buffer> bufferReleasedBy(const Release& release) {
    const std::lock_guard locked(bufferMap().lock);
    const BuffersByAddress& live = release.isOfPool ? bufferMap().blocks : bufferMap().allocations;
    const auto found = live.find(release.address);
    return found == live.end() ? nullptr : found->second;
}

std::optional<AddressRange> rangeInPool(uint64_t address) {
    const std::lock_guard locked(bufferMap().lock);
    const std::shared_ptr<Buffer> segment = around(bufferMap().allocations, address);
    if (segment && segment->hasGraphBlocks)
        return AddressRange{segment->address, segment->size, AddressUse::Mapped};
    if (const std::shared_ptr<Buffer> block = around(bufferMap().blocks, address))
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
