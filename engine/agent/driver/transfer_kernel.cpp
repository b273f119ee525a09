#include "engine/agent/driver/transfer_kernel.h"

#include "engine/agent/driver/embedded_kernel.h"

#include "engine/agent/memory/addresses.h"

#include <algorithm>

namespace warplight::agent {
namespace {

// Its parameter is a KernelTransfer, and each thread takes one byte at a time.
constexpr const char* transferCode = R"(
.version 7.0
.target sm_60
.address_size 64
.visible .entry warplight_transfer(.param .align 8 .b8 job[80]) {
    .reg .b64 %to, %toPitch, %toSlice, %from, %fromPitch, %fromSlice, %width, %height, %bytes;
    .reg .b64 %index, %stride, %column, %row, %slice, %at;
    .reg .b32 %pattern, %byte, %block, %blocks, %thread, %threads;
    .reg .pred %isPast, %copies;
    ld.param.u64 %to, [job];
    ld.param.u64 %toPitch, [job+8];
    ld.param.u64 %toSlice, [job+16];
    ld.param.u64 %from, [job+24];
    ld.param.u64 %fromPitch, [job+32];
    ld.param.u64 %fromSlice, [job+40];
    ld.param.u64 %width, [job+48];
    ld.param.u64 %height, [job+56];
    ld.param.u64 %bytes, [job+64];
    ld.param.u32 %pattern, [job+72];
    mov.u32 %block, %ctaid.x;
    mov.u32 %blocks, %nctaid.x;
    mov.u32 %thread, %tid.x;
    mov.u32 %threads, %ntid.x;
    cvt.u64.u32 %index, %thread;
    mad.wide.u32 %index, %block, %threads, %index;
    mul.wide.u32 %stride, %blocks, %threads;
    setp.ne.u64 %copies, %from, 0;
$next:
    setp.ge.u64 %isPast, %index, %bytes;
    @%isPast ret;
    rem.u64 %column, %index, %width;
    div.u64 %row, %index, %width;
    div.u64 %slice, %row, %height;
    rem.u64 %row, %row, %height;
    cvt.u32.u64 %byte, %column;
    and.b32 %byte, %byte, 3;
    prmt.b32 %byte, %pattern, 0, %byte;
    add.u64 %at, %from, %column;
    mad.lo.u64 %at, %row, %fromPitch, %at;
    mad.lo.u64 %at, %slice, %fromSlice, %at;
    @%copies ld.global.u8 %byte, [%at];
    add.u64 %at, %to, %column;
    mad.lo.u64 %at, %row, %toPitch, %at;
    mad.lo.u64 %at, %slice, %toSlice, %at;
    st.global.u8 [%at], %byte;
    add.u64 %index, %index, %stride;
    bra $next;
})";

static_assert(sizeof(KernelTransfer) == 80 && offsetof(KernelTransfer, pattern) == 72);

constexpr unsigned transferThreads = 512;

CUfunction transferKernel() {
    static auto* const kernel = new EmbeddedKernel(transferCode, "warplight_transfer");
    return kernel->function();
}

unsigned blocksOfTransfer(uint64_t bytes) {
    constexpr uint64_t most = 1024;
    return unsigned(std::min(bytes / transferThreads + 1, most));
}

// 0 if the GPU cannot reach it. The driver takes the memory in question for none of its own.
uint64_t reachedAddress(CUmemorytype type, const void* host, CUdeviceptr device) {
    if (type == CU_MEMORYTYPE_DEVICE || type == CU_MEMORYTYPE_UNIFIED)
        return driverHasMemoryAt(device) || isMemoryOfGraph(device) ? device : 0;
    CUdeviceptr mapped = 0;
    if (type == CU_MEMORYTYPE_HOST)
        DRIVER(cuPointerGetAttribute)
    (&mapped, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, reinterpret_cast<CUdeviceptr>(host));
    return mapped;
}

KernelTransfer::Side sideAt(uint64_t address, uint64_t pitch, uint64_t rows, const std::array<uint64_t, 3>& corner) {
    const auto [column, row, slice] = corner;
    return {address + column + (row + slice * rows) * pitch, pitch, rows * pitch};
}

} // namespace

std::optional<KernelTransfer> KernelTransfer::of(const CUDA_MEMCPY3D& copy) {
    const uint64_t to = reachedAddress(copy.dstMemoryType, copy.dstHost, copy.dstDevice);
    const uint64_t from = reachedAddress(copy.srcMemoryType, copy.srcHost, copy.srcDevice);
    if (to == 0 || from == 0)
        return std::nullopt;
    return KernelTransfer{sideAt(to, copy.dstPitch, copy.dstHeight, {copy.dstXInBytes, copy.dstY, copy.dstZ}),
                          sideAt(from, copy.srcPitch, copy.srcHeight, {copy.srcXInBytes, copy.srcY, copy.srcZ}),
                          copy.WidthInBytes, copy.Height, copy.WidthInBytes * copy.Height * copy.Depth};
}

KernelTransfer KernelTransfer::of(const CUDA_MEMSET_NODE_PARAMS& fill) {
    const uint32_t pattern = fill.elementSize == 1   ? uint8_t(fill.value) * 0x01010101U
                             : fill.elementSize == 2 ? uint16_t(fill.value) * 0x00010001U
                                                     : fill.value;
    const uint64_t width = fill.width * fill.elementSize;
    return {{fill.dst, fill.pitch}, {}, width, fill.height, width * fill.height, pattern};
}

CUresult KernelTransfer::addTo(CUgraph graph, CUgraphNode* node) const {
    KernelTransfer job = *this;
    void* parameter = &job;
    const CUDA_KERNEL_NODE_PARAMS kernel{transferKernel(), blocksOfTransfer(bytes), 1, 1, transferThreads, 1, 1, 0,
                                         &parameter};
    return DRIVER(cuGraphAddKernelNode)(node, graph, nullptr, 0, &kernel);
}

CUresult KernelTransfer::launch(CUstream stream) const {
    KernelTransfer job = *this;
    void* parameter = &job;
    return DRIVER(cuLaunchKernel)(transferKernel(), blocksOfTransfer(bytes), 1U, 1U, transferThreads, 1U, 1U, 0U,
                                  stream, &parameter, nullptr);
}

} // namespace warplight::agent
