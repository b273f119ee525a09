// The graphs of the stand-in driver. They hold only kernels, which run in the order of their making.
#include "tests/debuggees/graph_stand_in.h"

#include <algorithm>
#include <array>
#include <cuda.h>
#include <list>

struct CUgraphNode_st {
    explicit CUgraphNode_st(const CUDA_KERNEL_NODE_PARAMS& given, CUgraphNode source = nullptr) : original(source) {
        take(given);
    }
    void take(const CUDA_KERNEL_NODE_PARAMS& given) {
        argument = *static_cast<Argument*>(given.kernelParams[0]);
        parameters = given;
        parameters.kernelParams = &argumentsAddress;
    }

    using Argument = std::array<void*, 2>;
    CUDA_KERNEL_NODE_PARAMS parameters{};
    Argument argument{};
    void* argumentsAddress = &argument;
    CUgraphNode original; // In an executable.
    bool isOn = true;
};
struct CUgraph_st {
    std::list<CUgraphNode_st> nodes;
};
struct CUgraphExec_st : CUgraph_st {};

namespace {

thread_local CUgraph capture = nullptr;

CUgraphNode_st& nodeFor(CUgraphExec executable, CUgraphNode original) {
    return *std::ranges::find(executable->nodes, original, &CUgraphNode_st::original);
}

} // namespace

bool captureLaunch(void* function, unsigned blocks, unsigned threads, void** parameters) {
    if (capture)
        capture->nodes.emplace_back(
            CUDA_KERNEL_NODE_PARAMS{static_cast<CUfunction>(function), blocks, 1, 1, threads, 1, 1, 0, parameters});
    return capture != nullptr;
}

CUresult cuStreamBeginCapture(CUstream, CUstreamCaptureMode) {
    return cuGraphCreate(&capture, 0);
}
CUresult cuStreamEndCapture(CUstream, CUgraph* phGraph) {
    *phGraph = capture;
    capture = nullptr;
    return CUDA_SUCCESS;
}
CUresult cuStreamIsCapturing(CUstream, CUstreamCaptureStatus* captureStatus) {
    *captureStatus = capture ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
    return CUDA_SUCCESS;
}
CUresult cuGraphCreate(CUgraph* phGraph, unsigned) {
    *phGraph = new CUgraph_st;
    return CUDA_SUCCESS;
}
CUresult cuGraphDestroy(CUgraph hGraph) {
    delete hGraph;
    return CUDA_SUCCESS;
}
CUresult cuGraphAddKernelNode(CUgraphNode* phGraphNode, CUgraph hGraph, const CUgraphNode*, size_t,
                              const CUDA_KERNEL_NODE_PARAMS* nodeParams) {
    hGraph->nodes.emplace_back(*nodeParams);
    *phGraphNode = &hGraph->nodes.back();
    return CUDA_SUCCESS;
}
CUresult cuGraphGetNodes(CUgraph hGraph, CUgraphNode* nodes, size_t* numNodes) {
    *numNodes = 0;
    for (CUgraphNode_st& node : hGraph->nodes) {
        if (nodes)
            nodes[*numNodes] = &node;
        ++*numNodes;
    }
    return CUDA_SUCCESS;
}
CUresult cuGraphNodeGetType(CUgraphNode, CUgraphNodeType* type) {
    *type = CU_GRAPH_NODE_TYPE_KERNEL;
    return CUDA_SUCCESS;
}
CUresult cuGraphKernelNodeGetParams(CUgraphNode hNode, CUDA_KERNEL_NODE_PARAMS* nodeParams) {
    *nodeParams = hNode->parameters;
    return CUDA_SUCCESS;
}
CUresult cuGraphInstantiateWithFlags(CUgraphExec* phGraphExec, CUgraph hGraph, unsigned long long) {
    *phGraphExec = new CUgraphExec_st;
    for (CUgraphNode_st& node : hGraph->nodes)
        (*phGraphExec)->nodes.emplace_back(node.parameters, &node);
    return CUDA_SUCCESS;
}
CUresult cuGraphExecKernelNodeSetParams(CUgraphExec hGraphExec, CUgraphNode hNode,
                                        const CUDA_KERNEL_NODE_PARAMS* nodeParams) {
    nodeFor(hGraphExec, hNode).take(*nodeParams);
    return CUDA_SUCCESS;
}
CUresult cuGraphNodeSetEnabled(CUgraphExec hGraphExec, CUgraphNode hNode, unsigned isEnabled) {
    nodeFor(hGraphExec, hNode).isOn = isEnabled != 0;
    return CUDA_SUCCESS;
}
CUresult cuGraphLaunch(CUgraphExec hGraphExec, CUstream) {
    for (const CUgraphNode_st& node : hGraphExec->nodes)
        if (node.isOn)
            enqueueKernel(node.parameters.func, node.argument[0]);
    return CUDA_SUCCESS;
}
