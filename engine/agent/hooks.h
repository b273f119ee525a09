#pragma once

#include "engine/agent/captures.h"
#include "engine/agent/choice.h"
#include "engine/agent/contexts.h"
#include "engine/agent/family.h"
#include "engine/agent/generated_source.h"
#include "engine/agent/graphs.h"
#include "engine/agent/history.h"
#include "engine/agent/memory_hooks.h"
#include "engine/agent/own_memory.h"
#include "engine/agent/redirect.h"
#include "engine/agent/saved_set.h"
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

// The oldest calls take the kernel's arguments beforehand, so no copy can stand in for it.
inline void noteUnseenLaunch(CUfunction function) {
    if (!mailbox())
        return;
    const std::shared_ptr<Kernel> kernel = kernelOf(function);
    if (hasPlan() && mayHaveCopy(*kernel))
        asAgent([&] { tellObstacle(Obstacle::OldCall, kernel.get()); });
    countUncheckedLaunch(kernel.get());
}

template <typename... Rest>
CUresult launchUnseen(Call call, CUfunction function, Rest... rest) {
    const CallInFlight inFlight;
    const CUresult status = call(function, rest...);
    if (status == CUDA_SUCCESS)
        noteUnseenLaunch(function);
    return status;
}

inline CUresult launchOnSeveralGpus(Call call, CUDA_LAUNCH_PARAMS* launches, unsigned count, unsigned flags) {
    const CallInFlight inFlight;
    const CUresult status = call(launches, count, flags);
    for (unsigned index = 0; status == CUDA_SUCCESS && index < count; ++index)
        noteUnseenLaunch(launches[index].function);
    return status;
}

template <typename... Arguments>
CUresult await(Call call, Arguments... arguments) {
    return afterWaiting(call(arguments...));
}

// The program may now pass the variable's address to any kernel.
inline CUresult getVariable(Call call, CUdeviceptr* address, size_t* size, void* owner, const char* name) {
    const CUresult status = call(address, size, owner, name);
    if (status == CUDA_SUCCESS && address && mailbox())
        noteExposedVariable(*address);
    return status;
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
    forgetForeignMemory();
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

inline CUresult createGreenContext(Call call, CUgreenCtx* green, void* resources, CUdevice device, unsigned flags) {
    const CUresult status = call(green, resources, device, flags);
    if (status == CUDA_SUCCESS && mailbox())
        asAgent([&] { noteGreenContext(*green, device); });
    return status;
}

// The last release of a primary context ends it, as a reset does.
template <typename Context>
CUresult endContext(Call call, Context context) {
    const CallInFlight inFlight;
    afterWaiting(CUDA_SUCCESS);
    dropSavedMemory();
    const CUresult status = call(context);
    if (status != CUDA_SUCCESS)
        return status;
    if constexpr (std::is_same_v<Context, CUcontext>)
        forgetContext(context);
    asAgent(recordContextEnd);
    asAgent(forgetDeadMemory);
    asAgent(forgetDeadOwnMemory);
    forgetForeignMemory();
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
    WARPLIGHT_MEMORY_HOOKS(HOOK)                                                                                       \
    HOOK(cuInit, initialise)                                                                                           \
    HOOK(cuGetProcAddress, getProcAddress<>)                                                                           \
    HOOK(cuGetProcAddress_v2, getProcAddress<void*>)                                                                   \
    HOOK(cuLaunchKernel, launch<void**, void**>)                                                                       \
    HOOK(cuLaunchCooperativeKernel, launch<void**>)                                                                    \
    HOOK(cuLaunchKernelEx, launchEx)                                                                                   \
    HOOK(cuLaunch, launchUnseen<>)                                                                                     \
    HOOK(cuLaunchGrid, launchUnseen<int, int>)                                                                         \
    HOOK(cuLaunchGridAsync, launchUnseen<int, int, CUstream>)                                                          \
    HOOK(cuLaunchCooperativeKernelMultiDevice, launchOnSeveralGpus)                                                    \
    HOOK(cuCtxSynchronize, await<>)                                                                                    \
    HOOK(cuCtxSynchronize_v2, await<CUcontext>)                                                                        \
    HOOK(cuStreamSynchronize, await<CUstream>)                                                                         \
    HOOK(cuEventSynchronize, await<CUevent>)                                                                           \
    HOOK(cuStreamQuery, await<CUstream>)                                                                               \
    HOOK(cuEventQuery, await<CUevent>)                                                                                 \
    HOOK(cuModuleGetGlobal_v2, getVariable)                                                                            \
    HOOK(cuLibraryGetGlobal, getVariable)                                                                              \
    HOOK(cuLibraryGetManaged, getVariable)                                                                             \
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
    HOOK(cuGreenCtxCreate, createGreenContext)                                                                         \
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
    NAME(cuStreamBeginCaptureToGraph_ptsz) NAME(cuStreamEndCapture_ptsz) NAME(cuStreamSynchronize_ptsz)                \
    NAME(cuStreamQuery_ptsz)
// clang-format on

} // namespace warplight::agent::hooks
