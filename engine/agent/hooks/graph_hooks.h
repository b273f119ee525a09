#pragma once

#include "engine/agent/buffers/graph_work.h"
#include "engine/agent/copies/graphs.h"
#include "engine/agent/driver/conditions.h"
#include "engine/agent/driver/graph_memory.h"
#include "engine/agent/hooks/call.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/operations/transfers.h"
#include "engine/agent/pools/pools.h"
#include "engine/agent/replay/other_threads.h"

// The hooks of the calls that capture, make, change and launch graphs.
namespace warplight::agent::hooks {

template <typename... Rest>
CUresult beginCapture(Call call, CUstream stream, Rest... rest) {
    const CallInFlight inFlight;
    const CUresult status = call(stream, rest...);
    if (status != CUDA_SUCCESS)
        return status;
    beginCaptureRecord();
    noteCaptureBegun();
    noteStreamOfGraphs(stream);
    return status;
}

// A capture that has failed is over too.
inline CUresult endCapture(Call call, CUstream stream, CUgraph* graph) {
    const CUresult status = call(stream, graph);
    endCaptureRecord(status == CUDA_SUCCESS && graph ? *graph : nullptr);
    noteCaptureEnded();
    return status;
}

inline void noteExecutable(CUgraphExec executable, CUgraph graph, unsigned long long flags) {
    followGraph(executable, graph, flags);
    learnWorkOfGraph(executable, graph);
}

inline void noteKernelNode(CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS& parameters) {
    noteNodeChange(executable, node, parameters);
    learnWorkOfNode(executable, node, parameters);
}

inline CUresult instantiateWithLog(Call call, CUgraphExec* executable, CUgraph graph, CUgraphNode* culprit, char* log,
                                   size_t size) {
    return afterSuccess(call(executable, graph, culprit, log, size), [&] { noteExecutable(*executable, graph, 0); });
}

inline CUresult instantiateWithFlags(Call call, CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
    return afterSuccess(call(executable, graph, flags), [&] { noteExecutable(*executable, graph, flags); });
}

inline CUresult instantiateWithParameters(Call call, CUgraphExec* executable, CUgraph graph,
                                          CUDA_GRAPH_INSTANTIATE_PARAMS* parameters) {
    return afterSuccess(call(executable, graph, parameters),
                        [&] { noteExecutable(*executable, graph, parameters->flags); });
}

inline CUresult setKernelNode(Call call, CUgraphExec executable, CUgraphNode node,
                              const CUDA_KERNEL_NODE_PARAMS* parameters) {
    return afterSuccess(call(executable, node, parameters), [&] { noteKernelNode(executable, node, *parameters); });
}

inline CUresult setAnyNode(Call call, CUgraphExec executable, CUgraphNode node, CUgraphNodeParams* parameters) {
    const CUresult status = call(executable, node, parameters);
    if (status != CUDA_SUCCESS)
        return status;
    const CUDA_KERNEL_NODE_PARAMS_v3& kernel = parameters->kernel;
    if (parameters->type == CU_GRAPH_NODE_TYPE_KERNEL)
        noteKernelNode(executable, node,
                       {kernel.func, kernel.gridDimX, kernel.gridDimY, kernel.gridDimZ, kernel.blockDimX,
                        kernel.blockDimY, kernel.blockDimZ, kernel.sharedMemBytes, kernel.kernelParams, kernel.extra,
                        kernel.kern, kernel.ctx});
    else if (parameters->type == CU_GRAPH_NODE_TYPE_MEMCPY)
        learnWorkOfNode(executable, node, transferOf(parameters->memcpy.copyParams));
    else
        forgetWorkOfNode(executable, node);
    if (parameters->type == CU_GRAPH_NODE_TYPE_GRAPH)
        noteUnknownChange(executable);
    else if (parameters->type != CU_GRAPH_NODE_TYPE_KERNEL)
        noteStepChange(executable, node, adderOf(*parameters));
    return status;
}

template <typename Parameters, typename... Rest>
CUresult setOtherNode(Call call, CUgraphExec executable, CUgraphNode node, const Parameters* parameters, Rest... rest) {
    return afterSuccess(call(executable, node, parameters, rest...),
                        [&] { noteStepChange(executable, node, adderOf(*parameters)); });
}

template <typename Parameters>
CUresult setTransferNode(Call call, CUgraphExec executable, CUgraphNode node, const Parameters* parameters,
                         CUcontext context) {
    return afterSuccess(setOtherNode(call, executable, node, parameters, context),
                        [&] { learnWorkOfNode(executable, node, transferOf(*parameters)); });
}

inline CUresult switchNode(Call call, CUgraphExec executable, CUgraphNode node, unsigned isOn) {
    return afterSuccess(call(executable, node, isOn), [&] { noteNodeSwitched(executable, node, isOn != 0); });
}

template <CUgraphNodeType Type>
CUresult setEventNode(Call call, CUgraphExec executable, CUgraphNode node, CUevent event) {
    return afterSuccess(call(executable, node, event), [&] {
        noteEventOfNode(executable, node, event);
        noteStepChange(executable, node, adderOfEvent(Type, event));
    });
}

inline CUresult createCondition(Call call, CUgraphConditionalHandle* handle, CUgraph graph, CUcontext context,
                                unsigned firstValue, unsigned flags) {
    return afterSuccess(call(handle, graph, context, firstValue, flags), [&] {
        noteConditionHandle(graph, *handle,
                            flags & CU_GRAPH_COND_ASSIGN_DEFAULT ? std::optional(firstValue) : std::nullopt);
    });
}

inline CUresult trimGraphMemory(Call call, CUdevice device) {
    const std::lock_guard locked(graphMemoryMutex());
    return call(device);
}

template <typename... Rest>
CUresult changeUnseen(Call call, CUgraphExec executable, CUgraphNode node, Rest... rest) {
    noteUnknownChange(executable);
    forgetWorkOfNode(executable, node);
    return call(executable, node, rest...);
}

template <typename... Rest>
CUresult updateGraph(Call call, CUgraphExec executable, CUgraph source, Rest... rest) {
    return afterSuccess(call(executable, source, rest...), [&] {
        noteGraphUpdate(executable, source);
        learnWorkOfGraph(executable, source);
    });
}

inline CUresult destroyNode(Call call, CUgraphNode node) {
    noteNodeDestroyed(node);
    return call(node);
}

inline CUresult destroyGraph(Call call, CUgraph graph) {
    forgetCaptureRecord(graph);
    const bool isAdopted = adoptGraph(graph);
    if (isAdopted)
        return CUDA_SUCCESS;
    forgetConditionsOf(graph);
    return call(graph);
}

inline CUresult destroyExecutable(Call call, CUgraphExec executable) {
    forgetGraph(executable);
    forgetWorkOfGraph(executable);
    return call(executable);
}

inline CUresult launchExecutable(Call call, CUgraphExec executable, CUstream stream) {
    return call.as(GraphLaunch{executable, kernelsOf(executable)}, executable, stream);
}

} // namespace warplight::agent::hooks
