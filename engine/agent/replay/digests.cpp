#include "engine/agent/replay/arena.h"

#include "engine/agent/driver/embedded_kernel.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

// The kernel gets a table of SavedRange, and each row of its grid takes one range. Every word is mixed with its
// address, and the sum of all of them is added to the range's third field. A sum does not depend on the threads' order.
constexpr const char* digestCode = R"(
.version 7.0
.target sm_60
.address_size 64

.func (.reg .b64 %mixed) warplight_mix(.reg .b64 %word, .reg .b64 %where)
{
    .reg .b64 %high;
    mad.lo.u64 %mixed, %where, 0x9e3779b97f4a7c15, %word;
    shr.u64 %high, %mixed, 32;
    xor.b64 %mixed, %mixed, %high;
    mul.lo.u64 %mixed, %mixed, 0xd6e8feb86659fd93;
    shr.u64 %high, %mixed, 29;
    xor.b64 %mixed, %mixed, %high;
    ret;
}

.visible .entry warplight_digest(.param .u64 table)
{
    .reg .b32 %block, %blocks, %thread, %threads, %row;
    .reg .b64 %range, %start, %size, %end, %wholeEnd, %index, %stride, %at, %next, %first, %second, %mixed, %sum;
    .reg .pred %isPast, %isZero;
    ld.param.u64 %range, [table];
    mov.u32 %row, %ctaid.y;
    mad.wide.u32 %range, %row, 24, %range;
    ld.global.u64 %start, [%range];
    ld.global.u64 %size, [%range+8];
    add.u64 %end, %start, %size;
    and.b64 %wholeEnd, %end, -16;
    mov.u32 %block, %ctaid.x;
    mov.u32 %blocks, %nctaid.x;
    mov.u32 %thread, %tid.x;
    mov.u32 %threads, %ntid.x;
    mad.lo.u32 %thread, %block, %threads, %thread;
    cvt.u64.u32 %index, %thread;
    mul.wide.u32 %stride, %blocks, %threads;
    mad.lo.u64 %at, %index, 16, %start;
    mov.u64 %sum, 0;
$words:
    setp.ge.u64 %isPast, %at, %wholeEnd;
    @%isPast bra $tail;
    ld.global.v2.u64 {%first, %second}, [%at];
    call (%mixed), warplight_mix, (%first, %at);
    add.u64 %sum, %sum, %mixed;
    add.u64 %next, %at, 8;
    call (%mixed), warplight_mix, (%second, %next);
    add.u64 %sum, %sum, %mixed;
    mad.lo.u64 %at, %stride, 16, %at;
    bra $words;
$tail:
    add.u64 %at, %wholeEnd, %index;
    setp.ge.u64 %isPast, %at, %end;
    @%isPast bra $done;
    ld.global.u8 %first, [%at];
    call (%mixed), warplight_mix, (%first, %at);
    add.u64 %sum, %sum, %mixed;
$done:
    setp.eq.u64 %isZero, %sum, 0;
    @!%isZero red.global.add.u64 [%range+16], %sum;
    ret;
}
)";

constexpr size_t rangesInALaunch = 1024;

struct DigestKernel {
    CUfunction function = nullptr;
    CUdeviceptr table = 0;
};

// Null if the driver does not load it.
const DigestKernel* digestKernelOfContext() {
    static auto* byContext = new std::map<uint64_t, DigestKernel>;
    DigestKernel& kernel = (*byContext)[currentContextId()];
    static auto* const code = new EmbeddedKernel(digestCode, digestSymbol);
    kernel.function = code->function();
    if (!kernel.table)
        DRIVER(cuMemAlloc)(&kernel.table, rangesInALaunch * sizeof(SavedRange));
    return kernel.function && kernel.table ? &kernel : nullptr;
}

// Returns whether the ranges now hold their sums.
bool sumUp(const DigestKernel& kernel, std::span<SavedRange> ranges, CUstream stream) {
    constexpr unsigned threads = 512;
    constexpr uint64_t bytesForABlock = 1 << 20;
    constexpr uint64_t mostBlocks = 1024;
    const uint64_t largest = std::ranges::max(ranges, {}, &SavedRange::size).size;
    const auto blocks = unsigned(std::min(largest / bytesForABlock + 1, mostBlocks));
    CUdeviceptr table = kernel.table;
    void* parameter = &table;
    return DRIVER(cuMemcpyHtoDAsync)(table, ranges.data(), ranges.size_bytes(), stream) == CUDA_SUCCESS &&
           DRIVER(cuLaunchKernel)(kernel.function, blocks, unsigned(ranges.size()), 1U, threads, 1U, 1U, 0U, stream,
                                  &parameter, nullptr) == CUDA_SUCCESS &&
           readFromGpu(ranges.data(), table, ranges.size(), stream);
}

} // namespace

std::optional<std::vector<uint64_t>> digestsOf(std::span<const SavedRange> ranges, CUstream stream) {
    std::vector<SavedRange> table;
    for (const SavedRange& range : ranges)
        table.push_back({range.address, range.size, 0});
    for (size_t first = 0; first < table.size(); first += rangesInALaunch) {
        const DigestKernel* kernel = digestKernelOfContext();
        const size_t count = std::min(rangesInALaunch, table.size() - first);
        if (!kernel || !sumUp(*kernel, std::span(table).subspan(first, count), stream))
            return std::nullopt;
    }
    std::vector<uint64_t> digests(table.size());
    std::ranges::transform(table, digests.begin(), &SavedRange::copy);
    return digests;
}

} // namespace warplight::agent
