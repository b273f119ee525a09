// The driver can give one node of an executable graph another function, so a breakpoint that is set long after the
// graph was made is fast all the same. That call needs two things which the driver will not tell, so the agent keeps
// them:
//   - the node in the graph that the executable was made from. If the program destroys that graph, the agent puts this
//     off until the executable goes;
//   - the node's present arguments. Each is kept in a node of a private graph that never runs, and follows every change
//     that the program makes. After a change that the agent cannot follow, it leaves the executable alone for good.
// Of an executable in which no kernel can get a copy, it keeps only what the journal says of each node.
#include "engine/agent/copies/graphs.h"

#include "engine/agent/copies/executable.h"
#include "engine/agent/copies/graph_pieces.h"
#include "engine/agent/journal/journal.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

struct Graphs {
    std::mutex lock;
    std::map<CUgraphExec, Executable> executables;
    std::vector<CUgraph> adopted;
};

constexpr auto graphs = neverDestroyed<Graphs>;

// The node runs what the program has put there.
void takeParameters(Executable& executable, size_t index, const CUDA_KERNEL_NODE_PARAMS& parameters) {
    KernelNode& node = executable.nodes[index];
    node.copy = nullptr;
    node.kernel = kernelOf(parameters.func ? static_cast<void*>(parameters.func) : parameters.kern);
    node.shape = LaunchShape::of(parameters);
    executable.records[index] = recordGraphNode(*node.kernel, node.shape);
    if (node.arguments)
        DRIVER(cuGraphDestroyNode)(node.arguments);
    node.arguments = nullptr;
    if (!mayHaveCopy(*node.kernel) || !executable.source)
        return;
    if (!executable.privateGraph)
        DRIVER(cuGraphCreate)(&executable.privateGraph, 0);
    if (DRIVER(cuGraphAddKernelNode)(&node.arguments, executable.privateGraph, nullptr, 0, &parameters) != CUDA_SUCCESS)
        node.arguments = nullptr;
}

// A kernel may change such a node's arguments, behind the agent's back.
bool isUpdatableByGpu(CUgraphNode node) {
    CUkernelNodeAttrValue value{};
    DRIVER(cuGraphKernelNodeGetAttribute)(node, CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE, &value);
    return value.deviceUpdatableKernelNode.deviceUpdatable != 0;
}

void takeAllParameters(Executable& executable, CUgraph graph, const Outline& from) {
    for (size_t i = 0; i < from.kernels.size(); ++i) {
        CUDA_KERNEL_NODE_PARAMS parameters{};
        if (DRIVER(cuGraphKernelNodeGetParams)(from.kernels[i], &parameters) != CUDA_SUCCESS) {
            executable.isFollowed = false;
            continue;
        }
        takeParameters(executable, i, parameters);
        if (executable.nodes[i].arguments && isUpdatableByGpu(from.kernels[i]))
            executable.isFollowed = false;
    }
    findCaptureStacks(graph, executable.records);
}

bool isSourceOfAny(CUgraph graph) {
    return std::ranges::any_of(graphs().executables,
                               [graph](const auto& entry) { return entry.second.source == graph; });
}

void changeExecutable(CUgraphExec handle, const std::function<void(Executable&)>& change) {
    withExecutable(handle, [&](Executable& followed) {
        ++mailbox()->graphChanges;
        change(followed);
    });
}

} // namespace

void withExecutable(CUgraphExec handle, const std::function<void(Executable&)>& work) {
    const std::lock_guard locked(graphs().lock);
    const auto found = graphs().executables.find(handle);
    if (found != graphs().executables.end())
        asAgent([&] { work(found->second); });
}

CUresult setFunctionOf(CUgraphExec executable, const KernelNode& node, CUfunction function) {
    CUDA_KERNEL_NODE_PARAMS parameters{};
    if (!node.arguments || DRIVER(cuGraphKernelNodeGetParams)(node.arguments, &parameters) != CUDA_SUCCESS)
        return CUDA_ERROR_INVALID_VALUE;
    if (function) {
        parameters.func = function;
        parameters.kern = nullptr;
    }
    return DRIVER(cuGraphExecKernelNodeSetParams)(executable, node.node, &parameters);
}

bool putIntoNode(CUgraphExec executable, KernelNode& node, const std::shared_ptr<Copy>& copy) {
    if (setFunctionOf(executable, node, copy ? copy->function : nullptr) != CUDA_SUCCESS)
        return false;
    node.copy = copy;
    return true;
}

