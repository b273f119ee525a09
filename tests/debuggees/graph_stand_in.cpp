// The graphs of the stand-in driver. They hold only kernels, which run in the order of their making.
#include "tests/debuggees/graph_stand_in.h"

#include <cuda.h>
#include <list>

struct CUgraphNode_st {
    CUDA_KERNEL_NODE_PARAMS parameters;
    CUgraphNode original = nullptr; // In an executable.
};
struct CUgraph_st {
    std::list<CUgraphNode_st> nodes;
};
struct CUgraphExec_st : CUgraph_st {};

namespace {

thread_local CUgraph capture = nullptr;

// A kernel's one argument is a host function, which needs no copying, so it stands in `extra`.
CUDA_KERNEL_NODE_PARAMS keptFrom(CUDA_KERNEL_NODE_PARAMS parameters) {
    if (parameters.kernelParams)
        parameters.extra = static_cast<void**>(parameters.kernelParams[0]);
    parameters.kernelParams = nullptr;
    return parameters;
}

} // namespace

bool captureLaunch(void* function, unsigned blocks, unsigned threads, void** parameters) {
    if (capture)
        capture->nodes.push_back(
            {keptFrom({static_cast<CUfunction>(function), blocks, 1, 1, threads, 1, 1, 0, parameters})});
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
    hGraph->nodes.push_back({keptFrom(*nodeParams)});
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
        (*phGraphExec)->nodes.push_back({node.parameters, &node});
    return CUDA_SUCCESS;
}
CUresult cuGraphExecKernelNodeSetParams(CUgraphExec hGraphExec, CUgraphNode hNode,
                                        const CUDA_KERNEL_NODE_PARAMS* nodeParams) {
    for (CUgraphNode_st& node : hGraphExec->nodes)
        if (node.original == hNode)
            node.parameters = keptFrom(*nodeParams);
    return CUDA_SUCCESS;
}
CUresult cuGraphLaunch(CUgraphExec hGraphExec, CUstream) {
    for (const CUgraphNode_st& node : hGraphExec->nodes)
        enqueueKernel(node.parameters.func, node.parameters.extra);
    return CUDA_SUCCESS;
}
