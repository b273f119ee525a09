#include "engine/agent/memory/addresses.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/journal/journal.h"

#include <algorithm>
#include <cinttypes>
#include <fstream>
#include <map>

namespace warplight::agent {
namespace {

struct GraphAllocations {
    std::mutex lock;
    std::multimap<uint64_t, uint64_t> sizesByStart; // Graphs may use an address again, with another size.
};

constexpr auto graphAllocations = neverDestroyed<GraphAllocations>;

std::atomic<bool> mayHaveHiddenMemory;

std::optional<AddressRange> graphAllocationAround(uint64_t address) {
    const std::lock_guard locked(graphAllocations().lock);
    for (const auto& [start, size] : graphAllocations().sizesByStart)
        if (address - start < size)
            return AddressRange{start, size, AddressUse::Mapped};
    return std::nullopt;
}

void noteGraphAllocation(uint64_t address, uint64_t size) {
    const std::optional<AddressRange> known = graphAllocationAround(address);
    if (known && address + size <= known->start + known->length)
        return;
    const std::lock_guard locked(graphAllocations().lock);
    graphAllocations().sizesByStart.emplace(address, size);
}

struct HostMapping {
    uint64_t start = 0;
    uint64_t end = 0;
    std::array<char, 5> rights{};

    bool contains(uint64_t address) const { return start <= address && address < end; }
    bool isReadable() const { return rights[0] == 'r'; }
    bool isWritable() const { return rights[1] == 'w'; }
};

std::vector<HostMapping> hostMappings() {
    std::vector<HostMapping> mappings;
    std::ifstream file("/proc/self/maps");
    for (std::string line; std::getline(file, line);) {
        HostMapping mapping;
        const int count =
            sscanf(line.c_str(), "%" SCNx64 "-%" SCNx64 " %4s", &mapping.start, &mapping.end, mapping.rights.data());
        if (count == 3)
            mappings.push_back(mapping);
    }
    return mappings;
}

bool gpuReadsPageableMemory() {
    return deviceAttribute(CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS) != 0;
}

} // namespace

std::optional<AddressRange> driversRangeAround(uint64_t address) {
    if (!driverHasMemoryAt(address) || isOwnMemory(address))
        return std::nullopt;
    CUdeviceptr start = 0;
    size_t size = 0;
    DRIVER(cuMemGetAddressRange)(&start, &size, address);
    if (address - start < size)
        return AddressRange{start, size, AddressUse::Mapped};
    return AddressRange{address - address % granuleSize, granuleSize, AddressUse::Mapped};
}

std::vector<AddressRange> allocationsOfGraphs() {
    const std::lock_guard locked(graphAllocations().lock);
    std::vector<AddressRange> ranges;
    for (const auto& [start, size] : graphAllocations().sizesByStart)
        ranges.push_back({start, size, AddressUse::Mapped});
    return ranges;
}

bool isMemoryOfGraph(uint64_t address) {
    return graphAllocationAround(address).has_value();
}

uint64_t sizeOfGraphAllocation(uint64_t start) {
    const std::lock_guard locked(graphAllocations().lock);
    const auto [first, end] = graphAllocations().sizesByStart.equal_range(start);
    return first == end ? 0 : std::prev(end)->second;
}

AddressRange rangeAround(uint64_t address) {
    const AddressRange nothing{address, 1, AddressUse::Unmapped};
    if (const std::optional<AddressRange> range = graphAllocationAround(address))
        return *range;
    if (const std::optional<AddressRange> range = driversRangeAround(address))
        return *range;
    const bool mayBeHidden = mayHaveHiddenMemory;
    const bool isPageableInReach = gpuReadsPageableMemory();
    if (isOwnMemory(address) || (!mayBeHidden && !isPageableInReach))
        return nothing;
    // The driver reserves the addresses of all GPU memory on the host too, with no right to touch them.
    for (const HostMapping& mapping : hostMappings()) {
        if (!mapping.contains(address))
            continue;
        if (mapping.isReadable() && isPageableInReach)
            return {mapping.start, mapping.end - mapping.start, AddressUse::Mapped};
        if (!mapping.isReadable() && mayBeHidden)
            return {mapping.start, mapping.end - mapping.start, AddressUse::Unknown};
    }
    return nothing;
}

bool reachesPageableMemory(const std::vector<uint64_t>& addresses) {
    if (addresses.empty() || !gpuReadsPageableMemory())
        return false;
    return std::ranges::any_of(hostMappings(), [&](const HostMapping& mapping) {
        const auto isInside = [&mapping](uint64_t address) { return mapping.contains(address); };
        return mapping.isWritable() && std::ranges::any_of(addresses, isInside);
    });
}

uint64_t bytesFrom(uint64_t address) {
    CUdeviceptr start = 0;
    size_t size = 0;
    const bool isKnown =
        DRIVER(cuPointerGetAttribute)(&start, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, address) == CUDA_SUCCESS &&
        DRIVER(cuPointerGetAttribute)(&size, CU_POINTER_ATTRIBUTE_RANGE_SIZE, address) == CUDA_SUCCESS;
    return isKnown ? start + size - address : 0;
}

void followUnlistedMemory(Operation& operation) {
    using enum Allocation::Source;
    if (const auto* made = operation.as<Allocation>(); made && (made->source == Captured || made->source == GraphNode))
        noteGraphAllocation(made->address, made->size);
    if (const auto* sharing = operation.as<Sharing>(); sharing && isOfUnknownMemory(*sharing))
        mayHaveHiddenMemory = true;
    if (operation.isAnyOf<ContextEnd>())
        asAgent(forgetDeadOwnMemory);
}

bool isOfUnknownMemory(const Sharing& sharing) {
    if (sharing.kind == Sharing::Kind::Import)
        return serialOfAllocationAt(sharing.address) == 0;
    return sharing.address == 0 && sharing.kind != Sharing::Kind::Descriptor;
}

void noteDeviceHeap() {
    mayHaveHiddenMemory = true;
}

} // namespace warplight::agent
