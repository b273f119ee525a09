#include "engine/agent/copies/graph_walk.h"

#include "engine/agent/capture/capture.h"
#include "engine/agent/copies/graph_pieces.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/embedded_kernel.h"
#include "engine/agent/memory/checked_memory.h"

#include <algorithm>

namespace warplight::agent {
namespace {

constexpr const char* loopEnderCode = R"(
.version 7.0
.target sm_75
.address_size 64
.extern .func cudaGraphSetConditional(.param .b64 handle, .param .b32 value);
.visible .entry warplight_end_loop(.param .u64 loop) {
    .reg .b64 %handle;
    .param .b64 handle;
    .param .b32 value;
    ld.param.u64 %handle, [loop];
    st.param.b64 [handle], %handle;
    st.param.b32 [value], 0;
    call.uni cudaGraphSetConditional, (handle, value);
    ret;
})";

CUfunction loopEnder() {
    static auto* const kernel = new EmbeddedKernel(loopEnderCode, "warplight_end_loop");
    return kernel->function();
}

CUDA_KERNEL_NODE_PARAMS parametersOf(const GraphStep& kernel, CUfunction function) {
    CUDA_KERNEL_NODE_PARAMS parameters{};
    DRIVER(cuGraphKernelNodeGetParams)(kernel.alone->node(), &parameters);
    if (function) {
        parameters.func = function;
        parameters.kern = nullptr;
    }
    return parameters;
}

CUresult makeHostNodeIdle(CUgraphExec executable, CUgraphNode node, const GraphStep& step, bool isIdle) {
    CUDA_HOST_NODE_PARAMS call{[](void*) {}, nullptr};
    if (!isIdle)
        DRIVER(cuGraphHostNodeGetParams)(step.alone->node(), &call);
    return DRIVER(cuGraphExecHostNodeSetParams)(executable, node, &call);
}

CUresult makeLoopIdle(CUgraphExec executable, const GraphSteps& steps, const GraphStep& loop, bool isIdle) {
    CUgraphNode node = steps.kernelOfEachRound(loop);
    CUDA_KERNEL_NODE_PARAMS parameters = parametersOf(steps.byNode.at(node), nullptr);
    CUgraphConditionalHandle handle = loop.condition.handle;
    void* argument = &handle;
    if (isIdle) {
        parameters.func = loopEnder();
        parameters.kern = nullptr;
        parameters.sharedMemBytes = 0;
        parameters.kernelParams = &argument;
        parameters.extra = nullptr;
    }
    return DRIVER(cuGraphExecKernelNodeSetParams)(executable, node, &parameters);
}

// Goes on after an error, so that all nodes come back.
CUresult makeIdle(CUgraphExec executable, const GraphSteps& steps, const std::vector<CUgraphNode>& nodes, bool isIdle) {
    CUresult status = CUDA_SUCCESS;
    for (CUgraphNode node : nodes) {
        const GraphStep& step = steps.byNode.at(node);
        CUresult own = CUDA_SUCCESS;
        if (step.type == CU_GRAPH_NODE_TYPE_HOST)
            own = makeHostNodeIdle(executable, node, step, isIdle);
        else if (step.condition.type == CU_GRAPH_COND_TYPE_WHILE)
            own = makeLoopIdle(executable, steps, step, isIdle);
        if (own != CUDA_SUCCESS)
            status = own;
    }
    return status;
}

std::vector<CUgraphNode> allNodesOf(const GraphSteps& steps) {
    std::vector<CUgraphNode> nodes;
    nodes.reserve(steps.byNode.size());
    for (const auto& entry : steps.byNode)
        nodes.push_back(entry.first);
    return nodes;
}

bool isSwitchedOn(CUgraphExec executable, CUgraphNode node, CUgraphNodeType type) {
    unsigned isOn = 1;
    if (canBeSwitchedOff(type))
        asAgent([&] { DRIVER(cuGraphNodeGetEnabled)(executable, node, &isOn); });
    return isOn != 0;
}

Clock::duration patienceForLoops() {
    const uint32_t chosen = mailbox()->replay.holdSeconds;
    return std::chrono::seconds(chosen != 0 ? chosen : defaultHoldSeconds);
}

} // namespace

CUresult launchWithout(CUgraphExec executable, const GraphSteps& steps, const std::vector<CUgraphNode>& idle,
                       const std::function<CUresult()>& launch) {
    std::vector<CUgraphNode> switchable;
    std::vector<CUgraphNode> loopEnders;
    for (CUgraphNode node : idle) {
        const GraphStep& step = steps.byNode.at(node);
        if (canBeSwitchedOff(step.type))
            switchable.push_back(node);
        if (step.condition.type == CU_GRAPH_COND_TYPE_WHILE)
            loopEnders.push_back(steps.kernelOfEachRound(step));
    }
    GraphPieces pieces(executable, switchable);
    CUresult status = pieces.choose(loopEnders);
    if (status == CUDA_SUCCESS)
        status = asAgent([&] { return makeIdle(executable, steps, idle, true); });
    if (status == CUDA_SUCCESS)
        status = launch();
    asAgent([&] { makeIdle(executable, steps, idle, false); });
    pieces.choose({});
    return status;
}

