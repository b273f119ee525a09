// Launches a graph whole, in pieces or by a walk, as the copies of its kernels need.
#include "engine/agent/copies/graphs.h"

#include "engine/agent/capture/capture.h"
#include "engine/agent/checks/checked_launch.h"
#include "engine/agent/copies/executable.h"
#include "engine/agent/copies/graph_pieces.h"
#include "engine/agent/copies/graph_walk.h"
#include "engine/agent/memory/checked_memory.h"
#include "engine/agent/replay/other_threads.h"
#include "engine/agent/replay/replay.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

void prepareNode(CUgraphExec handle, const Executable& executable, KernelNode& node, CUstream stream) {
    node.saves = SavePolicy::Never;
    if (!node.kernel || !mayHaveCopy(*node.kernel))
        return;
    const Choice choice = choose({.kernel = node.kernel, .shape = node.shape, .stream = stream});
    // Such a copy may run only alone, on saved memory.
    const std::shared_ptr<Copy> wanted = choice.copy && choice.copy->isOnlyForShowing() ? nullptr : choice.copy;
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

struct Walked {
    std::optional<CUresult> status;    // Nothing if the executable has to be launched after all.
    std::vector<CUgraphNode> finished; // What that launch has to leave out.
};

Walked walk(const GraphLaunch& graph, Executable& executable, CUstream stream,
            const std::function<CUresult()>& launch) {
    CUgraphExec handle = graph.executable;
    GraphSteps& steps = executable.steps.value();
    Refusal& refusal = mailbox()->replay.graphRefusal;
    const bool mayWait = steps.needHost() ? asAgent([&] { return becomesIdle(executable, stream); }) : true;
    if (!mayWait) {
        refusal = Refusal::OtherWork;
        return {};
    }
    std::unique_lock memoryLock(graphMemoryMutex(), std::defer_lock);
    if (!steps.memory.empty())
        lockAsHeldThread(memoryLock);
    if (!steps.memory.empty() && !memoryLock) {
        refusal = Refusal::OtherThread;
        return {};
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
        return {};
    }
    const CUresult status = walk.run(launch, [&](CUgraphNode node, const StartKernel& start) {
        const auto found = separateNodes->find(node);
        if (found != separateNodes->end())
            return launchNodeAlone(executable, found->second, graph, stream, start);
        markAllWritten();
        return start(nullptr);
    });
    const std::optional<std::vector<CUgraphNode>>& finished = walk.finishedPart();
    if (!finished)
        return {status, {}};
    steps.noteEndlessLoop();
    refusal = Refusal::WholeGraph;
    return {std::nullopt, *finished};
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

} // namespace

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
    const Walked walked = walks ? walk(graph, *executable, stream, launch) : Walked{};
    if (walked.status)
        return *walked.status;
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
        if (walked.finished.empty())
            return launch();
        return launchWithout(handle, executable->steps.value(), walked.finished, launch);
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
