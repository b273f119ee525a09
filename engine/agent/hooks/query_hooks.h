#pragma once

#include "engine/agent/buffers/fences.h"
#include "engine/agent/hooks/call.h"
#include "engine/agent/memory/checked_memory.h"
#include "engine/agent/replay/other_threads.h"
#include "engine/agent/replay/snapshot.h"

// The hooks of the calls that ask about memory or trim it. No answer shows what the agent has added.
namespace warplight::agent::hooks {

template <typename... Arguments>
CUresult withoutQuarantine(Call call, Arguments... arguments) {
    const CallInFlight inFlight;
    emptyQuarantine();
    return call(arguments...);
}

// A program may size its buffers by the answer.
inline CUresult getMemoryInfo(Call call, size_t* free, size_t* total) {
    const CallInFlight inFlight;
    const CUresult status = call(free, total);
    if (status == CUDA_SUCCESS && free)
        *free += savedBytesOnThisGpu() + bytesHeldForChecks() + bytesHeldForFences();
    return status;
}

inline CUresult getAddressRange(Call call, CUdeviceptr* start, size_t* size, CUdeviceptr address) {
    endQuarantineAround(address);
    const CUresult status = call(start, size, address);
    if (status == CUDA_SUCCESS && size)
        *size = sizeWithoutRedzone(address).value_or(*size);
    if (const std::shared_ptr<Buffer> fenced = fencedBufferAt(address); fenced && status == CUDA_SUCCESS && start)
        *start = fenced->address;
    return status;
}

inline void correctPointerAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr address) {
    if (attribute == CU_POINTER_ATTRIBUTE_P2P_TOKENS)
        announce({Sharing{Sharing::Kind::Device, address}});
    const bool asksForStart = value && attribute == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR;
    if (const std::shared_ptr<Buffer> fenced = asksForStart ? fencedBufferAt(address) : nullptr)
        *static_cast<CUdeviceptr*>(value) = fenced->address;
    if (attribute != CU_POINTER_ATTRIBUTE_RANGE_SIZE || !value)
        return;
    auto* size = static_cast<size_t*>(value);
    *size = sizeWithoutRedzone(address).value_or(*size);
}

inline CUresult getPointerAttribute(Call call, void* value, CUpointer_attribute attribute, CUdeviceptr address) {
    endQuarantineAround(address);
    const CUresult status = call(value, attribute, address);
    if (status == CUDA_SUCCESS)
        correctPointerAttribute(value, attribute, address);
    return status;
}

inline CUresult getPointerAttributes(Call call, unsigned count, CUpointer_attribute* attributes, void** values,
                                     CUdeviceptr address) {
    endQuarantineAround(address);
    const CUresult status = call(count, attributes, values, address);
    for (unsigned index = 0; status == CUDA_SUCCESS && index < count; ++index)
        correctPointerAttribute(values[index], attributes[index], address);
    return status;
}

inline CUresult getPoolAttribute(Call call, CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
    const CUresult status = call(pool, attribute, value);
    if (status == CUDA_SUCCESS && attribute == CU_MEMPOOL_ATTR_USED_MEM_CURRENT) {
        auto* used = static_cast<cuuint64_t*>(value);
        *used -= std::min<cuuint64_t>(*used, bytesHeldForChecks(pool));
    }
    return status;
}

} // namespace warplight::agent::hooks
