#include "engine/agent/copies/graph_steps.h"

#include "engine/agent/copies/graph_pieces.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/graph_outline.h"
#include "engine/agent/memory/addresses.h"

#include <algorithm>

namespace warplight::agent {
namespace {

template <typename Parameters>
std::unique_ptr<LoneGraph> aloneWith(CUgraphNode node, DriverCaller<CUresult(CUgraphNode, Parameters*)> read) {
    Parameters parameters{};
    const CUresult status = read(node, &parameters);
    return status == CUDA_SUCCESS ? std::make_unique<LoneGraph>(adderOf(parameters)) : nullptr;
}

std::unique_ptr<LoneGraph> aloneWithEvent(CUgraphNode node, CUgraphNodeType type) {
    CUevent event = nullptr;
    if (type == CU_GRAPH_NODE_TYPE_EVENT_RECORD)
        DRIVER(cuGraphEventRecordNodeGetEvent)(node, &event);
    else
        DRIVER(cuGraphEventWaitNodeGetEvent)(node, &event);
    return std::make_unique<LoneGraph>(adderOfEvent(type, event));
}

// Null if the agent does not know the kind.
std::unique_ptr<LoneGraph> aloneOf(CUgraphNode node, CUgraphNodeType type) {
    switch (type) {
    case CU_GRAPH_NODE_TYPE_KERNEL:
        return aloneWith(node, DRIVER(cuGraphKernelNodeGetParams));
    case CU_GRAPH_NODE_TYPE_MEMCPY:
        return aloneWith(node, DRIVER(cuGraphMemcpyNodeGetParams));
    case CU_GRAPH_NODE_TYPE_MEMSET:
        return aloneWith(node, DRIVER(cuGraphMemsetNodeGetParams));
    case CU_GRAPH_NODE_TYPE_HOST:
        return aloneWith(node, DRIVER(cuGraphHostNodeGetParams));
    case CU_GRAPH_NODE_TYPE_BATCH_MEM_OP:
        return aloneWith(node, DRIVER(cuGraphBatchMemOpNodeGetParams));
    case CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL:
        return aloneWith(node, DRIVER(cuGraphExternalSemaphoresSignalNodeGetParams));
    case CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT:
        return aloneWith(node, DRIVER(cuGraphExternalSemaphoresWaitNodeGetParams));
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD:
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT:
        return aloneWithEvent(node, type);
    default:
        return nullptr;
    }
}

// Returns whether the node that was made now does what the original does.
bool takeAttributes(const LoneGraph* made, CUgraphNodeType type, CUgraphNode original) {
    if (!made || !made->node())
        return false;
    return type != CU_GRAPH_NODE_TYPE_KERNEL ||
           DRIVER(cuGraphKernelNodeCopyAttributes)(made->node(), original) == CUDA_SUCCESS;
}

bool hasPointerToHost(const CUDA_KERNEL_NODE_PARAMS& node) {
    constexpr uint64_t lowestAddress = uint64_t(1) << 32;
    const std::vector<Parameter>* parameters =
        kernelOf(node.func ? static_cast<void*>(node.func) : node.kern)->parameters();
    if (!parameters || !node.kernelParams)
        return !parameters || !parameters->empty();
    for (size_t index = 0; index < parameters->size(); ++index) {
        std::vector<uint64_t> words((*parameters)[index].size / sizeof(uint64_t));
        std::copy_n(static_cast<const char*>(node.kernelParams[index]), words.size() * sizeof(uint64_t),
                    reinterpret_cast<char*>(words.data()));
        if (std::ranges::any_of(words, [](uint64_t word) { return word >= lowestAddress && hostMayWrite(word); }))
            return true;
    }
    return false;
}

bool mayReadHostsMemory(CUgraphNode node) {
    const CUgraphNodeType type = typeOf(node);
    if (type == CU_GRAPH_NODE_TYPE_KERNEL) {
        CUDA_KERNEL_NODE_PARAMS kernel{};
        DRIVER(cuGraphKernelNodeGetParams)(node, &kernel);
        return hasPointerToHost(kernel);
    }
    if (type != CU_GRAPH_NODE_TYPE_MEMCPY)
        return false;
    CUDA_MEMCPY3D copy{};
    DRIVER(cuGraphMemcpyNodeGetParams)(node, &copy);
    return copy.srcMemoryType == CU_MEMORYTYPE_HOST || hostMayWrite(copy.srcDevice);
}

} // namespace

GraphSteps::GraphSteps(CUgraph graph, const Names& names) {
    order = addSteps(graph, names);
}

std::vector<CUgraphNode> GraphSteps::addSteps(CUgraph graph, const Names& names) {
    std::vector<CUgraphNode> nodes = sortedNodesOf(graph);
    isChain_ &= isChain(nodes);
    for (CUgraphNode& node : nodes) {
        GraphStep step = stepOf(node, names);
        node = names.empty() ? node : names.at(node);
        byNode[node] = std::move(step);
    }
    return nodes;
}

GraphStep GraphSteps::stepOf(CUgraphNode node, const Names& names) {
    GraphStep step{.type = typeOf(node), .isInLoop = openLoops_ > 0};
    if (step.type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        step.condition = conditionOf(node).value_or(Condition{});
    const int ownLoops = step.condition.type == CU_GRAPH_COND_TYPE_WHILE ? 1 : 0;
    openLoops_ += ownLoops;
    for (CUgraph graph : graphsInside(node, step.type))
        step.inside.push_back(addSteps(graph, names));
    openLoops_ -= ownLoops;
    if (step.type == CU_GRAPH_NODE_TYPE_CONDITIONAL) {
        const bool isNew = conditions.try_emplace(step.condition.handle, step.condition).second;
        isWhole_ &= isNew && !step.inside.empty();
    } else if (step.type == CU_GRAPH_NODE_TYPE_MEM_ALLOC || step.type == CU_GRAPH_NODE_TYPE_MEM_FREE) {
        addMemory(node, step.type);
    } else if (step.type != CU_GRAPH_NODE_TYPE_GRAPH && step.type != CU_GRAPH_NODE_TYPE_EMPTY) {
        step.alone = aloneOf(node, step.type);
        isWhole_ &= takeAttributes(step.alone.get(), step.type, node);
        step.mayReadHostsMemory = mayReadHostsMemory(node);
    }
    return step;
}

void GraphSteps::addMemory(CUgraphNode node, CUgraphNodeType type) {
    CUDA_MEM_ALLOC_NODE_PARAMS allocation{};
    if (type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
        DRIVER(cuGraphMemAllocNodeGetParams)(node, &allocation);
    else
        DRIVER(cuGraphMemFreeNodeGetParams)(node, &allocation.dptr);
    // Another graph has allocated it.
    if (allocation.bytesize == 0 && !memory.contains(allocation.dptr))
        allocation.bytesize = sizeOfGraphAllocation(allocation.dptr);
    uint64_t& size = memory[allocation.dptr];
    size = std::max<uint64_t>(size, allocation.bytesize);
    isWhole_ &= size != 0;
}

bool GraphSteps::has(CUgraphNodeType type) const {
    return std::ranges::any_of(byNode, [type](const auto& entry) { return entry.second.type == type; });
}

CUgraphNode GraphSteps::kernelOfEachRound(const GraphStep& loop) const {
    for (CUgraphNode node : loop.inside.front()) {
        const GraphStep& step = byNode.at(node);
        const bool isChild = step.type == CU_GRAPH_NODE_TYPE_GRAPH && !step.inside.empty();
        CUgraphNode kernel = step.type == CU_GRAPH_NODE_TYPE_KERNEL ? node
                             : isChild                              ? kernelOfEachRound(step)
                                                                    : nullptr;
        if (kernel)
            return kernel;
    }
    return nullptr;
}

std::optional<std::vector<CUgraphNode>> GraphSteps::nodesBefore(CUgraphNode loop) const {
    const auto end = std::ranges::find(order, loop);
    if (end == order.end() || !memory.empty())
        return std::nullopt;
    std::vector<CUgraphNode> nodes(order.begin(), end);
    for (size_t next = 0; next < nodes.size(); ++next) {
        const GraphStep& step = byNode.at(nodes[next]);
        if (step.type == CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL || step.condition.type == CU_GRAPH_COND_TYPE_WHILE)
            return std::nullopt;
        for (const std::vector<CUgraphNode>& inner : step.inside)
            nodes.insert(nodes.end(), inner.begin(), inner.end());
    }
    return nodes;
}

bool GraphSteps::canRun() const {
    // Such a node may wait for another branch or for the host, and it cannot be switched off.
    const bool mayWait = has(CU_GRAPH_NODE_TYPE_BATCH_MEM_OP) || has(CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT);
    if (!isWhole_ || hasEndlessLoop_ || (mayWait && (!isChain_ || needHost())))
        return false;
    // A kernel or a loop may go on until the host sets a flag, which it does only once the launch has returned.
    const auto mayWaitForHost = [](const auto& entry) {
        const GraphStep& step = entry.second;
        return step.mayReadHostsMemory && (step.type == CU_GRAPH_NODE_TYPE_KERNEL || step.isInLoop);
    };
    if (!conditions.empty() && std::ranges::any_of(byNode, mayWaitForHost))
        return false;
    const auto cannotIdle = [this](const auto& entry) {
        const GraphStep& step = entry.second;
        return step.type == CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL ||
               (step.condition.type == CU_GRAPH_COND_TYPE_WHILE && !kernelOfEachRound(step));
    };
    return memory.empty() || std::ranges::none_of(byNode, cannotIdle);
}

void GraphSteps::change(CUgraphNode node, const LoneGraph::AddNode& add) {
    const auto found = byNode.find(node);
    if (found == byNode.end() || !found->second.alone || !found->second.alone->node()) {
        isWhole_ = false;
        return;
    }
    GraphStep& step = found->second;
    auto changed = std::make_unique<LoneGraph>(add);
    isWhole_ &= takeAttributes(changed.get(), step.type, step.alone->node());
    step.mayReadHostsMemory = changed->node() && mayReadHostsMemory(changed->node());
    step.alone = std::move(changed);
}

} // namespace warplight::agent
