#pragma once

#include "engine/agent/hooks/call.h"
#include "engine/agent/operations/transfers.h"

#include <algorithm>

// The hooks of the driver's copies and fills. An address may be on either side.
namespace warplight::agent::hooks {

template <typename... Rest>
CUresult copyBytes(Call call, CUdeviceptr to, CUdeviceptr from, size_t size, Rest... rest) {
    return call.as(Transfer{.read = {from, size}, .written = {to, size}}, to, from, size, rest...);
}

template <typename... Rest>
CUresult copyBetweenContexts(Call call, CUdeviceptr to, Word there, CUdeviceptr from, Word here, size_t size,
                             Rest... rest) {
    return call.as(Transfer{.read = {from, size}, .written = {to, size}}, to, there, from, here, size, rest...);
}

template <typename... Rest>
CUresult copyToArray(Call call, CUarray array, size_t offset, CUdeviceptr from, size_t size, Rest... rest) {
    return call.as(Transfer{.read = {from, size}}, array, offset, from, size, rest...);
}

template <typename... Rest>
CUresult copyFromArray(Call call, CUdeviceptr to, CUarray array, size_t offset, size_t size, Rest... rest) {
    return call.as(Transfer{.written = {to, size}}, to, array, offset, size, rest...);
}

template <typename Description, typename... Rest>
CUresult copyShape(Call call, const Description* copy, Rest... rest) {
    if (!copy)
        return call(copy, rest...);
    return call.as(transferOf(*copy), copy, rest...);
}

template <typename... Arguments>
CUresult copyAnywhere(Call call, Arguments... arguments) {
    return call.as(Transfer{.read = MemoryRange::unknown(), .written = MemoryRange::unknown()}, arguments...);
}

template <typename Element, typename... Rest>
CUresult fill(Call call, CUdeviceptr to, Element value, size_t count, Rest... rest) {
    return call.as(Transfer{.kind = WriterKind::Fill, .written = {to, count * sizeof value}}, to, value, count,
                   rest...);
}

template <typename Element, typename... Rest>
CUresult fillRows(Call call, CUdeviceptr to, size_t pitch, Element value, size_t width, size_t height, Rest... rest) {
    const CUDA_MEMSET_NODE_PARAMS fill{to, pitch, value, sizeof value, width, height};
    return call.as(transferOf(fill), to, pitch, value, width, height, rest...);
}

inline CUresult writeOrAwaitValues(Call call, CUstream stream, unsigned count, CUstreamBatchMemOpParams* steps,
                                   unsigned flags) {
    const auto waits = [](const CUstreamBatchMemOpParams& step) {
        return step.operation == CU_STREAM_MEM_OP_WAIT_VALUE_32 || step.operation == CU_STREAM_MEM_OP_WAIT_VALUE_64;
    };
    if (steps && std::any_of(steps, steps + count, waits))
        announce(call.operationOf(Ordering{Ordering::Kind::StreamWait}, stream));
    return copyAnywhere(call, stream, count, steps, flags);
}

} // namespace warplight::agent::hooks