GraphWalk::GraphWalk(CUgraphExec executable, GraphSteps& steps, NodeCounter& counter, CUstream stream)
    : executable_(executable), steps_(steps), counter_(counter), stream_(stream) {
    isPossible_ = asAgent([this] {
        conditions_.emplace(steps_);
        const auto isKernel = [](const auto& entry) { return entry.second.type == CU_GRAPH_NODE_TYPE_KERNEL; };
        const auto kernel = std::ranges::find_if(steps_.byNode, isKernel);
        if (kernel == steps_.byNode.end() || !graphOfKernel(kernel->second, nullptr))
            return false;
        if (steps_.memory.empty())
            return true;
        const std::vector<CUgraphNode> nodes = allNodesOf(steps_);
        const CUresult status = makeIdle(executable_, steps_, nodes, true);
        makeIdle(executable_, steps_, nodes, false);
        return status == CUDA_SUCCESS;
    });
}

// Null if the driver refuses it.
std::unique_ptr<LoneGraph> GraphWalk::graphOfKernel(const GraphStep& step, CUfunction function) const {
    const CUDA_KERNEL_NODE_PARAMS parameters = parametersOf(step, function);
    auto graph = std::make_unique<LoneGraph>(adderOf(parameters));
    const bool hasReaders = conditions_.value().addReadersTo(*graph);
    if (!hasReaders)
        return nullptr;
    DRIVER(cuGraphKernelNodeCopyAttributes)(graph->node(), step.alone->node());
    return graph;
}

// A copy may be unloaded after any pass, so only the graph of an original is kept.
CUresult GraphWalk::startKernel(CUgraphNode node, CUfunction function) {
    Prepared ofCopy;
    Prepared& prepared = function ? ofCopy : originals_[node];
    const ConditionValues::Values& values = conditions_.value().values();
    if (!prepared.graph || prepared.values != values)
        prepared = {values, graphOfKernel(steps_.byNode.at(node), function)};
    return prepared.graph ? prepared.graph->launch(stream_) : CUDA_ERROR_INVALID_VALUE;
}

CUresult GraphWalk::runBodies(CUgraphNode node, const GraphStep& step, const RunKernel& runKernel) {
    // The time that the user spends at a stop must not count.
    constexpr Clock::duration longestRound = std::chrono::milliseconds(100);
    Clock::duration spent{};
    CUresult status = CUDA_SUCCESS;
    while (status == CUDA_SUCCESS) {
        const size_t body = step.condition.bodyFor(conditions_.value().values().at(step.condition.handle));
        if (body >= step.inside.size())
            break;
        if (spent > patienceForLoops() && conditions_.value().areAsAtLaunch())
            finishedPart_ = steps_.nodesBefore(node);
        if (finishedPart_)
            break;
        const Clock::time_point start = Clock::now();
        status = runNodes(step.inside[body], runKernel);
        spent += std::min(Clock::now() - start, longestRound);
        if (step.condition.type != CU_GRAPH_COND_TYPE_WHILE)
            break;
    }
    return status;
}

CUresult GraphWalk::runNode(CUgraphNode node, const RunKernel& runKernel) {
    const GraphStep& step = steps_.byNode.at(node);
    if (step.type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        return runBodies(node, step, runKernel);
    if (!step.inside.empty())
        return runNodes(step.inside.front(), runKernel);
    if (!step.alone || !isSwitchedOn(executable_, node, step.type))
        return CUDA_SUCCESS;
    const CUresult status = runAlone(node, step, runKernel);
    if (status == CUDA_SUCCESS)
        counter_.pass(node);
    return status;
}

CUresult GraphWalk::runAlone(CUgraphNode node, const GraphStep& step, const RunKernel& runKernel) {
    if (step.type != CU_GRAPH_NODE_TYPE_KERNEL) {
        markAllWritten();
        return asAgent([&] { return step.alone->launch(stream_); });
    }
    const CUresult status =
        runKernel(node, [&](CUfunction function) { return asAgent([&] { return startKernel(node, function); }); });
    return status == CUDA_SUCCESS ? asAgent([this] { return conditions_.value().read(stream_); }) : status;
}

CUresult GraphWalk::runNodes(const std::vector<CUgraphNode>& nodes, const RunKernel& runKernel) {
    CUresult status = CUDA_SUCCESS;
    for (auto node = nodes.begin(); node != nodes.end() && status == CUDA_SUCCESS && !finishedPart_; ++node)
        status = runNode(*node, runKernel);
    return status;
}

CUresult GraphWalk::run(const std::function<CUresult()>& launch, const RunKernel& runKernel) {
    std::optional<RetainedGraphMemory> retained;
    if (!steps_.memory.empty()) {
        const CUresult launched = launchWithout(executable_, steps_, allNodesOf(steps_), launch);
        if (launched != CUDA_SUCCESS)
            return launched;
        retained.emplace(steps_.memory);
    }
    const CUresult status = runNodes(steps_.order, runKernel);
    // To the driver the graph has ended, and it may give the memory to the next.
    if (retained)
        asAgent([this] { awaitLaunch(stream_); });
    // The program learns of a fault at its next call, as it would have.
    return isFault(status) ? CUDA_SUCCESS : status;
}

} // namespace warplight::agent
