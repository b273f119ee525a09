#include "engine/agent/pools/pools.h"

#include "engine/agent/buffers/fences.h"
#include "engine/agent/buffers/range_map.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/process/spin_lock.h"

#include <set>

namespace warplight::agent {
namespace {

struct Pools {
    SpinLock lock;
    RangeMap<uint64_t> fencedAddressesByStart;
    std::set<CUstream> streamsOfGraphs;
    std::atomic<bool> hasGraphs;
    std::atomic<int> keepsBlocksInPlace; // For so many reasons.
};

constexpr auto pools = neverDestroyed<Pools>;

bool isStreamOfGraphs(CUstream stream) {
    if (!pools().hasGraphs)
        return false;
    const std::lock_guard locked(pools().lock);
    return pools().streamsOfGraphs.contains(stream);
}

// As the program has used it.
uint64_t takeAddressOfBlock(uint64_t start) {
    if (!hasChecks(MemoryCheck))
        return start;
    const std::lock_guard locked(pools().lock);
    const uint64_t* fenced = pools().fencedAddressesByStart.at(start);
    const uint64_t address = fenced ? *fenced : start;
    pools().fencedAddressesByStart.erase(start, start + 1);
    return address;
}

} // namespace

uint64_t paddedSizeFor(uint64_t size, bool mayMove) {
    // A greater block would lose more to the rounding of its segment than a program that fills the GPU can spare.
    constexpr uint64_t largestPadded = 8 << 20;
    const bool mayBePadded = size != 0 && size < largestPadded && hasChecks(MemoryCheck | InitCheck);
    if (!mayBePadded || isCapturing() || (mayMove && pools().keepsBlocksInPlace == 0 && expectsFence()))
        return size;
    return size + granuleSize;
}

uint64_t announceBlock(const BlockRequest& request) {
    if (!hasChecks(checksAtBuffers))
        return request.start;
    const PoolBlock block{request.start, request.size, isCapturing() || isStreamOfGraphs(request.stream),
                          request.mayMove && pools().keepsBlocksInPlace == 0};
    Operation operation{Allocation{.kind = MemoryKind::Pooled,
                                   .source = Allocation::Source::Pool,
                                   .size = request.wantedSize,
                                   .address = request.start,
                                   .redzone = request.size - request.wantedSize,
                                   .block = block,
                                   .tensor = request.tensor},
                        request.stream, true};
    perform(operation, [] { return CUDA_SUCCESS; });
    const uint64_t address = operation.as<Allocation>()->address;
    if (address != request.start) {
        const std::lock_guard locked(pools().lock);
        pools().fencedAddressesByStart.assign(request.start, request.start + 1, address);
    }
    return address;
}

void announceFreedBlock(uint64_t start) {
    if (!hasChecks(checksAtBuffers))
        return;
    announce({Release{.address = takeAddressOfBlock(start), .isOfPool = true}});
}

void noteStreamOfGraphs(CUstream stream) {
    if (!hasChecks(checksAtBuffers))
        return;
    const std::lock_guard locked(pools().lock);
    pools().streamsOfGraphs.insert(stream);
    pools().hasGraphs = true;
}

void notePoolState(PoolState state) {
    if (shared() && (shared()->journal.checks.pools & state) == 0)
        std::atomic_ref(shared()->journal.checks.pools) |= state;
}

} // namespace warplight::agent

// resources/python/warplight_frameworks.py calls these.
#pragma GCC visibility push(default)
extern "C" {

using namespace warplight::agent;

void warplight_agent_note_cupy_pool(int isKnown) {
    notePoolState(isKnown ? CupyPoolIsKnown : CupyPoolIsOn);
}

uint64_t warplight_agent_padded_size(uint64_t size) {
    return paddedSizeFor(size, true);
}

// `kind` is a NumberKind.
uint64_t warplight_agent_add_block(uint64_t start, uint64_t size, uint64_t wantedSize, CUstream stream, uint32_t kind,
                                   uint32_t elementSize, const uint32_t* shape, uint32_t rank) {
    BlockRequest request{start, size, wantedSize, stream, true, {{NumberKind(kind), elementSize}}};
    request.tensor.rank = rank <= TensorFacts::mostDimensions ? rank : 0;
    std::copy_n(shape, request.tensor.rank, request.tensor.shape.begin());
    return announceBlock(request);
}

void warplight_agent_free_block(uint64_t start) {
    announceFreedBlock(start);
}

int warplight_agent_is_fenced(uint64_t address) {
    return isAmongFences(address);
}

void warplight_agent_keep_blocks_in_place(int keeps) {
    pools().keepsBlocksInPlace += keeps ? 1 : -1;
}
}
#pragma GCC visibility pop
