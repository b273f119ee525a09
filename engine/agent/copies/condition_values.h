#pragma once

#include "engine/agent/copies/graph_steps.h"

// A kernel sets a condition by its handle, which is a number within the graph that the kernel runs in. Nothing reads a
// condition but a conditional node. So a kernel that runs alone gets a graph with the same handles, which start with
// their present values. A conditional node for each follows the kernel, and writes down which of its bodies has run.
namespace warplight::agent {

// The caller works as the agent.
class ConditionValues : NotCopyable {
public:
    using Values = std::map<CUgraphConditionalHandle, unsigned>;

    explicit ConditionValues(const GraphSteps& steps);
    ~ConditionValues();

    const Values& values() const { return values_; }
    // Whether a new launch of the graph would choose the same bodies.
    bool areAsAtLaunch() const;
    // Adds those nodes to the graph of a kernel. Returns whether the driver has taken them.
    bool addReadersTo(const LoneGraph& kernel) const;
    // Waits for that graph, and takes the values that it has left.
    CUresult read(CUstream stream);

private:
    bool addReader(const LoneGraph& kernel, CUgraphConditionalHandle handle) const;

    const GraphSteps& steps_;
    Values values_;
    // For each handle from 1: the number of the body that has run, from 1.
    std::vector<uint32_t> bodies_;
    CUdeviceptr bodiesOnGpu_ = 0;
};

} // namespace warplight::agent
