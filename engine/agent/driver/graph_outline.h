#pragma once

#include "engine/agent/operations/launch.h"

#include <vector>

// Reads what a graph is made of.
namespace warplight::agent {

std::vector<CUgraphNode> nodesOf(CUgraph graph);
// Each after those that it depends on.
std::vector<CUgraphNode> sortedNodesOf(CUgraph graph);
std::vector<CUgraphNode> dependenciesOf(CUgraphNode node);
CUgraphNodeType typeOf(CUgraphNode node);
// The graph of a child's node, or the bodies of a conditional one.
std::vector<CUgraph> graphsInside(CUgraphNode node, CUgraphNodeType type);
// Of a kernel's node.
LaunchOptions optionsOf(CUgraphNode node);

// The nodes of a graph and its children, in the order in which they were added.
struct Outline {
    std::vector<CUgraphNode> nodes;
    std::vector<CUgraphNode> kernels;
    // Each node's type and the numbers of those that it depends on. The driver pairs the nodes of two graphs by that.
    std::vector<size_t> shape;
    bool hasHiddenKernels = false; // It has a conditional node whose bodies are not known.
    bool allocates = false;
};

Outline outlineOf(CUgraph graph);

} // namespace warplight::agent
