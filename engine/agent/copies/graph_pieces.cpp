#include "engine/agent/copies/graph_pieces.h"

#include "engine/agent/driver/graph_outline.h"

#include <map>

namespace warplight::agent {

std::vector<CUgraphNode> switchableNodesOf(CUgraph graph) {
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
    std::vector<CUgraphNode> switchable;
    for (size_t next = 0; next < sorted.size(); ++next) {
        const CUgraphNodeType type = typeOf(sorted[next]);
        if (type == CU_GRAPH_NODE_TYPE_KERNEL || type == CU_GRAPH_NODE_TYPE_MEMCPY || type == CU_GRAPH_NODE_TYPE_MEMSET)
            switchable.push_back(sorted[next]);
        else if (type != CU_GRAPH_NODE_TYPE_EMPTY)
            return {};
        const auto [first, end] = dependents.equal_range(sorted[next]);
        for (auto edge = first; edge != end; ++edge) {
            --unmet[edge->second];
            if (unmet[edge->second] == 0)
                sorted.push_back(edge->second);
        }
    }
    return switchable;
}

GraphPieces::GraphPieces(CUgraphExec executable, const std::vector<CUgraphNode>& order) : executable_(executable) {
    for (CUgraphNode node : order) {
        unsigned isOn = 1;
        asAgent([&] { DRIVER(cuGraphNodeGetEnabled)(executable, node, &isOn); });
        if (isOn)
            nodes_.push_back(node);
    }
    on_ = nodes_;
}

GraphPieces::~GraphPieces() {
    turn(nodes_, true);
}

CUresult GraphPieces::turn(std::span<const CUgraphNode> nodes, bool on) const {
    CUresult status = CUDA_SUCCESS;
    for (CUgraphNode node : nodes) {
        const CUresult own = asAgent([&] { return DRIVER(cuGraphNodeSetEnabled)(executable_, node, unsigned(on)); });
        if (own != CUDA_SUCCESS)
            status = own;
    }
    return status;
}

CUresult GraphPieces::choose(std::span<const CUgraphNode> piece) {
    const CUresult status = turn(on_, false);
    on_.assign(piece.begin(), piece.end());
    return status == CUDA_SUCCESS ? turn(on_, true) : status;
}

} // namespace warplight::agent
