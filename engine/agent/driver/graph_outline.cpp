#include "engine/agent/driver/graph_outline.h"

#include "engine/agent/driver/conditions.h"

#include <map>

namespace warplight::agent {
namespace {

void addToOutline(CUgraph graph, Outline& outline) {
    const std::vector<CUgraphNode> nodes = nodesOf(graph);
    std::map<CUgraphNode, size_t> numbers;
    for (CUgraphNode node : nodes)
        numbers.emplace(node, numbers.size());
    for (CUgraphNode node : nodes) {
        const CUgraphNodeType type = typeOf(node);
        const std::vector<CUgraphNode> dependencies = dependenciesOf(node);
        outline.shape.insert(outline.shape.end(), {size_t(type), dependencies.size()});
        for (CUgraphNode dependency : dependencies)
            outline.shape.push_back(numbers[dependency]);

        outline.nodes.push_back(node);
        if (type == CU_GRAPH_NODE_TYPE_KERNEL)
            outline.kernels.push_back(node);
        const std::vector<CUgraph> inside = graphsInside(node, type);
        outline.hasHiddenKernels |= type == CU_GRAPH_NODE_TYPE_CONDITIONAL && inside.empty();
        outline.allocates |= type == CU_GRAPH_NODE_TYPE_MEM_ALLOC;
        for (CUgraph each : inside)
            addToOutline(each, outline);
    }
}

} // namespace

std::vector<CUgraphNode> nodesOf(CUgraph graph) {
    size_t count = 0;
    DRIVER(cuGraphGetNodes)(graph, nullptr, &count);
    std::vector<CUgraphNode> nodes(count);
    if (count > 0)
        DRIVER(cuGraphGetNodes)(graph, nodes.data(), &count);
    return nodes;
}

std::vector<CUgraphNode> sortedNodesOf(CUgraph graph) {
    std::map<CUgraphNode, size_t> unmet;
    std::multimap<CUgraphNode, CUgraphNode> dependents;
    std::vector<CUgraphNode> sorted;
    for (CUgraphNode node : nodesOf(graph)) {
        const std::vector<CUgraphNode> dependencies = dependenciesOf(node);
        unmet[node] = dependencies.size();
        for (CUgraphNode dependency : dependencies)
            dependents.emplace(dependency, node);
        if (dependencies.empty())
            sorted.push_back(node);
    }
    for (size_t next = 0; next < sorted.size(); ++next) {
        const auto [first, end] = dependents.equal_range(sorted[next]);
        for (auto edge = first; edge != end; ++edge) {
            --unmet[edge->second];
            if (unmet[edge->second] == 0)
                sorted.push_back(edge->second);
        }
    }
    return sorted;
}

std::vector<CUgraphNode> dependenciesOf(CUgraphNode node) {
    size_t count = 0;
    DRIVER(cuGraphNodeGetDependencies_v2)(node, nullptr, nullptr, &count);
    std::vector<CUgraphNode> dependencies(count);
    std::vector<CUgraphEdgeData> edges(count);
    if (count > 0)
        DRIVER(cuGraphNodeGetDependencies_v2)(node, dependencies.data(), edges.data(), &count);
    return dependencies;
}

CUgraphNodeType typeOf(CUgraphNode node) {
    CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
    DRIVER(cuGraphNodeGetType)(node, &type);
    return type;
}

std::vector<CUgraph> graphsInside(CUgraphNode node, CUgraphNodeType type) {
    if (type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        return conditionOf(node).value_or(Condition{}).bodies;
    CUgraph child = nullptr;
    if (type == CU_GRAPH_NODE_TYPE_GRAPH)
        DRIVER(cuGraphChildGraphNodeGetGraph)(node, &child);
    return child ? std::vector{child} : std::vector<CUgraph>();
}

LaunchOptions optionsOf(CUgraphNode node) {
    LaunchOptions options;
    for (const CUlaunchAttributeID id : {CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, CU_LAUNCH_ATTRIBUTE_COOPERATIVE}) {
        CUlaunchAttribute attribute{id};
        DRIVER(cuGraphKernelNodeGetAttribute)(node, id, &attribute.value);
        options.take(attribute);
    }
    return options;
}

Outline outlineOf(CUgraph graph) {
    Outline outline;
    addToOutline(graph, outline);
    return outline;
}

} // namespace warplight::agent
