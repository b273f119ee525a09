#pragma once

#include "engine/agent/checked_launch.h"
#include "engine/agent/checked_memory.h"
#include "engine/agent/inquiry.h"
#include "engine/agent/other_threads.h"

// What the agent does around the driver's copies and fills, for the `init` check, for replay and for inquiries.
namespace warplight::agent::hooks {

constexpr uint64_t restOfAllocation = UINT64_MAX;

inline CUresult noted(CUresult status, WriterKind kind, WrittenRange certain = {}) {
    noteOperation(kind, status == CUDA_SUCCESS ? certain : WrittenRange{});
    return afterWaiting(status);
}

// The source is an address on either side.
template <typename... Rest>
CUresult copyBytes(Call call, CUdeviceptr to, CUdeviceptr from, size_t size, Rest... rest) {
    const CallInFlight inFlight;
    if (reachesIntoGap(to, size) || reachesIntoGap(from, size))
        return CUDA_ERROR_INVALID_VALUE;
    markWritten(to, size);
    return noted(call(to, from, size, rest...), WriterKind::Copy, {to, size});
}

template <typename Element, typename... Rest>
CUresult fill(Call call, CUdeviceptr to, Element value, size_t count, Rest... rest) {
    const CallInFlight inFlight;
    if (reachesIntoGap(to, count * sizeof value))
        return CUDA_ERROR_INVALID_VALUE;
    markWritten(to, count * sizeof value);
    return noted(call(to, value, count, rest...), WriterKind::Fill, {to, count * sizeof value});
}

// Rows and slices count as all that follows their start.
template <WriterKind Kind, typename... Rest>
CUresult writeFrom(Call call, CUdeviceptr to, Rest... rest) {
    const CallInFlight inFlight;
    markWritten(to, restOfAllocation);
    return noted(call(to, rest...), Kind);
}

template <typename Description, typename... Rest>
CUresult copyShape(Call call, const Description* copy, Rest... rest) {
    const CallInFlight inFlight;
    if (copy)
        markWritten(copy->dstDevice, restOfAllocation);
    return noted(call(copy, rest...), WriterKind::Copy);
}

template <typename... Arguments>
CUresult writeAnywhere(Call call, Arguments... arguments) {
    const CallInFlight inFlight;
    markAllWritten();
    return noted(call(arguments...), WriterKind::Copy);
}

// Any argument that is passed in an integer register.
using Word = uintptr_t;

// clang-format off
#define WARPLIGHT_WRITE_HOOKS(HOOK)                                                                                    \
    HOOK(cuMemcpy, copyBytes<>)                                                                                        \
    HOOK(cuMemcpyAsync, copyBytes<CUstream>)                                                                           \
    HOOK(cuMemcpyWithAttributesAsync, copyBytes<Word, CUstream>)                                                       \
    HOOK(cuMemcpy3DWithAttributesAsync, writeAnywhere<Word, Word, Word>)                                               \
    HOOK(cuMemBatchDecompressAsync, writeAnywhere<Word, Word, Word, Word, Word>)                                       \
    HOOK(cuMemcpyHtoD_v2, copyBytes<>)                                                                                 \
    HOOK(cuMemcpyHtoDAsync_v2, copyBytes<CUstream>)                                                                    \
    HOOK(cuMemcpyDtoH_v2, copyBytes<>)                                                                                 \
    HOOK(cuMemcpyDtoHAsync_v2, copyBytes<CUstream>)                                                                    \
    HOOK(cuMemcpyDtoD_v2, copyBytes<>)                                                                                 \
    HOOK(cuMemcpyDtoDAsync_v2, copyBytes<CUstream>)                                                                    \
    HOOK(cuMemsetD8_v2, fill<unsigned char>)                                                                           \
    HOOK(cuMemsetD16_v2, fill<unsigned short>)                                                                         \
    HOOK(cuMemsetD32_v2, fill<unsigned>)                                                                               \
    HOOK(cuMemsetD8Async, fill<unsigned char, CUstream>)                                                               \
    HOOK(cuMemsetD16Async, fill<unsigned short, CUstream>)                                                             \
    HOOK(cuMemsetD32Async, fill<unsigned, CUstream>)                                                                   \
    HOOK(cuMemsetD2D8_v2, writeFrom<WriterKind::Fill, Word, Word, Word, Word>)                                         \
    HOOK(cuMemsetD2D16_v2, writeFrom<WriterKind::Fill, Word, Word, Word, Word>)                                        \
    HOOK(cuMemsetD2D32_v2, writeFrom<WriterKind::Fill, Word, Word, Word, Word>)                                        \
    HOOK(cuMemsetD2D8Async, writeFrom<WriterKind::Fill, Word, Word, Word, Word, Word>)                                 \
    HOOK(cuMemsetD2D16Async, writeFrom<WriterKind::Fill, Word, Word, Word, Word, Word>)                                \
    HOOK(cuMemsetD2D32Async, writeFrom<WriterKind::Fill, Word, Word, Word, Word, Word>)                                \
    HOOK(cuMemcpyPeer, writeFrom<WriterKind::Copy, Word, Word, Word, Word>)                                            \
    HOOK(cuMemcpyPeerAsync, writeFrom<WriterKind::Copy, Word, Word, Word, Word, Word>)                                 \
    HOOK(cuMemcpyAtoD_v2, writeFrom<WriterKind::Copy, Word, Word, Word>)                                               \
    HOOK(cuMemcpy2D_v2, copyShape<CUDA_MEMCPY2D>)                                                                      \
    HOOK(cuMemcpy2DUnaligned_v2, copyShape<CUDA_MEMCPY2D>)                                                             \
    HOOK(cuMemcpy2DAsync_v2, copyShape<CUDA_MEMCPY2D, CUstream>)                                                       \
    HOOK(cuMemcpy3D_v2, copyShape<CUDA_MEMCPY3D>)                                                                      \
    HOOK(cuMemcpy3DAsync_v2, copyShape<CUDA_MEMCPY3D, CUstream>)                                                       \
    HOOK(cuMemcpy3DPeer, copyShape<CUDA_MEMCPY3D_PEER>)                                                                \
    HOOK(cuMemcpy3DPeerAsync, copyShape<CUDA_MEMCPY3D_PEER, CUstream>)                                                 \
    HOOK(cuMemcpyBatchAsync, writeAnywhere<Word, Word, Word, Word, Word, Word, Word, Word, Word>)                      \
    HOOK(cuMemcpyBatchAsync_v2, writeAnywhere<Word, Word, Word, Word, Word, Word, Word, Word>)                         \
    HOOK(cuMemcpy3DBatchAsync, writeAnywhere<Word, Word, Word, Word, Word>)                                            \
    HOOK(cuMemcpy3DBatchAsync_v2, writeAnywhere<Word, Word, Word, Word>)                                               \
    HOOK(cuStreamWriteValue32_v2, writeAnywhere<Word, Word, Word, Word>)                                               \
    HOOK(cuStreamWriteValue64_v2, writeAnywhere<Word, Word, Word, Word>)                                               \
    HOOK(cuStreamBatchMemOp_v2, writeAnywhere<Word, Word, Word, Word>)

// The same hooks serve these, which take stream 0 to be the calling thread's own.
#define WARPLIGHT_PER_THREAD_WRITES(NAME)                                                                              \
    NAME(cuMemcpy_ptds) NAME(cuMemcpyAsync_ptsz) NAME(cuMemcpyHtoD_v2_ptds) NAME(cuMemcpyHtoDAsync_v2_ptsz)            \
    NAME(cuMemcpyDtoH_v2_ptds) NAME(cuMemcpyDtoHAsync_v2_ptsz) NAME(cuMemcpyDtoD_v2_ptds)                              \
    NAME(cuMemcpyDtoDAsync_v2_ptsz) NAME(cuMemsetD8_v2_ptds) NAME(cuMemsetD16_v2_ptds) NAME(cuMemsetD32_v2_ptds)       \
    NAME(cuMemsetD8Async_ptsz) NAME(cuMemsetD16Async_ptsz) NAME(cuMemsetD32Async_ptsz) NAME(cuMemsetD2D8_v2_ptds)      \
    NAME(cuMemsetD2D16_v2_ptds) NAME(cuMemsetD2D32_v2_ptds) NAME(cuMemsetD2D8Async_ptsz)                               \
    NAME(cuMemsetD2D16Async_ptsz) NAME(cuMemsetD2D32Async_ptsz) NAME(cuMemcpyPeer_ptds) NAME(cuMemcpyPeerAsync_ptsz)   \
    NAME(cuMemcpyAtoD_v2_ptds) NAME(cuMemcpy2D_v2_ptds) NAME(cuMemcpy2DUnaligned_v2_ptds)                              \
    NAME(cuMemcpy2DAsync_v2_ptsz) NAME(cuMemcpy3D_v2_ptds) NAME(cuMemcpy3DAsync_v2_ptsz) NAME(cuMemcpy3DPeer_ptds)     \
    NAME(cuMemcpy3DPeerAsync_ptsz) NAME(cuMemcpyBatchAsync_ptsz) NAME(cuMemcpyBatchAsync_v2_ptsz)                      \
    NAME(cuMemcpy3DBatchAsync_ptsz) NAME(cuMemcpy3DBatchAsync_v2_ptsz) NAME(cuStreamWriteValue32_v2_ptsz)              \
    NAME(cuStreamWriteValue64_v2_ptsz) NAME(cuStreamBatchMemOp_v2_ptsz) NAME(cuMemcpyWithAttributesAsync_ptsz)         \
    NAME(cuMemcpy3DWithAttributesAsync_ptsz) NAME(cuMemBatchDecompressAsync_ptsz)
// clang-format on

} // namespace warplight::agent::hooks
