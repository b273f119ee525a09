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
#include "engine/agent/copies/graph_walk.h"
#include "engine/agent/driver/graph_outline.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/checked_memory.h"
#include "engine/agent/replay/other_threads.h"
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
    std::optional<GraphSteps> steps;   // If it cannot.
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

bool runsSeparately(const KernelNode& node) {
    return node.copy || node.isWanted || node.saves != SavePolicy::Never;
}

enum class Division { None, Pieces, Walk };

// If a kernel of it is to be saved and cannot be, this tells the engine why.
Division divisionOf(const Executable& executable) {
    SavePolicy saves = SavePolicy::Never;
    const bool hasPieces = !executable.order.empty();
    bool isDivisible = executable.isFollowed && (hasPieces || (executable.steps && executable.steps->canRun()));
    for (const KernelNode& node : executable.nodes) {
        saves = std::max(saves, node.saves);
        isDivisible &= (node.saves == SavePolicy::Never && !node.isWanted) || node.arguments;
    }
    const bool isDue = saves == SavePolicy::Always || (saves != SavePolicy::Never && hasSaveBudget());
    if (saves != SavePolicy::Never)
        mailbox()->replay.graphRefusal = !isDivisible ? Refusal::WholeGraph
                                         : isDue      ? Refusal::None
                                                      : Refusal::TooFrequent;
    const bool isWanted =
        std::ranges::any_of(executable.nodes, &KernelNode::isWanted) || NodeCounter::endsWriterQuery();
    if (!isDivisible || !(isDue || isWanted || (hasPieces && checksNeedPieces(executable))))
        return Division::None;
    return hasPieces ? Division::Pieces : Division::Walk;
}

CUresult launchNodeAlone(const Executable& executable, size_t index, const GraphLaunch& graph, CUstream stream,
                         const StartKernel& start) {
    const KernelNode& node = executable.nodes[index];
    CUDA_KERNEL_NODE_PARAMS parameters{};
    asAgent([&] { DRIVER(cuGraphKernelNodeGetParams)(node.arguments, &parameters); });
    Launch alone{.kernel = node.kernel,
                 .shape = node.shape,
                 .arguments = {parameters.kernelParams, parameters.extra},
                 .stream = stream,
                 .options = asAgent([&node] { return optionsOf(node.node); }),
                 .number = graph.firstNumber + index};
    if (executable.steps && !executable.steps->conditions.empty())
        alone.options.conditions = uint32_t(executable.steps->conditions.rbegin()->first);
    return runLaunch(alone, start);
}

// Their indices. It counts the others as not checked.
std::map<CUgraphNode, size_t> takeSeparateNodes(const Executable& executable) {
    std::map<CUgraphNode, size_t> indices;
    for (size_t index = 0; index < executable.nodes.size(); ++index) {
        const KernelNode& node = executable.nodes[index];
        if (runsSeparately(node))
            indices[node.node] = index;
        else
            countUncheckedLaunch(node.kernel.get());
    }
    return indices;
}

CUresult launchInPieces(const GraphLaunch& graph, Executable& executable, CUstream stream,
                        const std::function<CUresult()>& launch) {
    CUgraphExec handle = graph.executable;
    NodeCounter counter(graph, executable.outline.kernels);
    const std::map<CUgraphNode, size_t> separateNodes = takeSeparateNodes(executable);
    const auto isSeparate = [&separateNodes](CUgraphNode node) { return separateNodes.contains(node); };
    GraphPieces pieces(handle, executable.order);
    CUresult status = CUDA_SUCCESS;
    for (auto first = pieces.nodes().begin(); first != pieces.nodes().end() && status == CUDA_SUCCESS;) {
        const bool runsAlone = isSeparate(*first) || NodeCounter::endsWriterQuery();
        const auto end = runsAlone ? first + 1 : std::find_if(first, pieces.nodes().end(), isSeparate);
        status = pieces.choose({first, end});
        if (status == CUDA_SUCCESS && isSeparate(*first)) {
            const size_t index = separateNodes.at(*first);
            KernelNode& node = executable.nodes[index];
            status = launchNodeAlone(executable, index, graph, stream, [&](CUfunction chosen) {
                const CUresult change = asAgent([&] { return setFunctionOf(handle, node, chosen); });
                return change == CUDA_SUCCESS ? launch() : change;
            });
            asAgent([&] { putIntoNode(handle, node, nullptr); });
        } else if (status == CUDA_SUCCESS) {
            markAllWritten();
            status = launch();
        }
        for (; first != end; ++first)
            counter.pass(*first);
    }
    return status;
}

// What is still in the stream may be waiting for the host, which a walk would keep from it.
bool becomesIdle(const Executable& executable, CUstream stream) {
    constexpr std::chrono::seconds patienceForReplay(1);
    if (std::ranges::any_of(executable.nodes, &KernelNode::isWanted))
        return awaitLaunch(stream) == CUDA_SUCCESS;
    return awaitCurrentContext(patienceForReplay);
}

