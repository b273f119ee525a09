#pragma once

#include "engine/agent/addresses.h"
#include "engine/agent/checked_launch.h"
#include "engine/agent/checked_memory.h"
#include "engine/agent/history.h"
#include "engine/agent/other_threads.h"
#include "engine/agent/sharing.h"
#include "engine/agent/snapshot.h"

// The hooks of the calls that allocate and free memory, or ask about it. No answer shows what the agent has added.
namespace warplight::agent::hooks {

// The program must not lack memory because the checks hold some.
inline CUresult allocateInAnyRoom(const std::function<CUresult()>& allocation) {
    const CUresult status = allocation();
    const bool hasMadeRoom = status == CUDA_ERROR_OUT_OF_MEMORY ? emptyQuarantine() : false;
    return hasMadeRoom ? allocation() : status;
}

// `gap` becomes 0 if there is no room for one.
inline CUresult allocateWithGap(uint64_t& gap, const std::function<CUresult()>& allocation) {
    const CUresult status = allocateInAnyRoom(allocation);
    if (status == CUDA_SUCCESS || gap == 0)
        return status;
    gap = 0;
    return allocation();
}

template <MemoryKind Kind, typename... Rest>
CUresult allocate(Call call, CUdeviceptr* address, size_t size, Rest... rest) {
    const CallInFlight inFlight;
    makeRoomFor(size);
    uint64_t gap = gapAfter(size);
    const CUresult status = allocateWithGap(gap, [&] { return call(address, size + gap, rest...); });
    if (status != CUDA_SUCCESS)
        return status;
    recordAllocation(Kind, *address, size);
    markAllocated(Kind, *address, size, gap);
    return status;
}

// A captured allocation belongs to its graph, which may give the address to several. So it gets no gap.
template <typename... Pool>
CUresult allocateInStream(Call call, CUdeviceptr* address, size_t size, std::type_identity_t<Pool>... pool,
                          CUstream stream) {
    if (!goesIntoGraph(call.streamOf(stream)))
        return allocate<MemoryKind::StreamOrdered>(call, address, size, pool..., stream);
    const CallInFlight inFlight;
    const CUresult status = call(address, size, pool..., stream);
    if (status != CUDA_SUCCESS)
        return status;
    recordAllocation(MemoryKind::StreamOrdered, *address, size);
    noteGraphAllocation(*address, size);
    return status;
}

inline CUresult addAllocationNode(Call call, CUgraphNode* node, CUgraph graph, const CUgraphNode* earlier, size_t count,
                                  CUDA_MEM_ALLOC_NODE_PARAMS* parameters) {
    const CUresult status = call(node, graph, earlier, count, parameters);
    if (status == CUDA_SUCCESS)
        noteGraphAllocation(parameters->dptr, parameters->bytesize);
    return status;
}

template <typename... Edges>
CUresult addAnyNode(Call call, CUgraphNode* node, CUgraph graph, const CUgraphNode* earlier,
                    std::type_identity_t<Edges>... edges, size_t count, CUgraphNodeParams* parameters) {
    const CUresult status = call(node, graph, earlier, edges..., count, parameters);
    if (status == CUDA_SUCCESS && parameters->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
        noteGraphAllocation(parameters->alloc.dptr, parameters->alloc.bytesize);
    return status;
}

inline CUresult allocatePitched(Call call, CUdeviceptr* address, size_t* pitch, size_t width, size_t height,
                                unsigned element) {
    const CallInFlight inFlight;
    makeRoomFor(width * height);
    uint64_t spareRows = gapAfter(width * height) > 0 ? 1 : 0;
    const CUresult status =
        allocateWithGap(spareRows, [&] { return call(address, pitch, width, height + spareRows, element); });
    if (status != CUDA_SUCCESS)
        return status;
    recordAllocation(MemoryKind::Pitched, *address, *pitch * height, *pitch);
    markAllocated(MemoryKind::Pitched, *address, *pitch * height, *pitch * spareRows);
    return status;
}

template <typename... Rest>
CUresult createMemory(Call call, CUmemGenericAllocationHandle* handle, size_t size, Rest... rest) {
    const CallInFlight inFlight;
    makeRoomFor(size);
    return allocateInAnyRoom([&] { return call(handle, size, rest...); });
}

// Only the driver knows an array's size, so this errs upwards: the widest element, and as much again for mipmaps.
template <typename Shape, typename... Rest>
CUresult createArray(Call call, void* array, const Shape* shape, Rest... rest) {
    constexpr size_t mostBytesPerElement = 32;
    const CallInFlight inFlight;
    if (shape) {
        size_t elements = shape->Width * std::max<size_t>(shape->Height, 1);
        if constexpr (std::is_same_v<Shape, CUDA_ARRAY3D_DESCRIPTOR>)
            elements *= std::max<size_t>(shape->Depth, 1);
        makeRoomFor(elements * mostBytesPerElement);
    }
    return allocateInAnyRoom([&] { return call(array, shape, rest...); });
}

template <MemoryKind Kind, typename... Rest>
CUresult mapRange(Call call, CUdeviceptr address, size_t size, Rest... rest) {
    const CallInFlight inFlight;
    const CUresult status = call(address, size, rest...);
    if (status == CUDA_SUCCESS)
        recordAllocation(Kind, address, size);
    return status;
}

// Recorded first, since another thread may be given the same address at once.
template <typename... Rest>
CUresult release(Call call, CUdeviceptr address, Rest... rest) {
    const CallInFlight inFlight;
    recordFree(address);
    markReleased(address);
    return afterWaiting(call(address, rest...));
}

inline CUresult releaseOrQuarantine(Call call, CUdeviceptr address) {
    const CallInFlight inFlight;
    const bool isKept = quarantine(address);
    if (!isKept)
        return release(call, address);
    recordFree(address);
    return afterWaiting(CUDA_SUCCESS);
}

inline CUresult releaseInStream(Call call, CUdeviceptr address, CUstream stream) {
    const CallInFlight inFlight;
    // To a checked kernel that is still running, the memory would be gone too early.
    const bool isKept = hasRunningLaunch() ? false : quarantineAfter(call.streamOf(stream), address);
    if (!isKept)
        return release(call, address, stream);
    recordFree(address);
    return CUDA_SUCCESS;
}

inline CUresult unmapRange(Call call, CUdeviceptr address, size_t size) {
    const CallInFlight inFlight;
    recordFree(address, size);
    markReleased(address, size);
    return call(address, size);
}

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
        *free += savedBytesOnThisGpu() + bytesHeldForChecks();
    return status;
}

inline CUresult getAddressRange(Call call, CUdeviceptr* start, size_t* size, CUdeviceptr address) {
    endQuarantineAround(address);
    const CUresult status = call(start, size, address);
    if (status == CUDA_SUCCESS && size)
        *size = sizeWithoutGap(address).value_or(*size);
    return status;
}

inline void correctPointerAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr address) {
    if (attribute == CU_POINTER_ATTRIBUTE_P2P_TOKENS)
        noteWritesByDevice(address);
    if (attribute != CU_POINTER_ATTRIBUTE_RANGE_SIZE || !value)
        return;
    auto* size = static_cast<size_t*>(value);
    *size = sizeWithoutGap(address).value_or(*size);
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

// clang-format off
#define WARPLIGHT_MEMORY_HOOKS(HOOK)                                                                                   \
    HOOK(cuMemAlloc_v2, allocate<MemoryKind::Device>)                                                                  \
    HOOK(cuMemAllocPitch_v2, allocatePitched)                                                                          \
    HOOK(cuMemAllocManaged, allocate<MemoryKind::Managed, unsigned>)                                                   \
    HOOK(cuMemAllocAsync, allocateInStream<>)                                                                          \
    HOOK(cuMemAllocFromPoolAsync, allocateInStream<CUmemoryPool>)                                                      \
    HOOK(cuMemAllocHost_v2, allocate<MemoryKind::PinnedHost>)                                                          \
    HOOK(cuMemHostAlloc, allocate<MemoryKind::PinnedHost, unsigned>)                                                   \
    HOOK(cuMemHostRegister_v2, mapRange<MemoryKind::PinnedHost, unsigned>)                                             \
    HOOK(cuMemMap, mapRange<MemoryKind::Mapped, size_t, CUmemGenericAllocationHandle, unsigned long long>)             \
    HOOK(cuMemFree_v2, releaseOrQuarantine)                                                                            \
    HOOK(cuMemFreeAsync, releaseInStream)                                                                              \
    HOOK(cuMemFreeHost, release<>)                                                                                     \
    HOOK(cuMemHostUnregister, release<>)                                                                               \
    HOOK(cuMemUnmap, unmapRange)                                                                                       \
    HOOK(cuMemCreate, createMemory<const CUmemAllocationProp*, unsigned long long>)                                    \
    HOOK(cuArrayCreate_v2, createArray<CUDA_ARRAY_DESCRIPTOR>)                                                         \
    HOOK(cuArray3DCreate_v2, createArray<CUDA_ARRAY3D_DESCRIPTOR>)                                                     \
    HOOK(cuMipmappedArrayCreate, createArray<CUDA_ARRAY3D_DESCRIPTOR, unsigned>)                                       \
    HOOK(cuMemGetInfo_v2, getMemoryInfo)                                                                               \
    HOOK(cuMemGetAddressRange_v2, getAddressRange)                                                                     \
    HOOK(cuPointerGetAttribute, getPointerAttribute)                                                                   \
    HOOK(cuPointerGetAttributes, getPointerAttributes)                                                                 \
    HOOK(cuMemPoolGetAttribute, getPoolAttribute)                                                                      \
    HOOK(cuMemPoolTrimTo, withoutQuarantine<CUmemoryPool, size_t>)                                                     \
    HOOK(cuMemPoolDestroy, withoutQuarantine<CUmemoryPool>)                                                            \
    HOOK(cuGraphAddMemAllocNode, addAllocationNode)                                                                    \
    HOOK(cuGraphAddNode, addAnyNode<>)                                                                                 \
    HOOK(cuGraphAddNode_v2, addAnyNode<const void*>)
// clang-format on

} // namespace warplight::agent::hooks
