#pragma once

#include "engine/agent/copies/graphs.h"
#include "engine/agent/hooks/call.h"
#include "engine/agent/journal/journal.h"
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
    return afterSuccess(call(executable, graph, culprit, log, size), [&] { followGraph(*executable, graph, 0); });
}

inline CUresult instantiateWithFlags(Call call, CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
    return afterSuccess(call(executable, graph, flags), [&] { followGraph(*executable, graph, flags); });
}

inline CUresult instantiateWithParameters(Call call, CUgraphExec* executable, CUgraph graph,
                                          CUDA_GRAPH_INSTANTIATE_PARAMS* parameters) {
    return afterSuccess(call(executable, graph, parameters),
                        [&] { followGraph(*executable, graph, parameters->flags); });
}

inline CUresult setKernelNode(Call call, CUgraphExec executable, CUgraphNode node,
                              const CUDA_KERNEL_NODE_PARAMS* parameters) {
    return afterSuccess(call(executable, node, parameters), [&] { noteNodeChange(executable, node, *parameters); });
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
    return afterSuccess(call(executable, source, rest...), [&] { noteGraphUpdate(executable, source); });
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
    return call.as(GraphLaunch{executable, kernelsOf(executable)}, executable, stream);
}

} // namespace warplight::agent::hooks
