// The driver can give one node of an executable graph another function, so a breakpoint that is set long after the
// graph was made is fast all the same. That call needs two things which the driver will not tell, so the agent keeps
// them:
//   - the node in the graph that the executable was made from. If the program destroys that graph, the agent puts this
//     off until the executable goes;
//   - the node's present arguments. Each is kept in a node of a private graph that never runs, and follows every change
//     that the program makes. After a change that the agent cannot follow, it leaves the executable alone for good.
// Of an executable in which no kernel can get a copy, it keeps only what the journal says of each node.
#include "engine/agent/graphs.h"

#include "engine/agent/captures.h"
#include "engine/agent/checked_launch.h"
#include "engine/agent/checked_memory.h"
#include "engine/agent/choice.h"
#include "engine/agent/contexts.h"
#include "engine/agent/history.h"
#include "engine/agent/other_threads.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

struct KernelNode {
    CUgraphNode node = nullptr;
    CUgraphNode arguments = nullptr; // In the private graph. Null unless its kernel was built with -G.
    std::shared_ptr<Kernel> kernel;
    uint64_t warps = 0;
    std::shared_ptr<Copy> copy; // What it runs now.
};

// The nodes of a graph and its children, in the order in which they were added.
struct Outline {
    std::vector<CUgraphNode> kernels;
    // Each node's type and the numbers of those that it depends on. The driver pairs the nodes of two graphs by that.
    std::vector<size_t> shape;
    bool hasHiddenKernels = false; // The bodies of conditional nodes cannot be listed.
};

struct Executable {
    CUgraph source = nullptr; // Null if its nodes are not needed.
    CUgraph privateGraph = nullptr;
    Outline outline;
    std::vector<KernelNode> nodes;     // For each of the outline's kernels.
    std::vector<LaunchRecord> records; // Likewise.
    bool isFollowed = true;
};

struct Graphs {
    std::mutex lock;
    std::map<CUgraphExec, Executable> executables;
    std::vector<CUgraph> adopted;
};

Graphs& graphs() {
    static auto* instance = new Graphs;
    return *instance;
}

void addToOutline(CUgraph graph, Outline& outline) {
    size_t count = 0;
    DRIVER(cuGraphGetNodes)(graph, nullptr, &count);
    std::vector<CUgraphNode> nodes(count);
    if (count > 0)
        DRIVER(cuGraphGetNodes)(graph, nodes.data(), &count);
    std::map<CUgraphNode, size_t> numbers;
    for (CUgraphNode node : nodes)
        numbers.emplace(node, numbers.size());
    for (CUgraphNode node : nodes) {
        CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
        DRIVER(cuGraphNodeGetType)(node, &type);
        size_t edgeCount = 0;
        DRIVER(cuGraphNodeGetDependencies_v2)(node, nullptr, nullptr, &edgeCount);
        std::vector<CUgraphNode> dependencies(edgeCount);
        std::vector<CUgraphEdgeData> edges(edgeCount);
        if (edgeCount > 0)
            DRIVER(cuGraphNodeGetDependencies_v2)(node, dependencies.data(), edges.data(), &edgeCount);
        outline.shape.insert(outline.shape.end(), {size_t(type), edgeCount});
        for (CUgraphNode dependency : dependencies)
            outline.shape.push_back(numbers[dependency]);

        CUgraph child = nullptr;
        if (type == CU_GRAPH_NODE_TYPE_KERNEL)
            outline.kernels.push_back(node);
        else if (type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
            outline.hasHiddenKernels = true;
        else if (type == CU_GRAPH_NODE_TYPE_GRAPH &&
                 DRIVER(cuGraphChildGraphNodeGetGraph)(node, &child) == CUDA_SUCCESS)
            addToOutline(child, outline);
    }
}

Outline outlineOf(CUgraph graph) {
    Outline outline;
    addToOutline(graph, outline);
    return outline;
}

bool mayHaveCopy(const Kernel& kernel) {
    return kernel.image && !kernel.image->bytes.empty();
}

// The node runs what the program has put there.
void takeParameters(Executable& executable, size_t index, const CUDA_KERNEL_NODE_PARAMS& parameters) {
    KernelNode& node = executable.nodes[index];
    node.copy = nullptr;
    node.kernel = kernelOf(parameters.func ? static_cast<void*>(parameters.func) : parameters.kern);
    node.warps = warpsOf({parameters.gridDimX, parameters.gridDimY, parameters.gridDimZ},
                         {parameters.blockDimX, parameters.blockDimY, parameters.blockDimZ});
    executable.records[index] = recordGraphNode(*node.kernel, parameters);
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

// Null stands for the original. Returns whether the node now runs it.
bool putIntoNode(CUgraphExec executable, KernelNode& node, const std::shared_ptr<Copy>& copy) {
    CUDA_KERNEL_NODE_PARAMS parameters{};
    if (!node.arguments || DRIVER(cuGraphKernelNodeGetParams)(node.arguments, &parameters) != CUDA_SUCCESS)
        return false;
    if (copy) {
        parameters.func = copy->function;
        parameters.kern = nullptr;
    }
    if (DRIVER(cuGraphExecKernelNodeSetParams)(executable, node.node, &parameters) != CUDA_SUCCESS)
        return false;
    node.copy = copy;
    return true;
}

void prepareNode(CUgraphExec handle, const Executable& executable, KernelNode& node, CUstream stream) {
    if (!node.kernel || !mayHaveCopy(*node.kernel))
        return;
    const std::shared_ptr<Copy> wanted = choose({*node.kernel, stream, 0, node.warps}).copy;
    if (wanted == node.copy)
        return;
    const bool isChanged = executable.isFollowed ? putIntoNode(handle, node, wanted) : false;
    if (!isChanged && hasPlan())
        tellObstacle(Obstacle::Graph, node.kernel.get());
}

bool isSourceOfAny(CUgraph graph) {
    return std::ranges::any_of(graphs().executables,
                               [graph](const auto& entry) { return entry.second.source == graph; });
}

void withExecutable(CUgraphExec handle, const std::function<void(Executable&)>& work) {
    const std::lock_guard locked(graphs().lock);
    const auto found = graphs().executables.find(handle);
    if (found != graphs().executables.end())
        asAgent([&] { work(found->second); });
}

void changeExecutable(CUgraphExec handle, const std::function<void(Executable&)>& change) {
    withExecutable(handle, [&](Executable& followed) {
        ++mailbox()->graphChanges;
        change(followed);
    });
}

} // namespace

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
        if (followed.records[index].name == before.name)
            followed.records[index].captureStack = before.captureStack;
    });
}

