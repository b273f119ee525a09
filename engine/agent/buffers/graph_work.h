#pragma once

#include "engine/agent/buffers/work.h"

// What the nodes of an executable graph do to which buffers. Those are the buffers that were at their addresses when
// each node was set, so a later one in the same place is not mistaken for them.
namespace warplight::agent {

struct NodeWork {
    CUgraphNode node = nullptr;
    CUgraphNode parent = nullptr; // The outermost node of a child graph that it lies in, or null.
    CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
    std::shared_ptr<const Work> work; // Null if it does none that is known.
    CUevent event = nullptr;
    bool isOn = true;
    std::vector<size_t> dependencies;
    // Each node follows all earlier ones of its chain, so a chain is like a stream.
    uint32_t chain = 0;
    uint32_t captureStack = 0;
};

// Each node comes after those that it depends on. Only one thread at a time may use an executable.
using GraphWork = std::vector<NodeWork>;

// For a new executable, or one that has been updated from this graph.
void learnWorkOfGraph(CUgraphExec executable, CUgraph graph);
void learnWorkOfNode(CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS& parameters);
void learnWorkOfNode(CUgraphExec executable, CUgraphNode node, const Transfer& transfer);
void noteNodeSwitched(CUgraphExec executable, CUgraphNode node, bool isOn);
void noteEventOfNode(CUgraphExec executable, CUgraphNode node, CUevent event);
void forgetWorkOfNode(CUgraphExec executable, CUgraphNode node);
void forgetWorkOfGraph(CUgraphExec executable);
// Null if it is not known.
std::shared_ptr<const GraphWork> workOfGraph(CUgraphExec executable);

} // namespace warplight::agent
