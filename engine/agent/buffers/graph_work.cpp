#include "engine/agent/buffers/graph_work.h"

#include "engine/agent/driver/graph_outline.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/operations/transfers.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

struct KnownGraph {
    std::shared_ptr<GraphWork> nodes;
    std::multimap<CUgraphNode, size_t> indices; // A child graph's node stands for all in it.
};

struct KnownGraphs {
    std::mutex lock;
    std::map<CUgraphExec, KnownGraph> byExecutable;
};

constexpr auto knownGraphs = neverDestroyed<KnownGraphs>;

std::shared_ptr<const Work> workOfKernel(const CUDA_KERNEL_NODE_PARAMS& parameters, const LaunchOptions& options) {
    return workOf(Launch{.kernel = kernelOf(parameters.func ? static_cast<void*>(parameters.func) : parameters.kern),
                         .shape = LaunchShape::of(parameters),
                         .arguments = {parameters.kernelParams, parameters.extra},
                         .options = options});
}

template <typename Description, typename Read>
std::shared_ptr<const Work> workOfTransfer(CUgraphNode node, Read read) {
    Description description{};
    const CUresult status = read(node, &description);
    return status == CUDA_SUCCESS ? workOf(transferOf(description)) : nullptr;
}

void readNode(NodeWork& entry) {
    if (entry.type == CU_GRAPH_NODE_TYPE_KERNEL) {
        CUDA_KERNEL_NODE_PARAMS parameters{};
        const CUresult status = DRIVER(cuGraphKernelNodeGetParams)(entry.node, &parameters);
        if (status == CUDA_SUCCESS)
            entry.work = workOfKernel(parameters, optionsOf(entry.node));
    } else if (entry.type == CU_GRAPH_NODE_TYPE_MEMCPY) {
        entry.work = workOfTransfer<CUDA_MEMCPY3D>(entry.node, DRIVER(cuGraphMemcpyNodeGetParams));
    } else if (entry.type == CU_GRAPH_NODE_TYPE_MEMSET) {
        entry.work = workOfTransfer<CUDA_MEMSET_NODE_PARAMS>(entry.node, DRIVER(cuGraphMemsetNodeGetParams));
    } else if (entry.type == CU_GRAPH_NODE_TYPE_EVENT_RECORD) {
        DRIVER(cuGraphEventRecordNodeGetEvent)(entry.node, &entry.event);
    } else if (entry.type == CU_GRAPH_NODE_TYPE_WAIT_EVENT) {
        DRIVER(cuGraphEventWaitNodeGetEvent)(entry.node, &entry.event);
    }
}

// A child graph's nodes follow what its own node depends on, and that node follows them all.
void addNodes(GraphWork& all, CUgraph graph, CUgraphNode parent, const std::vector<size_t>& before) {
    std::map<CUgraphNode, size_t> indices;
    for (CUgraphNode node : sortedNodesOf(graph)) {
        NodeWork entry{.node = node, .parent = parent, .type = typeOf(node), .dependencies = before};
        for (CUgraphNode dependency : dependenciesOf(node))
            entry.dependencies.push_back(indices[dependency]);
        CUgraph child = nullptr;
        if (entry.type == CU_GRAPH_NODE_TYPE_GRAPH)
            DRIVER(cuGraphChildGraphNodeGetGraph)(node, &child);
        const size_t firstOfChild = all.size();
        if (child)
            addNodes(all, child, parent ? parent : node, entry.dependencies);
        for (size_t index = firstOfChild; index < all.size(); ++index)
            entry.dependencies.push_back(index);
        readNode(entry);
        indices[node] = all.size();
        all.push_back(std::move(entry));
    }
}

// In a wider graph, some nodes count as ordered although they are not.
void assignChains(GraphWork& all) {
    constexpr size_t mostChains = 64;
    // For each chain, the index of its last node, plus 1.
    using Tails = std::array<uint32_t, mostChains>;
    std::vector<Tails> ancestors(all.size());
    Tails tails{};
    for (size_t index = 0; index < all.size(); ++index) {
        Tails& own = ancestors[index];
        for (const size_t dependency : all[index].dependencies)
            std::ranges::transform(own, ancestors[dependency], own.begin(), std::ranges::max);
        uint32_t chain = 0;
        while (chain + 1 < mostChains && own[chain] != tails[chain])
            ++chain;
        all[index].chain = chain;
        tails[chain] = uint32_t(index + 1);
        own[chain] = tails[chain];
    }
}

