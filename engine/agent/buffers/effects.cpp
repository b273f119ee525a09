#include "engine/agent/buffers/effects.h"

#include "engine/agent/checks/coverage.h"
#include "engine/agent/checks/inspection.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/journal/operation_findings.h"
#include "engine/agent/pools/autograd.h"
#include "engine/agent/runs/fingerprints.h"

namespace warplight::agent {
namespace {

StreamFacts factsOf(CUstream stream) {
    thread_local StreamFacts last;
    thread_local uint64_t contextOfLast = 0;
    // A context has one such stream, and its own id is quicker to get.
    unsigned long long context = 0;
    if (!stream || stream == CU_STREAM_LEGACY)
        DRIVER(cuCtxGetId)(nullptr, &context);
    if (context != 0 && context == contextOfLast)
        return last;
    contextOfLast = context;
    unsigned long long id = 0;
    DRIVER(cuStreamGetId)(stream, &id);
    if (id != 0 && id == last.id)
        return last;
    unsigned flags = 0;
    DRIVER(cuStreamGetFlags)(stream, &flags);
    StreamKind kind = StreamKind::Other;
    if (!stream || stream == CU_STREAM_LEGACY)
        kind = StreamKind::Legacy;
    else if (stream == CU_STREAM_PER_THREAD)
        kind = StreamKind::PerThread;
    last = {id, contextIdOf(stream), kind, (flags & CU_STREAM_NON_BLOCKING) == 0};
    return last;
}

bool isLeftToGraph(Operation& operation) {
    using enum Allocation::Source;
    if (const auto* allocation = operation.as<Allocation>())
        return allocation->source != New && allocation->source != Existing && allocation->source != Pool;
    return operation.namesStream && goesIntoGraph(operation.stream);
}

Effects effectsOf(Operation& operation) {
    Effects effects;
    const auto* allocation = operation.as<Allocation>();
    const bool isOfGraph = allocation && allocation->block.isOfGraph;
    if ((operation.namesStream || operation.isAnyOf<Transfer>()) && !isOfGraph)
        effects.stream = asAgent([&] { return factsOf(operation.stream); });
    if (auto* launch = operation.as<Launch>()) {
        launch->context = effects.stream.context;
        effects.work = workOf(*launch);
        const AutogradPlace place = placeInAutograd(stackOf(operation));
        effects.isBackward = place.isBackward;
        effects.forwardStack = place.forwardStack;
    }
    if (const auto* transfer = operation.as<Transfer>())
        effects.work = workOf(*transfer);
    if (const auto* graph = operation.as<GraphLaunch>())
        effects.graph = workOfGraph(graph->executable);
    if (const auto* release = operation.as<Release>())
        effects.buffer = bufferReleasedBy(*release);
    if (allocation)
        effects.buffer = std::make_shared<Buffer>();
    return effects;
}

void noteUses(const Work& work, uint64_t stream) {
    for (const std::shared_ptr<Buffer>& buffer : work.buffers) {
        if (buffer->stream != stream)
            buffer->isUsedElsewhere = true;
        if (buffer->isFreed || !buffer->record)
            continue;
        buffer->record->launchesAtLastUse = shared()->journal.launchCount;
        buffer->record->isUsed = 1;
    }
    if (work.kernel && !work.isKnown)
        noteGap(*work.kernel, UnknownArguments);
}

void countForLeaks(const Effects& effects, int64_t change) {
    if (!hasChecks(LeakCheck))
        return;
    forEachWork(effects, [change](const Work& work) {
        if (work.kernel && work.isKnown)
            countAtBuffers(*work.kernel, LeakCheck, change);
    });
}

// Without a debugger, the engine can tell where a buffer was allocated only while the process is there.
void offerSymbols() {
    if (hasChecks(LeakCheck))
        lockAndAsk(Question::LastChanceForSymbols);
}

void finishRun() {
    if (!mailbox())
        return;
    finishInspections();
    finishFingerprints();
    announceFindings();
    offerSymbols();
}

// The handler then comes before the CUDA runtime's own, which ends the context.
void finishRunAtExit() {
    [[maybe_unused]] static const int isRegistered = atexit(finishRun);
}

void offerSymbolsOnce() {
    static std::once_flag once;
    std::call_once(once, offerSymbols);
}

} // namespace

CUresult findEffects(Operation& operation, const Next& next) {
    if (isLeftToGraph(operation))
        return next();
    Effects effects = effectsOf(operation);
    operation.effects = &effects;
    // Beforehand, since a debugger may stop the program inside the launch.
    countForLeaks(effects, 1);
    const CUresult status = next();
    operation.effects = nullptr;
    const auto* allocation = operation.as<Allocation>();
    if (status == CUDA_SUCCESS && allocation) {
        effects.buffer->serial = allocation->serial;
        effects.buffer->record = allocation->record;
        finishRunAtExit();
    }
    if (status == CUDA_SUCCESS)
        forEachWork(effects, [&](const Work& work) { noteUses(work, effects.stream.id); });
    else
        countForLeaks(effects, -1);
    if (status == CUDA_ERROR_OUT_OF_MEMORY && allocation)
        offerSymbolsOnce();
    announceFindings();
    return status;
}

OperationRecord recordOf(const Operation& operation) {
    const Effects& effects = *operation.effects;
    OperationRecord record{.kind = effects.work ? effects.work->kind : OperationKind::Graph,
                           .stack = stackOf(operation),
                           .forwardStack = effects.forwardStack,
                           .streamKind = effects.stream.kind,
                           .stream = effects.stream.id};
    if (const auto* launch = std::get_if<Launch>(&operation.details)) {
        record.name = recordedNameOf(*launch->kernel);
        record.ordinal = launch->ordinal;
    }
    return record;
}

OperationRecord recordOf(const NodeWork& node, OperationRecord graph) {
    graph.kind = node.work->kind;
    graph.name = node.work->kernel ? recordedNameOf(*node.work->kernel) : 0;
    graph.isInGraph = 1;
    if (node.captureStack != 0)
        graph.stack = node.captureStack;
    return graph;
}

std::vector<PlacedWork> allWorkOf(const Operation& operation) {
    const Effects& effects = *operation.effects;
    const OperationRecord record = recordOf(operation);
    if (effects.work)
        return {{effects.work, record}};
    std::vector<PlacedWork> all;
    if (effects.graph)
        for (const NodeWork& node : *effects.graph)
            if (node.work && node.isOn)
                all.push_back({node.work, recordOf(node, record)});
    return all;
}

} // namespace warplight::agent
