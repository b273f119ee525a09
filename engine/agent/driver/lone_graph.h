#pragma once

#include "engine/agent/driver/driver.h"

namespace warplight::agent {

// A graph of the agent's own around one node. The driver keeps a deep copy of the node's parameters in it, and runs it
// as it would in any other graph. The caller works as the agent.
class LoneGraph : NotCopyable {
public:
    using AddNode = std::function<CUresult(CUgraphNode* node, CUgraph graph)>;

    explicit LoneGraph(const AddNode& add);
    ~LoneGraph();

    CUgraph graph() const { return graph_; }
    // Null if the driver has refused it.
    CUgraphNode node() const { return node_; }
    // The graph may be destroyed while it runs.
    CUresult launch(CUstream stream);

private:
    CUgraph graph_ = nullptr;
    CUgraphNode node_ = nullptr;
    CUgraphExec executable_ = nullptr;
};

// The parameters must outlast the result.
LoneGraph::AddNode adderOf(const CUDA_KERNEL_NODE_PARAMS& kernel);
LoneGraph::AddNode adderOf(const CUDA_MEMCPY3D& copy);
LoneGraph::AddNode adderOf(const CUDA_MEMSET_NODE_PARAMS& fill);
LoneGraph::AddNode adderOf(const CUDA_HOST_NODE_PARAMS& call);
LoneGraph::AddNode adderOf(const CUDA_BATCH_MEM_OP_NODE_PARAMS& batch);
LoneGraph::AddNode adderOf(const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS& signal);
LoneGraph::AddNode adderOf(const CUDA_EXT_SEM_WAIT_NODE_PARAMS& wait);
LoneGraph::AddNode adderOf(const CUgraphNodeParams& any);
LoneGraph::AddNode adderOfEvent(CUgraphNodeType type, CUevent event);

} // namespace warplight::agent
