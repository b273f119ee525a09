#pragma once

#include "engine/agent/driver/lone_graph.h"
#include "engine/agent/operations/operation.h"

// Puts copies in place of the kernels in the program's graphs. graphs.cpp tells how.
namespace warplight::agent {

void followGraph(CUgraphExec executable, CUgraph graph, unsigned long long flags);
// After the program has changed an executable graph: one kernel node, all nodes from another graph, or in some way that
// the agent does not follow.
void noteNodeChange(CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS& parameters);
// Likewise, of any node that is not a kernel.
void noteStepChange(CUgraphExec executable, CUgraphNode node, const LoneGraph::AddNode& add);
void noteGraphUpdate(CUgraphExec executable, CUgraph source);
void noteUnknownChange(CUgraphExec executable);
void noteNodeDestroyed(CUgraphNode node);
// Returns whether the agent still needs the graph, and will destroy it later.
bool adoptGraph(CUgraph graph);
void forgetGraph(CUgraphExec executable);
// What the journal is to say of a launch.
std::vector<LaunchRecord> kernelsOf(CUgraphExec executable);
// Puts the copies that the engine wants into its nodes first.
CUresult launchGraph(const GraphLaunch& graph, CUstream stream, const std::function<CUresult()>& launch);

} // namespace warplight::agent
