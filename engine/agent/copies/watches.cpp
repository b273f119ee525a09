// Keeps each watch on its allocation, from one run to the next.
//
// A writer query finds out who has written a value. The program is run again with a watch on it, and copies of kernels
// log their own writes. The agent adds the rest: it waits for each launch, copy and fill, and reads the value after it.
// Such calls are counted in every run, so the count names the moment at which the second run is to halt. A moment
// within a graph is named by that call, and by the count of the nodes that have run.
#include "engine/agent/copies/watches.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/driver/graph_memory.h"
#include "engine/agent/driver/graph_outline.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/addresses.h"

#include <algorithm>
#include <optional>

namespace warplight::agent {
namespace {

// Nothing if a kernel does not end, as one that waits for the host.
std::optional<uint64_t> settledValueAt(const Watch& watch) {
    uint64_t value = 0;
    const size_t size = std::min<size_t>(watch.size, sizeof value);
    CUresult status =
        awaitCurrentContext(std::chrono::seconds(mailbox()->replay.holdSeconds)) ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
    if (status == CUDA_SUCCESS)
        status = copyAnyMemory(reinterpret_cast<CUdeviceptr>(&value), watch.address, size, CU_STREAM_PER_THREAD);
    if (status == CUDA_SUCCESS)
        status = DRIVER(cuStreamSynchronize)(CU_STREAM_PER_THREAD);
    return status == CUDA_SUCCESS ? std::optional(value) : std::nullopt;
}

thread_local uint64_t nodesRun = 0;
std::optional<uint64_t> lastValue;

// A write outside `certain` counts only if it has changed the value.
void recordWriter(WriterRecord writer, const MemoryRange& certain) {
    ProbeBox& box = mailbox()->probes;
    const Watch watch = box.watches[writerWatch];
    const std::optional<uint64_t> value = settledValueAt(watch);
    if (!value)
        return;
    const bool isCertain = watch.address - certain.start < certain.size;
    const bool hasChanged = lastValue && *lastValue != *value;
    lastValue = value;
    if (!isCertain && !hasChanged)
        return;
    writer.value = *value;
    box.writers[box.writerCount % box.writers.size()] = writer;
    ++box.writerCount;
}

void placeWatches(const Allocation& allocation) {
    ProbeBox& box = mailbox()->probes;
    for (size_t index = 0; index < box.anchors.size(); ++index)
        if (box.anchors[index].serial == allocation.serial && box.anchors[index].size == allocation.size)
            box.watches[index].address = allocation.address + box.anchors[index].offset;
    // What a new allocation holds is of nobody's writing.
    if (box.writerQueryEnd != 0 && box.watches[writerWatch].address != 0 && !lastValue && !isCapturing())
        lastValue = asAgent([&box] { return settledValueAt(box.watches[writerWatch]); });
}

void liftWatchesOnFreedMemory() {
    ProbeBox& box = mailbox()->probes;
    for (size_t index = 0; index < box.anchors.size(); ++index) {
        const uint64_t serial = box.anchors[index].serial;
        const uint64_t address = box.watches[index].address;
        if (serial != 0 && address != 0 && serial != serialOfAllocationAt(address) &&
            serial != serialOfBufferAt(address) && !isMemoryOfGraph(address))
            box.watches[index].address = 0;
    }
}

void countWrite(const Operation& operation, WriterKind kind, const MemoryRange& certain, uint64_t firstLaunch) {
    ProbeBox& box = mailbox()->probes;
    const uint64_t count = __atomic_add_fetch(&box.operations, 1, __ATOMIC_RELAXED);
    if (box.writerQueryEnd == 0)
        return;
    const uint32_t stack = stackOf(operation);
    const std::lock_guard locked(mailboxMutex());
    // Waiting would spoil a capture.
    if (box.watches[writerWatch].address != 0 && !isCapturing())
        asAgent([&] { recordWriter({kind, stack, firstLaunch, shared()->journal.launchCount}, certain); });
    if (count == box.writerQueryEnd)
        ask(Question::WriterQueryEnded);
}

} // namespace

NodeCounter::~NodeCounter() {
    nodesRun = 0;
}

uint64_t NodeCounter::count() {
    return nodesRun;
}

bool NodeCounter::endsWriterQuery() {
    const ProbeBox& box = mailbox()->probes;
    return box.writerQueryNodes != 0 && box.operations + 1 == box.writerQueryEnd;
}

void NodeCounter::pass(CUgraphNode node) {
    ++nodesRun;
    if (!endsWriterQuery())
        return;
    const auto kernel = std::ranges::find(kernels_, node);
    WriterRecord writer{WriterKind::Launch, graph_.kernels.front().stack};
    if (kernel != kernels_.end())
        lastLaunch_ = graph_.firstNumber + uint64_t(kernel - kernels_.begin());
    else if (asAgent([node] { return typeOf(node); }) == CU_GRAPH_NODE_TYPE_MEMSET)
        writer.kind = WriterKind::Fill;
    else
        writer.kind = WriterKind::Copy;
    writer.firstLaunch = lastLaunch_;
    writer.lastLaunch = lastLaunch_;
    const ProbeBox& box = mailbox()->probes;
    const std::lock_guard locked(mailboxMutex());
    if (box.watches[writerWatch].address != 0)
        asAgent([&writer] { recordWriter(writer, {}); });
    if (nodesRun == box.writerQueryNodes)
        ask(Question::WriterQueryEnded);
}

CUresult followWatchedMemory(Operation& operation, const Next& next) {
    const CUresult status = next();
    if (const auto* launch = operation.as<Launch>())
        countWrite(operation, WriterKind::Launch, {}, launch->number);
    if (const auto* graph = operation.as<GraphLaunch>())
        countWrite(operation, WriterKind::Launch, {}, graph->firstNumber);
    if (const auto* transfer = operation.as<Transfer>())
        countWrite(operation, transfer->kind, status == CUDA_SUCCESS ? transfer->written : MemoryRange{}, 0);
    if (operation.isAnyOf<Allocation, Release, ContextEnd>())
        liftWatchesOnFreedMemory();
    if (const auto* allocation = operation.as<Allocation>(); allocation && allocation->serial != 0)
        placeWatches(*allocation);
    return status;
}

} // namespace warplight::agent
