// The `order` check: follows the driver's rules for what waits for what, and has each pair of unordered operations that
// name one buffer judged. It goes by the program's calls alone, so a race is found however the timing happens to be.
#include "engine/agent/buffers/inline_arena.h"
#include "engine/agent/checks/coverage.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/journal/operation_findings.h"
#include "engine/agent/order/access_history.h"
#include "engine/agent/order/pinned_guard.h"
#include "engine/agent/process/spin_lock.h"

#include <algorithm>

namespace warplight::agent {
namespace {

struct Order {
    SpinLock lock;
    Clocks clocks;
    AccessHistory history;
    VectorClock hostFunctions; // The last in each timeline.
    VectorClock launches;      // Likewise, if nothing has followed it there.
    // A stream waits for something that no call has announced, so what looks unordered may not be.
    std::atomic<bool> hasUnknownWaits;
    bool sharesEvents = false;
};

constexpr auto orderState = neverDestroyed<Order>;

// From here on, the caller has the lock.
void logWait(OperationKind kind, const StreamFacts& stream, uint64_t awaited) {
    if (awaited != 0)
        logOperation({.kind = kind, .streamKind = stream.kind, .stream = stream.id}, awaited);
}

size_t enterStream(const StreamFacts& stream) {
    const size_t timeline = orderState().clocks.timelineOf(stream);
    logWait(OperationKind::Wait, stream, orderState().clocks.catchUp(timeline));
    return timeline;
}

void joinHost(const VectorClock& clock) {
    const uint64_t awaited = orderState().clocks.host.join(clock);
    logWait(OperationKind::HostWait, {}, awaited);
    if (awaited != 0)
        liftGuardsOf(orderState().clocks.host);
}

// Another process may have recorded it, after waiting for anything here.
VectorClock clockOfEvent(CUevent event) {
    if (const VectorClock* known = orderState().clocks.ofEvent(event))
        return *known;
    return orderState().sharesEvents ? orderState().clocks.ofContext(0) : VectorClock();
}

// The work of one operation, and what it may race with.
struct Step {
    InlineArena<sizeof(std::shared_ptr<Occurrence>)> arena;
    std::pmr::vector<std::shared_ptr<Occurrence>> occurrences{&arena};
    std::vector<UnorderedPair> pairs;

    void add(const PlacedWork& placed, size_t timeline) {
        auto occurrence = std::make_shared<Occurrence>(placed.work, placed.record, timeline);
        occurrence->record.number = logOperation(placed.record);
        VectorClock& clock = orderState().clocks.of(timeline);
        const bool followsLaunch = orderState().launches[timeline] == clock[timeline];
        const uint64_t overlapped = placed.work->options.isDependent && followsLaunch ? clock[timeline] : 0;
        clock.set(timeline, occurrence->record.number);
        if (placed.work->kernel)
            orderState().launches.set(timeline, occurrence->record.number);
        std::ranges::move(orderState().history.add(occurrence, clock, orderState().clocks.host, overlapped),
                          std::back_inserter(pairs));
        occurrences.push_back(std::move(occurrence));
    }

