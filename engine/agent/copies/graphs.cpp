// The driver can give one node of an executable graph another function, so a breakpoint that is set long after the
// graph was made is fast all the same. That call needs two things which the driver will not tell, so the agent keeps
// them:
//   - the node in the graph that the executable was made from. If the program destroys that graph, the agent puts this
//     off until the executable goes;
//   - the node's present arguments. Each is kept in a node of a private graph that never runs, and follows every change
//     that the program makes. After a change that the agent cannot follow, it leaves the executable alone for good.
// Of an executable in which no kernel can get a copy, it keeps only what the journal says of each node.
#include "engine/agent/copies/graphs.h"

#include "engine/agent/capture/capture.h"
#include "engine/agent/checks/checked_launch.h"
#include "engine/agent/copies/choice.h"
#include "engine/agent/copies/copies.h"
#include "engine/agent/copies/graph_pieces.h"
#include "engine/agent/driver/graph_outline.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/checked_memory.h"
#include "engine/agent/replay/replay.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

struct KernelNode {
    CUgraphNode node = nullptr;
    CUgraphNode arguments = nullptr; // In the private graph. Null unless its kernel may get a copy.
    std::shared_ptr<Kernel> kernel;
    LaunchShape shape;
    std::shared_ptr<Copy> copy; // What it runs now.
    SavePolicy saves = SavePolicy::Never;
    bool isWanted = false; // In this launch of the graph, as capture.h tells.
};

struct Executable {
    CUgraph source = nullptr; // Null if its nodes are not needed.
    CUgraph privateGraph = nullptr;
    Outline outline;
    std::vector<KernelNode> nodes;     // For each of the outline's kernels.
    std::vector<LaunchRecord> records; // Likewise.
    std::vector<CUgraphNode> order;    // Empty if it cannot be launched in pieces.
    bool isChain = false;              // No two of those nodes can run side by side.
    bool isFollowed = true;
};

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

// Null stands for the original.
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

// Returns whether the node now runs it.
bool putIntoNode(CUgraphExec executable, KernelNode& node, const std::shared_ptr<Copy>& copy) {
    if (setFunctionOf(executable, node, copy ? copy->function : nullptr) != CUDA_SUCCESS)
        return false;
    node.copy = copy;
    return true;
}

void prepareNode(CUgraphExec handle, const Executable& executable, KernelNode& node, CUstream stream) {
    node.saves = SavePolicy::Never;
    if (!node.kernel || !mayHaveCopy(*node.kernel))
        return;
    const Choice choice = choose({.kernel = node.kernel, .shape = node.shape, .stream = stream});
    const std::shared_ptr<Copy>& wanted = choice.copy;
    node.saves = choice.saves;
    if (wanted == node.copy)
        return;
    const bool isChanged = executable.isFollowed ? putIntoNode(handle, node, wanted) : false;
    if (!isChanged && hasPlan())
        tellObstacle(Obstacle::Graph, node.kernel.get());
}

// Such checks follow one kernel at a time. But a kernel that waits may be waiting for one on another branch.
bool checksNeedPieces(const Executable& executable) {
    const auto needsScratch = [](const KernelNode& node) {
        return node.copy && (node.copy->needs.checksOnShadow & node.copy->needs.wholeChecks) != 0;
    };
    const auto mayWait = [](const KernelNode& node) { return node.copy && node.copy->needs.mayWait; };
    return std::ranges::any_of(executable.nodes, needsScratch) &&
           (executable.isChain || std::ranges::none_of(executable.nodes, mayWait));
}

// If a kernel of it is to be saved and cannot be, this tells the engine why.
bool isToRunInPieces(const Executable& executable) {
    SavePolicy saves = SavePolicy::Never;
    bool isDivisible = executable.isFollowed && !executable.order.empty();
    for (const KernelNode& node : executable.nodes) {
        saves = std::max(saves, node.saves);
        isDivisible &= (node.saves == SavePolicy::Never && !node.isWanted) || node.arguments;
    }
    const bool isDue = saves == SavePolicy::Always || (saves != SavePolicy::Never && hasSaveBudget());
    if (saves != SavePolicy::Never)
        mailbox()->replay.graphRefusal = !isDivisible ? Refusal::WholeGraph
                                         : isDue      ? Refusal::None
                                                      : Refusal::TooFrequent;
    const bool isWanted = std::ranges::any_of(executable.nodes, &KernelNode::isWanted);
    return isDivisible && (isDue || isWanted || checksNeedPieces(executable));
}

// The executable has only this node switched on.
CUresult launchNodeAlone(CUgraphExec handle, KernelNode& node, CUstream stream, uint64_t number,
                         const std::function<CUresult()>& launch) {
    CUDA_KERNEL_NODE_PARAMS parameters{};
    asAgent([&] { DRIVER(cuGraphKernelNodeGetParams)(node.arguments, &parameters); });
    const Launch alone{.kernel = node.kernel,
                       .shape = node.shape,
                       .arguments = {parameters.kernelParams, parameters.extra},
                       .stream = stream,
                       .options = asAgent([&node] { return optionsOf(node.node); }),
                       .number = number};
    const CUresult status = runLaunch(alone, [&](CUfunction chosen) {
        const CUresult change = asAgent([&] { return setFunctionOf(handle, node, chosen); });
        return change == CUDA_SUCCESS ? launch() : change;
    });
    asAgent([&] { putIntoNode(handle, node, nullptr); });
    return status;
}

