#include "engine/agent/driver/conditions.h"

#include <map>
#include <mutex>

namespace warplight::agent {
namespace {

// A graph with the bodies of its conditional nodes, which can use its handles.
struct ConditionalGraph {
    std::map<CUgraphConditionalHandle, unsigned> firstValues;
    std::vector<CUgraphNode> nodes;
};

struct Conditions {
    std::mutex lock;
    std::map<CUgraph, ConditionalGraph> outermost;
    std::map<CUgraph, CUgraph> outermostOfBodies;
    std::map<CUgraphNode, Condition> byNode;
};

constexpr auto conditions = neverDestroyed<Conditions>;

// The caller has the lock.
CUgraph outermostOf(CUgraph graph) {
    const auto found = conditions().outermostOfBodies.find(graph);
    return found == conditions().outermostOfBodies.end() ? graph : found->second;
}

} // namespace

void noteConditionHandle(CUgraph graph, CUgraphConditionalHandle handle, unsigned firstValue) {
    const std::lock_guard locked(conditions().lock);
    conditions().outermost[outermostOf(graph)].firstValues[handle] = firstValue;
}

void noteConditionalNode(CUgraph graph, CUgraphNode node, const CUDA_CONDITIONAL_NODE_PARAMS& parameters) {
    Conditions& all = conditions();
    const std::lock_guard locked(all.lock);
    CUgraph outermost = outermostOf(graph);
    ConditionalGraph& known = all.outermost[outermost];
    all.byNode.erase(node);
    if (!known.firstValues.contains(parameters.handle))
        return;
    known.nodes.push_back(node);
    Condition& condition = all.byNode[node];
    condition = {parameters.handle,
                 parameters.type,
                 known.firstValues[parameters.handle],
                 {parameters.phGraph_out, parameters.phGraph_out + parameters.size}};
    for (CUgraph body : condition.bodies)
        all.outermostOfBodies[body] = outermost;
}

void forgetConditionsOf(CUgraph graph) {
    Conditions& all = conditions();
    const std::lock_guard locked(all.lock);
    const auto gone = all.outermost.extract(graph);
    if (!gone)
        return;
    for (CUgraphNode node : gone.mapped().nodes) {
        for (CUgraph body : all.byNode[node].bodies)
            all.outermostOfBodies.erase(body);
        all.byNode.erase(node);
    }
}

std::optional<Condition> conditionOf(CUgraphNode node) {
    const std::lock_guard locked(conditions().lock);
    const auto found = conditions().byNode.find(node);
    return found == conditions().byNode.end() ? std::nullopt : std::optional(found->second);
}

} // namespace warplight::agent