// Nothing if it has to be launched whole after all.
std::optional<CUresult> walk(const GraphLaunch& graph, Executable& executable, CUstream stream,
                             const std::function<CUresult()>& launch) {
    CUgraphExec handle = graph.executable;
    GraphSteps& steps = executable.steps.value();
    Refusal& refusal = mailbox()->replay.graphRefusal;
    const bool mayWait = steps.needHost() ? asAgent([&] { return becomesIdle(executable, stream); }) : true;
    if (!mayWait) {
        refusal = Refusal::OtherWork;
        return std::nullopt;
    }
    std::unique_lock memoryLock(graphMemoryMutex(), std::defer_lock);
    if (!steps.memory.empty())
        lockAsHeldThread(memoryLock);
    if (!steps.memory.empty() && !memoryLock) {
        refusal = Refusal::OtherThread;
        return std::nullopt;
    }
    NodeCounter counter(graph, executable.outline.kernels);
    GraphWalk walk(handle, steps, counter, stream);
    std::optional<std::map<CUgraphNode, size_t>> separateNodes;
    if (walk.isPossible())
        separateNodes = takeSeparateNodes(executable);
    // Finding that out may have changed some.
    for (KernelNode& node : executable.nodes)
        if (node.copy)
            asAgent([&] { putIntoNode(handle, node, nullptr); });
    if (!separateNodes) {
        refusal = Refusal::WholeGraph;
        return std::nullopt;
    }
    return walk.run(launch, [&](CUgraphNode node, const StartKernel& start) {
        const auto found = separateNodes->find(node);
        if (found != separateNodes->end())
            return launchNodeAlone(executable, found->second, graph, stream, start);
        markAllWritten();
        return start(nullptr);
    });
}

// `copies` has one for each kernel node, which is null for an original.
CUresult launchWithProbes(const std::vector<std::shared_ptr<Copy>>& copies, CUstream stream, uint64_t firstNumber,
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

// Returns what launchWithProbes() takes.
std::vector<std::shared_ptr<Copy>> prepareWhole(CUgraphExec handle, Executable& executable, uint64_t firstNumber,
                                                CheckedLaunch& checks) {
    std::vector<std::shared_ptr<Copy>> copies;
    for (KernelNode& node : executable.nodes) {
        if (node.isWanted)
            refuseCapture(*node.kernel, firstNumber + copies.size());
        const bool canRun = node.copy ? checks.prepare({.kernel = node.kernel}, node.copy) : true;
        if (!canRun) {
            putIntoNode(handle, node, nullptr);
            tellObstacle(Obstacle::LaunchFailed, node.kernel.get());
        }
        if (!node.copy || node.copy->needs.sites == 0)
            countUncheckedLaunch(node.kernel.get());
        copies.push_back(node.copy);
    }
    if (executable.outline.hasHiddenKernels)
        countUncheckedLaunch(nullptr);
    if (executable.outline.hasHiddenKernels && hasPlan())
        tellObstacle(Obstacle::Graph, nullptr);
    return copies;
}

void prepareNodes(const GraphLaunch& graph, Executable& executable, CUstream stream, bool runsNow) {
    for (size_t index = 0; index < executable.nodes.size(); ++index) {
        KernelNode& node = executable.nodes[index];
        prepareNode(graph.executable, executable, node, stream);
        node.isWanted = runsNow && node.kernel && mayBeCaptured(*node.kernel, graph.firstNumber + index);
    }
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

CUresult launchGraph(const GraphLaunch& graph, CUstream stream, const std::function<CUresult()>& launch) {
    CUgraphExec handle = graph.executable;
    const uint64_t first = graph.firstNumber;
    const bool runsNow = !goesIntoGraph(stream);
    CheckedLaunch checks(CheckedLaunch::Kind::Graph, stream);
    // Used outside the lock, for as long as the user stays. Only one thread at a time may use an executable.
    Executable* executable = nullptr;
    Division division = Division::None;
    withExecutable(handle, [&](Executable& followed) {
        executable = &followed;
        prepareNodes(graph, followed, stream, runsNow);
        division = divisionOf(followed);
    });
    if (division == Division::Pieces)
        return launchInPieces(graph, *executable, stream, launch);
    const bool walks = division == Division::Walk;
    if (const std::optional<CUresult> walked = walks ? walk(graph, *executable, stream, launch) : std::nullopt)
        return *walked;
    std::vector<std::shared_ptr<Copy>> copies;
    withExecutable(handle, [&](Executable& followed) {
        if (walks)
            prepareNodes(graph, followed, stream, runsNow);
        copies = prepareWhole(handle, followed, first, checks);
    });
    const auto launchWhole = [&] {
        std::unique_lock memoryLock(graphMemoryMutex(), std::defer_lock);
        if (executable && executable->outline.allocates)
            lockAsHeldThread(memoryLock);
        return launch();
    };
    const CUresult status =
        launchWithProbes(copies, stream, first, [&] { return checks.start(std::cref(launchWhole)); });
    if (status != CUDA_SUCCESS)
        asAgent([&] { checks.cancel(status); });
    if (status == CUDA_SUCCESS && hasChecks(~0U))
        asAgent([&] { checks.finish(); });
    return status;
}

} // namespace warplight::agent
