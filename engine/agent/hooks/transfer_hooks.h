#pragma once

#include "engine/agent/hooks/call.h"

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

inline MemoryRange sideOfCopy(CUmemorytype type, const void* onHost, CUdeviceptr onGpu) {
    if (type == CU_MEMORYTYPE_ARRAY)
        return {};
    return MemoryRange::from(type == CU_MEMORYTYPE_HOST ? reinterpret_cast<uint64_t>(onHost) : onGpu);
}

template <typename Description, typename... Rest>
CUresult copyShape(Call call, const Description* copy, Rest... rest) {
    if (!copy)
        return call(copy, rest...);
    return call.as(Transfer{.read = sideOfCopy(copy->srcMemoryType, copy->srcHost, copy->srcDevice),
                            .written = sideOfCopy(copy->dstMemoryType, copy->dstHost, copy->dstDevice)},
                   copy, rest...);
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

template <typename... Rest>
CUresult fillRows(Call call, CUdeviceptr to, size_t pitch, Word value, size_t width, size_t height, Rest... rest) {
    return call.as(Transfer{.kind = WriterKind::Fill, .written = MemoryRange::from(to)}, to, pitch, value, width,
                   height, rest...);
}

} // namespace warplight::agent::hooks
