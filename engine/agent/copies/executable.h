#pragma once

#include "engine/agent/copies/choice.h"
#include "engine/agent/copies/copies.h"
#include "engine/agent/copies/graph_steps.h"
#include "engine/agent/driver/graph_outline.h"

// What graphs.cpp knows of an executable graph, and graph_launch.cpp launches it by.
namespace warplight::agent {

struct KernelNode {
    CUgraphNode node = nullptr;
    CUgraphNode arguments = nullptr; // In the private graph. Null unless its kernel may get a copy.
    std::shared_ptr<Kernel> kernel;
    LaunchShape shape;
    std::shared_ptr<Copy> copy; // What it runs now.
    SavePolicy saves = SavePolicy::Never;
    bool isWanted = false; // In this launch of the graph, as capture.h tells.
};

struct Executable {
    CUgraph source = nullptr; // Null if its nodes are not needed.
    CUgraph privateGraph = nullptr;
    Outline outline;
    std::vector<KernelNode> nodes;     // For each of the outline's kernels.
    std::vector<LaunchRecord> records; // Likewise.
    std::vector<CUgraphNode> order;    // Empty if it cannot be launched in pieces.
    bool isChain = false;              // No two of those nodes can run side by side.
    std::optional<GraphSteps> steps;   // If it cannot.
    bool isFollowed = true;
};

// Does nothing for one that is not known. The work runs under a lock, and as the agent.
void withExecutable(CUgraphExec handle, const std::function<void(Executable&)>& work);
// Null stands for the original.
CUresult setFunctionOf(CUgraphExec executable, const KernelNode& node, CUfunction function);
// Returns whether the node now runs it.
bool putIntoNode(CUgraphExec executable, KernelNode& node, const std::shared_ptr<Copy>& copy);

} // namespace warplight::agent