CUresult launchInPieces(CUgraphExec handle, Executable& executable, CUstream stream, uint64_t firstNumber,
                        const std::function<CUresult()>& launch) {
    std::map<CUgraphNode, size_t> separateNodes;
    for (size_t index = 0; index < executable.nodes.size(); ++index)
        if (const KernelNode& node = executable.nodes[index];
            node.copy || node.isWanted || node.saves != SavePolicy::Never)
            separateNodes[node.node] = index;
        else
            countUncheckedLaunch(node.kernel.get());
    const auto runsSeparately = [&separateNodes](CUgraphNode node) { return separateNodes.contains(node); };
    GraphPieces pieces(handle, executable.order);
    CUresult status = CUDA_SUCCESS;
    for (auto first = pieces.nodes().begin(); first != pieces.nodes().end() && status == CUDA_SUCCESS;) {
        const auto end = runsSeparately(*first) ? first + 1 : std::find_if(first, pieces.nodes().end(), runsSeparately);
        status = pieces.choose({first, end});
        if (status == CUDA_SUCCESS && runsSeparately(*first)) {
            const size_t index = separateNodes[*first];
            status = launchNodeAlone(handle, executable.nodes[index], stream, firstNumber + index, launch);
        } else if (status == CUDA_SUCCESS) {
            markAllWritten();
            status = launch();
        }
        first = end;
    }
    return status;
}

// `copies` has one for each kernel node, which is null for an original.
CUresult launchWhole(const std::vector<std::shared_ptr<Copy>>& copies, CUstream stream, uint64_t firstNumber,
                     const std::function<CUresult()>& launch) {
    for (size_t index = 0; index < copies.size(); ++index)
        if (copies[index])
            asAgent([&] { prepareProbes(*copies[index], firstNumber + index, 0, stream); });
    const CUresult status = launch();
    for (const std::shared_ptr<Copy>& copy : copies)
        if (copy && status == CUDA_SUCCESS)
            asAgent([&] { finishProbes(*copy, stream); });
    return status;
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
        else
            followed.order = switchableNodesOf(graph);
        followed.isChain = isChain(followed.order);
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
    if (graphs().executables.empty())
        return;
    const CUgraphNodeType type = asAgent([node] { return typeOf(node); });
    for (auto& [handle, followed] : graphs().executables) {
        // A child graph takes its nodes along.
        if (type == CU_GRAPH_NODE_TYPE_GRAPH || std::ranges::count(followed.outline.kernels, node) > 0)
            followed.isFollowed = false;
        if (std::ranges::count(followed.order, node) > 0)
            followed.order.clear();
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

CUresult launchGraph(const GraphLaunch& graph, CUstream stream, const std::function<CUresult()>& launch) {
    CUgraphExec executable = graph.executable;
    const uint64_t first = graph.firstNumber;
    const bool runsNow = !goesIntoGraph(stream);
    CheckedLaunch checks(CheckedLaunch::Kind::Graph, stream);
    // Used outside the lock, for as long as the user stays. Only one thread at a time may use an executable.
    Executable* divided = nullptr;
    std::vector<std::shared_ptr<Copy>> copies;
    withExecutable(executable, [&](Executable& followed) {
        for (size_t index = 0; index < followed.nodes.size(); ++index) {
            KernelNode& node = followed.nodes[index];
            prepareNode(executable, followed, node, stream);
            node.isWanted = runsNow && node.kernel && mayBeCaptured(*node.kernel, first + index);
        }
        if (isToRunInPieces(followed)) {
            divided = &followed;
            return;
        }
        for (KernelNode& node : followed.nodes) {
            if (node.isWanted)
                refuseCapture(*node.kernel, first + copies.size());
            const bool canRun = node.copy ? checks.prepare({.kernel = node.kernel}, node.copy) : true;
            if (!canRun) {
                putIntoNode(executable, node, nullptr);
                tellObstacle(Obstacle::LaunchFailed, node.kernel.get());
            }
            if (!node.copy || node.copy->needs.sites == 0)
                countUncheckedLaunch(node.kernel.get());
            copies.push_back(node.copy);
        }
        if (followed.outline.hasHiddenKernels)
            countUncheckedLaunch(nullptr);
        if (followed.outline.hasHiddenKernels && hasPlan())
            tellObstacle(Obstacle::Graph, nullptr);
    });
    const CUresult status = divided ? launchInPieces(executable, *divided, stream, first, launch)
                                    : launchWhole(copies, stream, first, [&] { return checks.start(launch); });
    if (status != CUDA_SUCCESS)
        asAgent([&] { checks.cancel(status); });
    if (status == CUDA_SUCCESS && hasChecks(~0U))
        asAgent([&] { checks.finish(); });
    return status;
}

} // namespace warplight::agent
