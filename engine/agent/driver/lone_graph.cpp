#include "engine/agent/driver/lone_graph.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/transfer_kernel.h"
#include "engine/agent/memory/addresses.h"

namespace warplight::agent {
namespace {

template <typename Add, typename... Arguments>
LoneGraph::AddNode withoutEdges(Add add, Arguments... arguments) {
    return [=](CUgraphNode* node, CUgraph graph) { return add(node, graph, nullptr, 0, arguments...); };
}

} // namespace

LoneGraph::LoneGraph(const AddNode& add) {
    CUresult status = DRIVER(cuGraphCreate)(&graph_, 0);
    if (status == CUDA_SUCCESS)
        status = add(&node_, graph_);
    if (status != CUDA_SUCCESS)
        node_ = nullptr;
}

LoneGraph::~LoneGraph() {
    asAgent([this] {
        if (executable_)
            DRIVER(cuGraphExecDestroy)(executable_);
        if (graph_)
            DRIVER(cuGraphDestroy)(graph_);
    });
}

CUresult LoneGraph::launch(CUstream stream) {
    if (!node_)
        return CUDA_ERROR_INVALID_VALUE;
    const CUresult status = executable_ ? CUDA_SUCCESS : DRIVER(cuGraphInstantiateWithFlags)(&executable_, graph_, 0);
    return status == CUDA_SUCCESS ? DRIVER(cuGraphLaunch)(executable_, stream) : status;
}

LoneGraph::AddNode adderOf(const CUDA_KERNEL_NODE_PARAMS& kernel) {
    return withoutEdges(DRIVER(cuGraphAddKernelNode), &kernel);
}

LoneGraph::AddNode adderOf(const CUDA_MEMCPY3D& copy) {
    return [&copy](CUgraphNode* node, CUgraph graph) {
        const CUresult status = DRIVER(cuGraphAddMemcpyNode)(node, graph, nullptr, 0, &copy, currentContext());
        const std::optional<KernelTransfer> transfer = status == CUDA_SUCCESS ? std::nullopt : KernelTransfer::of(copy);
        return transfer ? transfer->addTo(graph, node) : status;
    };
}

LoneGraph::AddNode adderOf(const CUDA_MEMSET_NODE_PARAMS& fill) {
    return [&fill](CUgraphNode* node, CUgraph graph) {
        const CUresult status = DRIVER(cuGraphAddMemsetNode)(node, graph, nullptr, 0, &fill, currentContext());
        return status != CUDA_SUCCESS && isMemoryOfGraph(fill.dst) ? KernelTransfer::of(fill).addTo(graph, node)
                                                                   : status;
    };
}

LoneGraph::AddNode adderOf(const CUDA_HOST_NODE_PARAMS& call) {
    return withoutEdges(DRIVER(cuGraphAddHostNode), &call);
}

LoneGraph::AddNode adderOf(const CUDA_BATCH_MEM_OP_NODE_PARAMS& batch) {
    return withoutEdges(DRIVER(cuGraphAddBatchMemOpNode), &batch);
}

LoneGraph::AddNode adderOf(const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS& signal) {
    return withoutEdges(DRIVER(cuGraphAddExternalSemaphoresSignalNode), &signal);
}

LoneGraph::AddNode adderOf(const CUDA_EXT_SEM_WAIT_NODE_PARAMS& wait) {
    return withoutEdges(DRIVER(cuGraphAddExternalSemaphoresWaitNode), &wait);
}

LoneGraph::AddNode adderOf(const CUgraphNodeParams& any) {
    if (any.type == CU_GRAPH_NODE_TYPE_MEMCPY)
        return adderOf(any.memcpy.copyParams);
    return [&any](CUgraphNode* node, CUgraph graph) {
        CUgraphNodeParams parameters = any;
        return DRIVER(cuGraphAddNode_v2)(node, graph, nullptr, nullptr, 0, &parameters);
    };
}

LoneGraph::AddNode adderOfEvent(CUgraphNodeType type, CUevent event) {
    if (type == CU_GRAPH_NODE_TYPE_EVENT_RECORD)
        return withoutEdges(DRIVER(cuGraphAddEventRecordNode), event);
    return withoutEdges(DRIVER(cuGraphAddEventWaitNode), event);
}

} // namespace warplight::agent