    void addGraph(const GraphWork& nodes, const OperationRecord& graph, const StreamFacts& stream, size_t timeline) {
        Clocks& clocks = orderState().clocks;
        clocks.of(timeline).set(timeline, logOperation(graph));
        const VectorClock start = clocks.of(timeline);
        VectorClock end = start;
        std::vector<VectorClock> ends(nodes.size());
        for (size_t index = 0; index < nodes.size(); ++index) {
            const NodeWork& node = nodes[index];
            const size_t chain = clocks.timelineOf(stream, node.chain);
            VectorClock& clock = clocks.of(chain);
            clock.join(start);
            for (const size_t dependency : node.dependencies)
                clock.join(ends[dependency]);
            if (node.type == CU_GRAPH_NODE_TYPE_WAIT_EVENT)
                clock.join(node.event ? clockOfEvent(node.event) : clocks.ofContext(0));
            if (node.type == CU_GRAPH_NODE_TYPE_EVENT_RECORD && node.event)
                clocks.record(node.event, clock);
            if (node.type == CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT || node.type == CU_GRAPH_NODE_TYPE_BATCH_MEM_OP)
                orderState().hasUnknownWaits = true;
            if (node.type == CU_GRAPH_NODE_TYPE_HOST)
                orderState().hostFunctions.set(timeline, start[timeline]);
            if (node.work && node.isOn)
                add({node.work, recordOf(node, graph)}, chain);
            ends[index] = clock;
            end.join(clock);
        }
        clocks.of(timeline).join(end);
    }
};

// Returns where a launch can stop at a race that is new.
RaceStop judge(const Step& step) {
    RaceStop stop;
    for (const UnorderedPair& pair : step.pairs) {
        const Judgement judgement = judgePair(pair, orderState().hasUnknownWaits);
        if (judgement.stop.address != 0 && stop.address == 0)
            stop = judgement.stop;
        if (judgement.isKnown)
            continue;
        pair.later->isUnjudged = true;
        ++std::atomic_ref(shared()->journal.operations.unjudgedPairs);
    }
    return stop;
}

void count(const Step& step, int64_t change) {
    for (const std::shared_ptr<Occurrence>& occurrence : step.occurrences) {
        const Work& work = *occurrence->work;
        if (work.kernel && occurrence->isUnjudged)
            noteGap(*work.kernel, UnjudgedOverlap);
        else if (work.kernel && work.isKnown)
            countAtBuffers(*work.kernel, OrderCheck, change);
    }
}

enum class Side { Gpu, Pinned, Pageable };

Side sideOf(const MemoryRange& range) {
    if (range.start == 0)
        return Side::Gpu;
    if (const std::shared_ptr<Buffer> buffer = bufferAt(range.start); buffer && !buffer->isFreed)
        return buffer->isOnGpuAlone() ? Side::Gpu : Side::Pinned;
    return asAgent([&] { return driverHasMemoryAt(range.start); }) ? Side::Gpu : Side::Pageable;
}

// An upload from pageable memory may return a moment before its end. That is too short to be worth a finding.
bool makesHostWait(const Operation& operation, const Transfer& transfer) {
    if (operation.namesStream)
        return sideOf(transfer.written) == Side::Pageable;
    return sideOf(transfer.read) != Side::Gpu || sideOf(transfer.written) != Side::Gpu;
}

// The host may then learn of the GPU's progress by looking at memory, or run a function of its own in between.
bool maySignalHost(const Operation& operation) {
    const Work* work = operation.effects->work.get();
    const auto isHosts = [](const std::shared_ptr<Buffer>& buffer) { return !buffer->isOnGpuAlone(); };
    return !work || !work->isKnown || (work->kernel && std::ranges::any_of(work->buffers, isHosts));
}

void finishStep(Operation& operation, const Step& step, size_t timeline) {
    const auto* transfer = operation.as<Transfer>();
    const bool hasWaited = transfer && makesHostWait(operation, *transfer);
    const std::lock_guard locked(orderState().lock);
    const VectorClock& clock = orderState().clocks.of(timeline);
    if (const auto* launch = operation.as<Launch>(); launch && launch->options.event)
        orderState().clocks.record(launch->options.event, clock);
    if (hasWaited)
        joinHost(clock);
    else if (maySignalHost(operation))
        liftGuardsOf(clock);
    else if (transfer && !orderState().hasUnknownWaits && orderState().clocks.host.covers(orderState().hostFunctions))
        guardPinnedMemoryOf(*step.occurrences.front());
}

// `own` stands for an allocation or a free in a stream's order.
CUresult orderWork(Operation& operation, const Next& next, const std::optional<PlacedWork>& own = {}) {
    const Effects& effects = *operation.effects;
    const OperationRecord record = recordOf(operation);
    Step step;
    std::unique_lock locked(orderState().lock);
    const size_t timeline = enterStream(effects.stream);
    if (own)
        step.add(*own, timeline);
    else if (effects.work)
        step.add({effects.work, record}, timeline);
    else if (effects.graph)
        step.addGraph(*effects.graph, record, effects.stream, timeline);
    locked.unlock();
    const RaceStop stop = judge(step);
    if (auto* launch = operation.as<Launch>(); launch && !mailbox()->isPolled)
        launch->race = stop;
    // Beforehand, since a debugger may stop the program inside the launch.
    count(step, 1);
    const CUresult status = next();
    for (const std::shared_ptr<Occurrence>& occurrence : step.occurrences)
        occurrence->isRefused = status != CUDA_SUCCESS;
    if (status != CUDA_SUCCESS)
        count(step, -1);
    else if (!own)
        finishStep(operation, step, timeline);
    return status;
}

PlacedWork workOnWhole(const Operation& operation, OperationKind kind) {
    const std::shared_ptr<Buffer>& buffer = operation.effects->buffer;
    OperationRecord record = recordOf(operation);
    record.kind = kind;
    return {workThatWrites(kind, buffer, Rows::one(buffer->address, buffer->size)), record};
}

// Only what was queued before the call is sure to be over after it.
CUresult waitOnHost(const std::function<VectorClock()>& awaited, const Next& next) {
    std::unique_lock locked(orderState().lock);
    const VectorClock clock = awaited();
    locked.unlock();
    const CUresult status = next();
    locked.lock();
    if (status == CUDA_SUCCESS)
        joinHost(clock);
    return status;
}

CUresult waitForContext(CUcontext context, const Next& next) {
    const uint64_t id = asAgent([context] { return !context || context == currentContext() ? currentContextId() : 0; });
    return waitOnHost([id] { return orderState().clocks.ofContext(id); }, next);
}

CUresult orderRelease(Operation& operation, const Release& release, const Next& next) {
    const std::shared_ptr<Buffer>& buffer = operation.effects->buffer;
    if (buffer && buffer->kind == MemoryKind::PinnedHost)
        liftGuardsIn(*buffer);
    CUresult status = CUDA_SUCCESS;
    if (release.isOfPool || (operation.namesStream && (!buffer || operation.effects->stream.id == 0)))
        status = next();
    else if (operation.namesStream)
        status = orderWork(operation, next, workOnWhole(operation, OperationKind::Release));
    else
        status = waitForContext(nullptr, next);
    const std::lock_guard locked(orderState().lock);
    if (buffer)
        orderState().history.forget(*buffer, orderState().clocks.host);
    return status;
}

CUresult orderAllocation(Operation& operation, const Allocation& allocation, const Next& next) {
    const CUresult status = next();
    const StreamFacts& stream = operation.effects->stream;
    if (status != CUDA_SUCCESS || allocation.kind != MemoryKind::StreamOrdered || stream.id == 0)
        return status;
    const PlacedWork own = workOnWhole(operation, OperationKind::Allocation);
    const std::lock_guard locked(orderState().lock);
    Step().add(own, enterStream(stream));
    return status;
}

// The program's function may use whatever its stream has made, and tell other threads so.
void precedeHostFunction(const Operation& operation) {
    const CUhostFn takeClock = [](void* given) {
        const std::unique_ptr<VectorClock> clock(static_cast<VectorClock*>(given));
        const std::lock_guard locked(orderState().lock);
        joinHost(*clock);
    };
    const StreamFacts& stream = operation.effects->stream;
    std::unique_lock locked(orderState().lock);
    const size_t timeline = enterStream(stream);
    auto clock = std::make_unique<VectorClock>(orderState().clocks.of(timeline));
    const uint64_t number = logOperation({.kind = OperationKind::Host, .streamKind = stream.kind, .stream = stream.id});
    orderState().clocks.of(timeline).set(timeline, number);
    orderState().hostFunctions.set(timeline, number);
    locked.unlock();
    const CUresult status = asAgent([&] { return DRIVER(cuLaunchHostFunc)(operation.stream, takeClock, clock.get()); });
    if (status == CUDA_SUCCESS)
        std::ignore = clock.release();
}

void recordOrWait(const Ordering& ordering, const StreamFacts& stream) {
    Clocks& clocks = orderState().clocks;
    const bool isRecord = ordering.kind == Ordering::Kind::Record;
    if (!ordering.event && isRecord)
        liftGuardsOf(clocks.of(enterStream(stream)));
    else if (!ordering.event)
        orderState().hasUnknownWaits = true;
    else if (isRecord)
        clocks.record(ordering.event, ordering.isOfContext ? clocks.ofContext(0) : clocks.of(enterStream(stream)));
    else if (ordering.isOfContext)
        joinHost(clockOfEvent(ordering.event));
    else
        logWait(OperationKind::Wait, stream, clocks.of(enterStream(stream)).join(clockOfEvent(ordering.event)));
}

CUresult followOrdering(Operation& operation, const Ordering& ordering, const Next& next) {
    const StreamFacts& stream = operation.effects->stream;
    if (ordering.kind == Ordering::Kind::HostWait && ordering.event)
        return waitOnHost([&] { return clockOfEvent(ordering.event); }, next);
    if (ordering.kind == Ordering::Kind::HostWait && ordering.isOfContext)
        return waitForContext(ordering.context, next);
    if (ordering.kind == Ordering::Kind::HostWait)
        return waitOnHost([&] { return orderState().clocks.of(enterStream(stream)); }, next);
    if (ordering.kind == Ordering::Kind::HostFunction) {
        precedeHostFunction(operation);
        return next();
    }
    const CUresult status = next();
    const std::lock_guard locked(orderState().lock);
    if (status == CUDA_SUCCESS)
        recordOrWait(ordering, stream);
    return status;
}

} // namespace

CUresult checkOrder(Operation& operation, const Next& next) {
    if (!operation.effects)
        return next();
    if (const auto* release = operation.as<Release>())
        return orderRelease(operation, *release, next);
    if (const auto* allocation = operation.as<Allocation>())
        return orderAllocation(operation, *allocation, next);
    if (operation.isAnyOf<ContextEnd>())
        liftAllGuards();
    if (operation.isAnyOf<ContextEnd, ModuleUnload>())
        return waitForContext(nullptr, next);
    if (operation.isAnyOf<Sharing>()) {
        const std::lock_guard locked(orderState().lock);
        orderState().sharesEvents = true;
    }
    const bool lacksStream =
        operation.effects->stream.id == 0 && (operation.namesStream || operation.isAnyOf<Transfer>());
    if (lacksStream || operation.isAnyOf<Sharing>())
        return next();
    if (const auto* ordering = operation.as<Ordering>())
        return followOrdering(operation, *ordering, next);
    return orderWork(operation, next);
}

} // namespace warplight::agent
