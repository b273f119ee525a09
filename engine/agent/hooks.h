#pragma once

#include "engine/agent/captures.h"
#include "engine/agent/choice.h"
#include "engine/agent/contexts.h"
#include "engine/agent/family.h"
#include "engine/agent/generated_source.h"
#include "engine/agent/graphs.h"
#include "engine/agent/history.h"
#include "engine/agent/redirect.h"
#include "engine/agent/sharing_hooks.h"
#include "engine/agent/snapshot.h"
#include "engine/agent/write_hooks.h"

// What the agent does around each of the driver's functions that it wraps. `Rest` are arguments that it only passes on.
namespace warplight::agent::hooks {

template <typename... Rest>
CUresult launch(Call call, CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream, Rest... rest) {
    const CUlaunchConfig configuration{gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, call.streamOf(stream)};
    return redirect(function, configuration, KernelArguments{rest...}, [&](CUfunction chosen) {
        return call(chosen, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, rest...);
    });
}

inline CUresult launchEx(Call call, const CUlaunchConfig* given, CUfunction function, void** parameters, void** extra) {
    if (!given)
        return call(given, function, parameters, extra);
    CUlaunchConfig configuration = *given;
    configuration.hStream = call.streamOf(given->hStream);
    return redirect(function, configuration, {parameters, extra},
                    [&](CUfunction chosen) { return call(given, chosen, parameters, extra); });
}

// Afterwards, since cuda-gdb 13.2 waits for a driver that has not started. No module can have been loaded yet.
inline CUresult initialise(Call call, unsigned flags) {
    const CUresult status = call(flags);
    if (status == CUDA_SUCCESS)
        announceProcess(Reason::Cuda);
    return status;
}

enum class Owner { Module, Library };

template <Owner Kind, typename... Rest>
CUresult loadImage(Call call, void** loaded, const void* data, Rest... rest) {
    const CUresult status = call(loaded, data, rest...);
    if (status == CUDA_SUCCESS)
        addImage(*loaded, Kind == Owner::Library, data);
    return status;
}

template <Owner Kind, typename... Rest>
CUresult loadImageFile(Call call, void** loaded, const char* path, Rest... rest) {
    const CUresult status = call(loaded, path, rest...);
    if (status == CUDA_SUCCESS)
        addImageFile(*loaded, Kind == Owner::Library, path);
    return status;
}

inline CUresult unloadImage(Call call, void* handle) {
    const CallInFlight inFlight;
    removeImage(handle);
    forgetChoices(handle);
    return call(handle);
}

template <Owner Kind>
CUresult getKernel(Call call, void** kernel, void* owner, const char* name) {
    const CUresult status = call(kernel, owner, name);
    if (status == CUDA_SUCCESS)
        addKernel(*kernel, Kind == Owner::Library, owner, name);
    return status;
}

inline CUresult getAlias(Call call, void** alias, void* known) {
    const CUresult status = call(alias, known);
    if (status == CUDA_SUCCESS)
        addAlias(*alias, known);
    return status;
}

// The program must not lack memory because the checks hold some. `gap` becomes 0 if there is no room for one.
inline CUresult allocateWithGap(uint64_t& gap, const std::function<CUresult()>& allocation) {
    CUresult status = allocation();
    const bool hasMadeRoom = status == CUDA_ERROR_OUT_OF_MEMORY ? emptyQuarantine() : false;
    if (hasMadeRoom)
        status = allocation();
    if (status == CUDA_SUCCESS || gap == 0)
        return status;
    gap = 0;
    return allocation();
}

template <MemoryKind Kind, typename... Rest>
CUresult allocate(Call call, CUdeviceptr* address, size_t size, Rest... rest) {
    const CallInFlight inFlight;
    makeRoomFor(size);
    uint64_t gap = gapAfter(Kind, size);
    const CUresult status = allocateWithGap(gap, [&] { return call(address, size + gap, rest...); });
    if (status != CUDA_SUCCESS)
        return status;
    recordAllocation(Kind, *address, size);
    markAllocated(Kind, *address, size, gap);
    return status;
}

inline CUresult allocatePitched(Call call, CUdeviceptr* address, size_t* pitch, size_t width, size_t height,
                                unsigned element) {
    const CallInFlight inFlight;
    makeRoomFor(width * height);
    uint64_t spareRows = gapAfter(MemoryKind::Pitched, width * height) > 0 ? 1 : 0;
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
    return call(handle, size, rest...);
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
    return call(array, shape, rest...);
}

// A program may size its buffers by the answer.
inline CUresult getMemoryInfo(Call call, size_t* free, size_t* total) {
    const CallInFlight inFlight;
    const CUresult status = call(free, total);
    if (status == CUDA_SUCCESS && free)
        *free += savedBytesOnThisGpu();
    return status;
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
    return call(address, rest...);
}

inline CUresult releaseOrQuarantine(Call call, CUdeviceptr address) {
    const CallInFlight inFlight;
    const bool isKept = quarantine(address);
    if (!isKept)
        return release(call, address);
    recordFree(address);
    return CUDA_SUCCESS;
}

inline CUresult unmapRange(Call call, CUdeviceptr address, size_t size) {
    const CallInFlight inFlight;
    recordFree(address, size);
    return call(address, size);
}

// The last release of a primary context ends it, as a reset does.
template <typename Context>
CUresult endContext(Call call, Context context) {
    const CallInFlight inFlight;
    dropSavedMemory();
    const CUresult status = call(context);
    if (status != CUDA_SUCCESS)
        return status;
    if constexpr (std::is_same_v<Context, CUcontext>)
        forgetContext(context);
    asAgent(recordContextEnd);
    asAgent(forgetDeadMemory);
    return status;
}

template <typename... Rest>
CUresult beginCapture(Call call, CUstream stream, Rest... rest) {
    const CallInFlight inFlight;
    const CUresult status = call(stream, rest...);
    if (status != CUDA_SUCCESS)
        return status;
    beginCaptureRecord();
    noteCaptureBegun();
    return status;
}

// A capture that has failed is over too.
inline CUresult endCapture(Call call, CUstream stream, CUgraph* graph) {
    const CUresult status = call(stream, graph);
    endCaptureRecord(status == CUDA_SUCCESS && graph ? *graph : nullptr);
    noteCaptureEnded();
    return status;
}

inline CUresult instantiateWithLog(Call call, CUgraphExec* executable, CUgraph graph, CUgraphNode* culprit, char* log,
                                   size_t size) {
    const CUresult status = call(executable, graph, culprit, log, size);
    if (status == CUDA_SUCCESS)
        followGraph(*executable, graph, 0);
    return status;
}

inline CUresult instantiateWithFlags(Call call, CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
    const CUresult status = call(executable, graph, flags);
    if (status == CUDA_SUCCESS)
        followGraph(*executable, graph, flags);
    return status;
}

inline CUresult instantiateWithParameters(Call call, CUgraphExec* executable, CUgraph graph,
                                          CUDA_GRAPH_INSTANTIATE_PARAMS* parameters) {
    const CUresult status = call(executable, graph, parameters);
    if (status == CUDA_SUCCESS)
        followGraph(*executable, graph, parameters->flags);
    return status;
}

inline CUresult setKernelNode(Call call, CUgraphExec executable, CUgraphNode node,
                              const CUDA_KERNEL_NODE_PARAMS* parameters) {
    const CUresult status = call(executable, node, parameters);
    if (status == CUDA_SUCCESS)
        noteNodeChange(executable, node, *parameters);
    return status;
}

inline CUresult setAnyNode(Call call, CUgraphExec executable, CUgraphNode node, CUgraphNodeParams* parameters) {
    const CUresult status = call(executable, node, parameters);
    if (status != CUDA_SUCCESS)
        return status;
    const CUDA_KERNEL_NODE_PARAMS_v3& kernel = parameters->kernel;
    if (parameters->type == CU_GRAPH_NODE_TYPE_KERNEL)
        noteNodeChange(executable, node,
                       {kernel.func, kernel.gridDimX, kernel.gridDimY, kernel.gridDimZ, kernel.blockDimX,
                        kernel.blockDimY, kernel.blockDimZ, kernel.sharedMemBytes, kernel.kernelParams, kernel.extra,
                        kernel.kern, kernel.ctx});
    else if (parameters->type == CU_GRAPH_NODE_TYPE_GRAPH)
        noteUnknownChange(executable);
    return status;
}

template <typename... Rest>
CUresult changeUnseen(Call call, CUgraphExec executable, Rest... rest) {
    noteUnknownChange(executable);
    return call(executable, rest...);
}

template <typename... Rest>
CUresult updateGraph(Call call, CUgraphExec executable, CUgraph source, Rest... rest) {
    const CUresult status = call(executable, source, rest...);
    if (status == CUDA_SUCCESS)
        noteGraphUpdate(executable, source);
    return status;
}

inline CUresult destroyNode(Call call, CUgraphNode node) {
    noteNodeDestroyed(node);
    return call(node);
}

inline CUresult destroyGraph(Call call, CUgraph graph) {
    forgetCaptureRecord(graph);
    return adoptGraph(graph) ? CUDA_SUCCESS : call(graph);
}

inline CUresult destroyExecutable(Call call, CUgraphExec executable) {
    forgetGraph(executable);
    return call(executable);
}

inline CUresult launchExecutable(Call call, CUgraphExec executable, CUstream stream) {
    return launchGraph(executable, call.streamOf(stream), [&] { return call(executable, stream); });
}

// Each by the name under which the driver exports it. getProcAddress is in interpose.cpp.
// clang-format off
#define WARPLIGHT_HOOKS(HOOK)                                                                                          \
    WARPLIGHT_WRITE_HOOKS(HOOK)                                                                                        \
    WARPLIGHT_SHARING_HOOKS(HOOK)                                                                                      \
    HOOK(cuInit, initialise)                                                                                           \
    HOOK(cuGetProcAddress, getProcAddress<>)                                                                           \
    HOOK(cuGetProcAddress_v2, getProcAddress<void*>)                                                                   \
    HOOK(cuLaunchKernel, launch<void**, void**>)                                                                       \
    HOOK(cuLaunchCooperativeKernel, launch<void**>)                                                                    \
    HOOK(cuLaunchKernelEx, launchEx)                                                                                   \
    HOOK(cuLibraryLoadData, loadImage<Owner::Library, void*, void*, unsigned, void*, void*, unsigned>)                 \
    HOOK(cuLibraryLoadFromFile, loadImageFile<Owner::Library, void*, void*, unsigned, void*, void*, unsigned>)         \
    HOOK(cuModuleLoad, loadImageFile<Owner::Module>)                                                                   \
    HOOK(cuModuleLoadData, loadImage<Owner::Module>)                                                                   \
    HOOK(cuModuleLoadFatBinary, loadImage<Owner::Module>)                                                              \
    HOOK(cuModuleLoadDataEx, loadImage<Owner::Module, unsigned, void*, void*>)                                         \
    HOOK(cuLibraryUnload, unloadImage)                                                                                 \
    HOOK(cuModuleUnload, unloadImage)                                                                                  \
    HOOK(cuLibraryGetKernel, getKernel<Owner::Library>)                                                                \
    HOOK(cuModuleGetFunction, getKernel<Owner::Module>)                                                                \
    HOOK(cuKernelGetFunction, getAlias)                                                                                \
    HOOK(cuLibraryGetModule, getAlias)                                                                                 \
    HOOK(cuMemAlloc_v2, allocate<MemoryKind::Device>)                                                                  \
    HOOK(cuMemAllocPitch_v2, allocatePitched)                                                                          \
    HOOK(cuMemAllocManaged, allocate<MemoryKind::Managed, unsigned>)                                                   \
    HOOK(cuMemAllocAsync, allocate<MemoryKind::StreamOrdered, CUstream>)                                               \
    HOOK(cuMemAllocFromPoolAsync, allocate<MemoryKind::StreamOrdered, CUmemoryPool, CUstream>)                         \
    HOOK(cuMemAllocHost_v2, allocate<MemoryKind::PinnedHost>)                                                          \
    HOOK(cuMemHostAlloc, allocate<MemoryKind::PinnedHost, unsigned>)                                                   \
    HOOK(cuMemHostRegister_v2, mapRange<MemoryKind::PinnedHost, unsigned>)                                             \
    HOOK(cuMemMap, mapRange<MemoryKind::Mapped, size_t, CUmemGenericAllocationHandle, unsigned long long>)             \
    HOOK(cuMemFree_v2, releaseOrQuarantine)                                                                            \
    HOOK(cuMemFreeAsync, release<CUstream>)                                                                            \
    HOOK(cuMemFreeHost, release<>)                                                                                     \
    HOOK(cuMemHostUnregister, release<>)                                                                               \
    HOOK(cuMemUnmap, unmapRange)                                                                                       \
    HOOK(cuMemCreate, createMemory<const CUmemAllocationProp*, unsigned long long>)                                    \
    HOOK(cuArrayCreate_v2, createArray<CUDA_ARRAY_DESCRIPTOR>)                                                         \
    HOOK(cuArray3DCreate_v2, createArray<CUDA_ARRAY3D_DESCRIPTOR>)                                                     \
    HOOK(cuMipmappedArrayCreate, createArray<CUDA_ARRAY3D_DESCRIPTOR, unsigned>)                                       \
    HOOK(cuMemGetInfo_v2, getMemoryInfo)                                                                               \
    HOOK(cuCtxDestroy_v2, endContext<CUcontext>)                                                                       \
    HOOK(cuDevicePrimaryCtxReset_v2, endContext<CUdevice>)                                                             \
    HOOK(cuDevicePrimaryCtxRelease_v2, endContext<CUdevice>)                                                           \
    HOOK(cuStreamBeginCapture_v2, beginCapture<CUstreamCaptureMode>)                                                   \
    HOOK(cuStreamBeginCaptureToGraph, beginCapture<CUgraph, void*, void*, size_t, CUstreamCaptureMode>)                \
    HOOK(cuStreamEndCapture, endCapture)                                                                               \
    HOOK(cuGraphInstantiate_v2, instantiateWithLog)                                                                    \
    HOOK(cuGraphInstantiateWithFlags, instantiateWithFlags)                                                            \
    HOOK(cuGraphInstantiateWithParams, instantiateWithParameters)                                                      \
    HOOK(cuGraphExecKernelNodeSetParams, changeUnseen<CUgraphNode, const void*>)                                       \
    HOOK(cuGraphExecKernelNodeSetParams_v2, setKernelNode)                                                             \
    HOOK(cuGraphExecNodeSetParams, setAnyNode)                                                                         \
    HOOK(cuGraphExecChildGraphNodeSetParams, changeUnseen<CUgraphNode, CUgraph>)                                       \
    HOOK(cuGraphExecUpdate, updateGraph<CUgraphNode*, CUgraphExecUpdateResult*>)                                       \
    HOOK(cuGraphExecUpdate_v2, updateGraph<CUgraphExecUpdateResultInfo*>)                                              \
    HOOK(cuGraphDestroyNode, destroyNode)                                                                              \
    HOOK(cuGraphDestroy, destroyGraph)                                                                                 \
    HOOK(cuGraphExecDestroy, destroyExecutable)                                                                        \
    HOOK(cuGraphLaunch, launchExecutable)                                                                              \
    HOOK(nvrtcCreateProgram, createProgram)                                                                            \
    HOOK(nvrtcCompileProgram, compileProgram)                                                                          \
    HOOK(nvvmCompileProgram, compileIr)

// The same hooks serve these, which take stream 0 to be the calling thread's own.
#define WARPLIGHT_PER_THREAD_NAMES(NAME)                                                                               \
    WARPLIGHT_PER_THREAD_WRITES(NAME)                                                                                  \
    NAME(cuLaunchKernel_ptsz) NAME(cuLaunchKernelEx_ptsz) NAME(cuLaunchCooperativeKernel_ptsz)                         \
    NAME(cuGraphLaunch_ptsz) NAME(cuGraphInstantiateWithParams_ptsz) NAME(cuMemAllocAsync_ptsz)                        \
    NAME(cuMemAllocFromPoolAsync_ptsz) NAME(cuMemFreeAsync_ptsz) NAME(cuStreamBeginCapture_v2_ptsz)                    \
    NAME(cuStreamBeginCaptureToGraph_ptsz) NAME(cuStreamEndCapture_ptsz)
// clang-format on

} // namespace warplight::agent::hooks
