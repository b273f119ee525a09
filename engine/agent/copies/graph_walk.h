#pragma once

#include "engine/agent/copies/choice.h"
#include "engine/agent/copies/condition_values.h"
#include "engine/agent/copies/watches.h"

// A graph with nodes that cannot be switched off cannot be launched in pieces. The agent walks it instead: it runs each
// node in a graph of its own, in the program's stream and in an order that respects the edges. It enters child graphs,
// and chooses and repeats the bodies of conditional nodes itself.
//
// Only the program's executable can allocate and free the graph's memory. If it has such nodes, it is launched first,
// idle: with its kernels, copies and fills off, a function that does nothing in its host nodes, and a kernel in each
// loop that ends it. graph_memory.h tells why the memory can be used afterwards.
//
// A loop may wait for a flag that the launching thread copies to the GPU only after the launch has returned. So the
// walk gives up on a loop that outlasts the patience of replays. It does so between two rounds, where the program's
// executable can take over: that is launched without the nodes which have run, and begins with the loop's next round.
namespace warplight::agent {

// For one launch. If the graph has memory, the caller holds graphMemoryMutex(). A loop's kernel is
// left with its original.
class GraphWalk : NotCopyable {
public:
    using RunKernel = std::function<CUresult(CUgraphNode node, const StartKernel& start)>;

    GraphWalk(CUgraphExec executable, GraphSteps& steps, NodeCounter& counter, CUstream stream);

    // Whether the driver takes all that the walk will ask of it. Nothing has run by then.
    bool isPossible() const { return isPossible_; }
    // `launch` is the program's own call.
    CUresult run(const std::function<CUresult()>& launch, const RunKernel& runKernel);
    // The nodes before the loop, if the walk has given up on one.
    const std::optional<std::vector<CUgraphNode>>& finishedPart() const { return finishedPart_; }

private:
    // A kernel's graph, which serves again as long as the conditions start with these values.
    struct Prepared {
        ConditionValues::Values values;
        std::unique_ptr<LoneGraph> graph;
    };

    std::unique_ptr<LoneGraph> graphOfKernel(const GraphStep& step, CUfunction function) const;
    CUresult startKernel(CUgraphNode node, CUfunction function);
    CUresult runNodes(const std::vector<CUgraphNode>& nodes, const RunKernel& runKernel);
    CUresult runBodies(CUgraphNode node, const GraphStep& step, const RunKernel& runKernel);
    CUresult runAlone(CUgraphNode node, const GraphStep& step, const RunKernel& runKernel);
    CUresult runNode(CUgraphNode node, const RunKernel& runKernel);

    CUgraphExec executable_;
    GraphSteps& steps_;
    NodeCounter& counter_;
    CUstream stream_;
    std::optional<ConditionValues> conditions_;
    std::map<CUgraphNode, Prepared> originals_;
    std::optional<std::vector<CUgraphNode>> finishedPart_;
    bool isPossible_ = false;
};

// Launches the program's executable with these nodes idle.
CUresult launchWithout(CUgraphExec executable, const GraphSteps& steps, const std::vector<CUgraphNode>& idle,
                       const std::function<CUresult()>& launch);

} // namespace warplight::agent