void addCaptureStacks(GraphWork& all, CUgraph graph) {
    std::map<CUgraphNode, NodeWork*> entries;
    for (NodeWork& entry : all)
        entries[entry.node] = &entry;
    std::vector<NodeWork*> kernels;
    std::vector<LaunchRecord> records;
    for (CUgraphNode node : outlineOf(graph).kernels) {
        NodeWork* entry = entries[node];
        if (!entry || !entry->work)
            continue;
        kernels.push_back(entry);
        records.push_back(recordGraphNode(*entry->work->kernel, entry->work->shape));
    }
    findCaptureStacks(graph, records);
    for (size_t index = 0; index < kernels.size(); ++index)
        kernels[index]->captureStack = records[index].captureStack;
}

void changeNode(CUgraphExec executable, CUgraphNode node, const std::function<void(NodeWork&)>& change) {
    const std::lock_guard locked(knownGraphs().lock);
    const auto found = knownGraphs().byExecutable.find(executable);
    if (found == knownGraphs().byExecutable.end())
        return;
    const auto [first, end] = found->second.indices.equal_range(node);
    for (auto entry = first; entry != end; ++entry)
        change(found->second.nodes->at(entry->second));
}

} // namespace

void learnWorkOfGraph(CUgraphExec executable, CUgraph graph) {
    if (!hasChecks(checksAtBuffers))
        return;
    auto nodes = std::make_shared<GraphWork>();
    asAgent([&] {
        addNodes(*nodes, graph, nullptr, {});
        addCaptureStacks(*nodes, graph);
    });
    assignChains(*nodes);
    const std::lock_guard locked(knownGraphs().lock);
    KnownGraph& known = knownGraphs().byExecutable[executable];
    // After an update, the program goes on naming the nodes of the first graph.
    const bool isUpdate = known.nodes && known.nodes->size() == nodes->size();
    if (!isUpdate)
        known.indices.clear();
    for (size_t index = 0; index < nodes->size(); ++index) {
        NodeWork& entry = (*nodes)[index];
        if (isUpdate) {
            entry.isOn = (*known.nodes)[index].isOn;
            continue;
        }
        known.indices.emplace(entry.node, index);
        if (entry.parent)
            known.indices.emplace(entry.parent, index);
    }
    known.nodes = nodes;
}

void learnWorkOfNode(CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS& parameters) {
    changeNode(executable, node, [&](NodeWork& entry) {
        entry.work = workOfKernel(parameters, entry.work ? entry.work->options : LaunchOptions{});
    });
}

void learnWorkOfNode(CUgraphExec executable, CUgraphNode node, const Transfer& transfer) {
    changeNode(executable, node, [&](NodeWork& entry) { entry.work = workOf(transfer); });
}

void noteNodeSwitched(CUgraphExec executable, CUgraphNode node, bool isOn) {
    changeNode(executable, node, [isOn](NodeWork& entry) { entry.isOn = isOn; });
}

void noteEventOfNode(CUgraphExec executable, CUgraphNode node, CUevent event) {
    changeNode(executable, node, [event](NodeWork& entry) { entry.event = event; });
}

void forgetWorkOfNode(CUgraphExec executable, CUgraphNode node) {
    changeNode(executable, node, [](NodeWork& entry) {
        entry.work = nullptr;
        entry.event = nullptr;
    });
}

void forgetWorkOfGraph(CUgraphExec executable) {
    const std::lock_guard locked(knownGraphs().lock);
    knownGraphs().byExecutable.erase(executable);
}

std::shared_ptr<const GraphWork> workOfGraph(CUgraphExec executable) {
    const std::lock_guard locked(knownGraphs().lock);
    const auto found = knownGraphs().byExecutable.find(executable);
    return found == knownGraphs().byExecutable.end() ? nullptr : found->second.nodes;
}

} // namespace warplight::agent