void followGraph(CUgraphExec executable, CUgraph graph, unsigned long long flags) {
    if (!mailbox())
        return;
    asAgent([&] {
        Executable followed{graph, nullptr, outlineOf(graph)};
        for (CUgraphNode node : followed.outline.kernels)
            followed.nodes.push_back({node});
        followed.isFollowed = !(flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH);
        followed.records.resize(followed.nodes.size());
        takeAllParameters(followed, graph, followed.outline);
        const auto mayGetCopy = [](const KernelNode& node) { return node.kernel && mayHaveCopy(*node.kernel); };
        if (std::ranges::none_of(followed.nodes, mayGetCopy) && !followed.outline.hasHiddenKernels && !hasChecks(~0U))
            followed.source = nullptr;
        else
            followed.order = switchableNodesOf(graph);
        followed.isChain = isChain(followed.order);
        if (followed.source && followed.order.empty())
            followed.steps.emplace(graph);
        const std::lock_guard locked(graphs().lock);
        graphs().executables[executable] = std::move(followed);
    });
}

void noteNodeChange(CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS& parameters) {
    changeExecutable(executable, [&](Executable& followed) {
        const auto changed = std::ranges::find(followed.nodes, node, &KernelNode::node);
        if (changed == followed.nodes.end()) {
            followed.isFollowed = false;
            return;
        }
        const auto index = size_t(changed - followed.nodes.begin());
        const LaunchRecord before = followed.records[index];
        takeParameters(followed, index, parameters);
        if (followed.steps)
            followed.steps->change(node, adderOf(parameters));
        if (followed.records[index].name == before.name)
            followed.records[index].captureStack = before.captureStack;
    });
}

void noteStepChange(CUgraphExec executable, CUgraphNode node, const LoneGraph::AddNode& add) {
    withExecutable(executable, [&](Executable& followed) {
        if (followed.steps)
            followed.steps->change(node, add);
    });
}

void noteGraphUpdate(CUgraphExec executable, CUgraph source) {
    changeExecutable(executable, [source](Executable& followed) {
        const Outline outline = outlineOf(source);
        if (outline.shape != followed.outline.shape) {
            followed.isFollowed = false;
            return;
        }
        takeAllParameters(followed, source, outline);
        if (!followed.steps)
            return;
        GraphSteps::Names names;
        for (size_t index = 0; index < outline.nodes.size(); ++index)
            names[outline.nodes[index]] = followed.outline.nodes[index];
        followed.steps.emplace(source, names);
    });
}

void noteUnknownChange(CUgraphExec executable) {
    changeExecutable(executable, [](Executable& followed) { followed.isFollowed = false; });
}

void noteNodeDestroyed(CUgraphNode node) {
    const std::lock_guard locked(graphs().lock);
    if (graphs().executables.empty())
        return;
    const CUgraphNodeType type = asAgent([node] { return typeOf(node); });
    for (auto& [handle, followed] : graphs().executables) {
        // A child graph or a body takes its nodes along.
        if (type == CU_GRAPH_NODE_TYPE_GRAPH || type == CU_GRAPH_NODE_TYPE_CONDITIONAL ||
            std::ranges::count(followed.outline.kernels, node) > 0)
            followed.isFollowed = false;
        if (std::ranges::count(followed.order, node) > 0)
            followed.order.clear();
        if (followed.steps && followed.steps->byNode.contains(node))
            followed.steps.reset();
    }
}

bool adoptGraph(CUgraph graph) {
    const std::lock_guard locked(graphs().lock);
    if (!graph || !isSourceOfAny(graph))
        return false;
    graphs().adopted.push_back(graph);
    return true;
}

void forgetGraph(CUgraphExec executable) {
    const std::lock_guard locked(graphs().lock);
    const auto gone = graphs().executables.extract(executable);
    if (!gone)
        return;
    asAgent([&followed = gone.mapped()] {
        if (followed.privateGraph)
            DRIVER(cuGraphDestroy)(followed.privateGraph);
        if (isSourceOfAny(followed.source) || std::ranges::count(graphs().adopted, followed.source) == 0)
            return;
        std::erase(graphs().adopted, followed.source);
        forgetConditionsOf(followed.source);
        DRIVER(cuGraphDestroy)(followed.source);
    });
}

std::vector<LaunchRecord> kernelsOf(CUgraphExec executable) {
    std::vector<LaunchRecord> records;
    withExecutable(executable, [&](const Executable& followed) {
        // One nameless record stands for kernels that may have changed unseen.
        records = followed.isFollowed ? followed.records : std::vector<LaunchRecord>(1);
    });
    return records;
}

} // namespace warplight::agent
