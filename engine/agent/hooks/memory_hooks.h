#pragma once

#include "engine/agent/driver/conditions.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/hooks/call.h"

// The hooks of the calls that allocate and free memory.
namespace warplight::agent::hooks {

template <MemoryKind Kind, typename... Rest>
CUresult allocate(Call call, CUdeviceptr* address, size_t size, Rest... rest) {
    Operation operation = call.operationOf(Allocation{.kind = Kind, .size = size}, rest...);
    Allocation& allocation = *operation.as<Allocation>();
    if (operation.namesStream && goesIntoGraph(operation.stream))
        allocation.source = Allocation::Source::Captured;
    const CUresult status = perform(operation, [&] {
        return afterSuccess(call(address, size + allocation.redzone, rest...), [&] { allocation.address = *address; });
    });
    return afterSuccess(status, [&] { *address = allocation.address; });
}

// Its redzone is one more row.
inline CUresult allocatePitched(Call call, CUdeviceptr* address, size_t* pitch, size_t width, size_t height,
                                unsigned element) {
    Operation operation = call.operationOf(Allocation{.kind = MemoryKind::Pitched, .size = width * height});
    Allocation& allocation = *operation.as<Allocation>();
    return perform(operation, [&] {
        const size_t spareRows = allocation.redzone > 0 ? 1 : 0;
        return afterSuccess(call(address, pitch, width, height + spareRows, element), [&] {
            allocation.address = *address;
            allocation.pitch = *pitch;
            allocation.size = *pitch * height;
            allocation.redzone = *pitch * spareRows;
        });
    });
}

inline void announceAllocationNode(const CUDA_MEM_ALLOC_NODE_PARAMS& node) {
    announce({Allocation{MemoryKind::StreamOrdered, Allocation::Source::GraphNode, node.bytesize, node.dptr}});
}

inline CUresult addAllocationNode(Call call, CUgraphNode* node, CUgraph graph, const CUgraphNode* earlier, size_t count,
                                  CUDA_MEM_ALLOC_NODE_PARAMS* parameters) {
    return afterSuccess(call(node, graph, earlier, count, parameters), [&] { announceAllocationNode(*parameters); });
}

template <typename... Edges>
CUresult addAnyNode(Call call, CUgraphNode* node, CUgraph graph, const CUgraphNode* earlier,
                    std::type_identity_t<Edges>... edges, size_t count, CUgraphNodeParams* parameters) {
    const CUresult status = call(node, graph, earlier, edges..., count, parameters);
    if (status == CUDA_SUCCESS && parameters->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
        announceAllocationNode({.bytesize = parameters->alloc.bytesize, .dptr = parameters->alloc.dptr});
    if (status == CUDA_SUCCESS && parameters->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        noteConditionalNode(graph, *node, parameters->conditional);
    return status;
}

template <typename... Rest>
CUresult createMemory(Call call, CUmemGenericAllocationHandle* handle, size_t size, Rest... rest) {
    return call.as(Allocation{.source = Allocation::Source::Physical, .size = size}, handle, size, rest...);
}

// Only the driver knows an array's size. This takes the widest element, and as much again for mipmaps.
template <typename Shape, typename... Rest>
CUresult createArray(Call call, void* array, const Shape* shape, Rest... rest) {
    constexpr size_t mostBytesPerElement = 32;
    size_t elements = shape ? shape->Width * std::max<size_t>(shape->Height, 1) : 0;
    if constexpr (std::is_same_v<Shape, CUDA_ARRAY3D_DESCRIPTOR>)
        elements *= shape ? std::max<size_t>(shape->Depth, 1) : 0;
    return call.as(Allocation{.source = Allocation::Source::Physical, .size = elements * mostBytesPerElement}, array,
                   shape, rest...);
}

template <MemoryKind Kind, typename... Rest>
CUresult mapRange(Call call, CUdeviceptr address, size_t size, Rest... rest) {
    return call.as(Allocation{Kind, Allocation::Source::Existing, size, address}, address, size, rest...);
}

template <typename... Rest>
CUresult freeOnGpu(Call call, CUdeviceptr address, Rest... rest) {
    return call.as(Release{.address = address, .mayBeDelayed = true}, address, rest...);
}

inline CUresult freeOnHost(Call call, CUdeviceptr address) {
    return call.as(Release{address}, address);
}

inline CUresult unmapRange(Call call, CUdeviceptr address, size_t size) {
    return call.as(Release{address, size}, address, size);
}

} // namespace warplight::agent::hooks
