#include "engine/agent/driver/conditions.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/lone_graph.h"

#include <map>
#include <mutex>
#include <span>

namespace warplight::agent {
namespace {

// A graph with the bodies of its conditional nodes, which can use its handles.
struct ConditionalGraph {
    std::map<CUgraphConditionalHandle, std::optional<unsigned>> firstValues;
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

void noteConditionHandle(CUgraph graph, CUgraphConditionalHandle handle, std::optional<unsigned> firstValue) {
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

CUresult launchAmongConditions(const CUlaunchConfig& launch, CUfunction function, void** parameters, uint32_t handles) {
    const CUDA_KERNEL_NODE_PARAMS kernel{function,         launch.gridDimX,       launch.gridDimY,
                                         launch.gridDimZ,  launch.blockDimX,      launch.blockDimY,
                                         launch.blockDimZ, launch.sharedMemBytes, parameters};
    LoneGraph alone(adderOf(kernel));
    for (const CUlaunchAttribute& attribute : std::span(launch.attrs, launch.numAttrs))
        DRIVER(cuGraphKernelNodeSetAttribute)(alone.node(), attribute.id, &attribute.value);
    // The driver wants a node for each.
    for (uint32_t count = 0; count < handles; ++count) {
        CUgraphNodeParams empty{CU_GRAPH_NODE_TYPE_CONDITIONAL};
        empty.conditional = {.type = CU_GRAPH_COND_TYPE_IF, .size = 1, .ctx = currentContext()};
        DRIVER(cuGraphConditionalHandleCreate)
        (&empty.conditional.handle, alone.graph(), currentContext(), 0U, CU_GRAPH_COND_ASSIGN_DEFAULT);
        CUgraphNode node = nullptr;
        CUgraphNode earlier = alone.node();
        DRIVER(cuGraphAddNode_v2)(&node, alone.graph(), &earlier, nullptr, 1, &empty);
    }
    return alone.launch(launch.hStream);
}

} // namespace warplight::agent
