#pragma once

#include "engine/agent/driver/conditions.h"
#include "engine/agent/driver/graph_memory.h"
#include "engine/agent/driver/lone_graph.h"

#include <memory>

// What each node of an executable graph does at present, so that the agent can run them one by one. graph_walk.h tells
// when and how.
namespace warplight::agent {

struct GraphStep {
    CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
    std::unique_ptr<LoneGraph> alone;             // Null if it does nothing by itself.
    std::vector<std::vector<CUgraphNode>> inside; // The nodes of its child graph or of each body, in order.
    Condition condition;                          // Of a conditional node.
    bool isInLoop = false;
    bool mayReadHostsMemory = false;
};

// The caller works as the agent.
class GraphSteps {
public:
    // The nodes of the first graph, by those of the graph that an executable has been updated from.
    using Names = std::map<CUgraphNode, CUgraphNode>;

    explicit GraphSteps(CUgraph graph, const Names& names = {});

    bool canRun() const;
    // If so, running them keeps the host waiting until the last is done.
    bool needHost() const { return !conditions.empty() || !memory.empty(); }
    bool has(CUgraphNodeType type) const;
    // A kernel of a loop's body that runs in each round, or null.
    CUgraphNode kernelOfEachRound(const GraphStep& loop) const;
    // Those that come before a loop of the outermost graph, and those inside them. Nothing if the loop is another, or
    // if the executable cannot be launched without them.
    std::optional<std::vector<CUgraphNode>> nodesBefore(CUgraphNode loop) const;
    void noteEndlessLoop() { hasEndlessLoop_ = true; }
    // After the program has changed the node in the executable.
    void change(CUgraphNode node, const LoneGraph::AddNode& add);

    std::vector<CUgraphNode> order; // Of the outermost graph. Each comes after those that it depends on.
    std::map<CUgraphNode, GraphStep> byNode;
    std::map<CUgraphConditionalHandle, Condition> conditions;
    SizesByStart memory; // What it allocates or frees.

private:
    std::vector<CUgraphNode> addSteps(CUgraph graph, const Names& names);
    GraphStep stepOf(CUgraphNode node, const Names& names);
    void addMemory(CUgraphNode node, CUgraphNodeType type);

    bool isWhole_ = true;
    bool isChain_ = true;
    bool hasEndlessLoop_ = false;
    int openLoops_ = 0; // While the steps are being added.
};

} // namespace warplight::agent
