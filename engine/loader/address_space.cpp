#include "engine/loader/address_space.h"

#include <algorithm>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace warplight::loader {
namespace {

constexpr uint64_t hostPage = 4096;
constexpr uint64_t gpuPage = 2 << 20;
// The driver heeds a wish for an address only in these units.
constexpr uint64_t reservationUnit = 32 << 20;

template <typename Function>
Function* agentFunction(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

} // namespace

std::vector<AddressSpace::Range> AddressSpace::rangesOf(uint64_t unit) const {
    std::vector<Range> ranges;
    for (const agent::PlannedRegion& region : plan_.regions)
        if (region.name == 0 && region.size != 0)
            ranges.push_back({region.address / unit * unit, (region.address + region.size + unit - 1) / unit * unit});
    std::ranges::sort(ranges, {}, &Range::begin);
    std::vector<Range> joined;
    for (const Range& range : ranges) {
        if (!joined.empty() && range.begin <= joined.back().end)
            joined.back().end = std::max(joined.back().end, range.end);
        else
            joined.push_back(range);
    }
    return joined;
}

void AddressSpace::reserve() const {
    for (const Range& range : rangesOf(reservationUnit)) {
        CUdeviceptr given = 0;
        require(DRIVER(cuMemAddressReserve)(&given, range.size(), 0, range.begin, 0));
        if (given != range.begin)
            throw Obstacle(LoaderState::AddressTaken, range.begin);
    }
}

void AddressSpace::mapOnGpu(CUdevice device) {
    const CUmemLocation location{.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device};
    const CUmemAllocationProp properties{.type = CU_MEM_ALLOCATION_TYPE_PINNED, .location = location};
    const CUmemAccessDesc access{location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    const std::vector<Range> pages = rangesOf(gpuPage);
    uint64_t total = 0;
    for (const Range& range : pages)
        total += range.size();
    for (const Range& range : pages) {
        CUmemGenericAllocationHandle memory = 0;
        const CUresult status = DRIVER(cuMemCreate)(&memory, range.size(), &properties, 0);
        if (status == CUDA_ERROR_OUT_OF_MEMORY)
            throw Obstacle(LoaderState::NoRoom, total);
        require(status);
        require(DRIVER(cuMemMap)(range.begin, range.size(), 0, memory, 0));
        require(DRIVER(cuMemRelease)(memory));
        mapped_.push_back(range);
        require(DRIVER(cuMemSetAccess)(range.begin, range.size(), &access, 1));
    }
    announceBuffers();
}

// The agent would take each run of pages for one buffer, and the checks would miss an overrun.
void AddressSpace::announceBuffers() const {
    using AddBlock = uint64_t(uint64_t, uint64_t, uint64_t, CUstream, uint32_t, uint32_t, const uint32_t*, uint32_t);
    auto* keepInPlace = agentFunction<void(int)>("warplight_agent_keep_blocks_in_place");
    auto* addBlock = agentFunction<AddBlock>("warplight_agent_add_block");
    if (!keepInPlace || !addBlock)
        return;
    keepInPlace(1);
    for (const auto& [address, size, checksum, name, tensor] : plan_.regions)
        if (name == 0 && size != 0)
            addBlock(address, size, size, nullptr, uint32_t(tensor.element.kind), tensor.element.size,
                     tensor.shape.data(), tensor.rank);
}

void AddressSpace::unmapFromGpu() {
    if (auto* freeBlock = agentFunction<void(uint64_t)>("warplight_agent_free_block"); freeBlock && !mapped_.empty())
        for (const agent::PlannedRegion& region : plan_.regions)
            if (region.name == 0)
                freeBlock(region.address);
    for (const Range& range : mapped_)
        DRIVER(cuMemUnmap)(range.begin, range.size());
    mapped_.clear();
}

bool AddressSpace::mapOnHost() {
    uint64_t room = uint64_t(sysconf(_SC_PHYS_PAGES)) * hostPage / 2;
    for (const Range& range : rangesOf(hostPage)) {
        if (range.size() > room)
            return false;
        room -= range.size();
        void* wanted = reinterpret_cast<void*>(range.begin); // NOLINT(performance-no-int-to-ptr)
        const void* given = mmap(wanted, range.size(), PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
        if (given != wanted)
            return false;
    }
    return true;
}

} // namespace warplight::loader