void noteGraphUpdate(CUgraphExec executable, CUgraph source) {
    changeExecutable(executable, [source](Executable& followed) {
        const Outline outline = outlineOf(source);
        if (outline.shape == followed.outline.shape)
            takeAllParameters(followed, source, outline);
        else
            followed.isFollowed = false;
    });
}

void noteUnknownChange(CUgraphExec executable) {
    changeExecutable(executable, [](Executable& followed) { followed.isFollowed = false; });
}

void noteNodeDestroyed(CUgraphNode node) {
    const std::lock_guard locked(graphs().lock);
    CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
    if (!graphs().executables.empty())
        asAgent([&] { DRIVER(cuGraphNodeGetType)(node, &type); });
    // A child graph takes its nodes along.
    for (auto& [handle, followed] : graphs().executables)
        if (type == CU_GRAPH_NODE_TYPE_GRAPH || std::ranges::count(followed.outline.kernels, node) > 0)
            followed.isFollowed = false;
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
        DRIVER(cuGraphDestroy)(followed.source);
    });
}

CUresult launchGraph(CUgraphExec executable, CUstream stream, const std::function<CUresult()>& launch) {
    if (!mailbox())
        return launch();
    awaitAttach();
    const CallInFlight inFlight;
    markAllWritten();
    CheckedLaunch checks(CheckedLaunch::Kind::Graph, stream);
    std::vector<LaunchRecord> records;
    withExecutable(executable, [&](Executable& followed) {
        // One nameless record stands for kernels that may have changed unseen.
        records = followed.isFollowed ? followed.records : std::vector<LaunchRecord>(1);
        for (KernelNode& node : followed.nodes)
            prepareNode(executable, followed, node, stream);
        for (KernelNode& node : followed.nodes) {
            countLaunch(false);
            const bool canRun = node.copy ? checks.prepare(node.copy) : true;
            if (!canRun)
                putIntoNode(executable, node, nullptr);
        }
        if (followed.outline.hasHiddenKernels && hasPlan())
            tellObstacle(Obstacle::Graph, nullptr);
    });
    if (goesIntoGraph(stream))
        records.clear();
    const uint64_t first = recordGraphLaunch(records, stream);
    const CUresult status = launch();
    if (status != CUDA_SUCCESS)
        recordFailure(first, records.size(), status);
    if (status == CUDA_SUCCESS && hasChecks(~0U))
        asAgent([&] { checks.finish(); });
    return status;
}

} // namespace warplight::agent
