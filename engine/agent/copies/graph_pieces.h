#pragma once

#include "engine/agent/driver/driver.h"

#include <span>
#include <vector>

// A replay runs one kernel, and a graph runs many. So a graph whose kernel is to be saved is launched in pieces: with
// only the nodes before that kernel switched on, then with the kernel alone, and then with the rest. The driver keeps
// every node's parameters meanwhile, and any order that respects the edges is one that it might have chosen itself.
namespace warplight::agent {

bool canBeSwitchedOff(CUgraphNodeType type);
// Each after those that it depends on. Empty if the graph has a node that cannot be switched off.
std::vector<CUgraphNode> switchableNodesOf(CUgraph graph);
// Whether each depends on the one before it.
bool isChain(const std::vector<CUgraphNode>& order);

// While one lives, the executable's nodes are off, but for the piece that was last chosen.
class GraphPieces : NotCopyable {
public:
    GraphPieces(CUgraphExec executable, const std::vector<CUgraphNode>& order);
    ~GraphPieces();

    // In their order, without those that the program has switched off itself.
    const std::vector<CUgraphNode>& nodes() const { return nodes_; }
    CUresult choose(std::span<const CUgraphNode> piece);

private:
    CUresult turn(std::span<const CUgraphNode> nodes, bool on) const;

    CUgraphExec executable_;
    std::vector<CUgraphNode> nodes_;
    std::vector<CUgraphNode> on_;
};

} // namespace warplight::agent
