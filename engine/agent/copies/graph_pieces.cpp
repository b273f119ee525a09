#include "engine/agent/copies/graph_pieces.h"

#include "engine/agent/driver/graph_outline.h"

#include <algorithm>

namespace warplight::agent {

namespace {

// Such a node runs with each piece. Nobody can wait for an event before the last piece has recorded it again.
bool mayRepeat(CUgraphNodeType type) {
    return type == CU_GRAPH_NODE_TYPE_EMPTY || type == CU_GRAPH_NODE_TYPE_EVENT_RECORD ||
           type == CU_GRAPH_NODE_TYPE_WAIT_EVENT;
}

} // namespace

bool canBeSwitchedOff(CUgraphNodeType type) {
    return type == CU_GRAPH_NODE_TYPE_KERNEL || type == CU_GRAPH_NODE_TYPE_MEMCPY || type == CU_GRAPH_NODE_TYPE_MEMSET;
}

std::vector<CUgraphNode> switchableNodesOf(CUgraph graph) {
    std::vector<CUgraphNode> switchable;
    for (CUgraphNode node : sortedNodesOf(graph)) {
        const CUgraphNodeType type = typeOf(node);
        if (canBeSwitchedOff(type))
            switchable.push_back(node);
        else if (!mayRepeat(type))
            return {};
    }
    return switchable;
}

bool isChain(const std::vector<CUgraphNode>& order) {
    const auto areIndependent = [](CUgraphNode earlier, CUgraphNode later) {
        return std::ranges::count(dependenciesOf(later), earlier) == 0;
    };
    return std::ranges::adjacent_find(order, areIndependent) == order.end();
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
