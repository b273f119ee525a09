#include "engine/agent/runs/fingerprints.h"

#include "engine/agent/capture/capture.h"
#include "engine/agent/checks/inspection_queue.h"
#include "engine/agent/journal/journal.h"
#include "engine/protocol/checksum.h"

#include <fstream>
#include <thread>
#include <utility>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration patience = 20s;

// One whose fingerprints are on their way.
struct PrintedOperation {
    OperationPrint operation;
    std::vector<BufferPrint> buffers;
    InspectionQueue* queue = nullptr; // Null if it has none.
};

struct Run {
    std::recursive_mutex lock;
    std::map<uint64_t, InspectionQueue> queues; // By context.
    std::deque<PrintedOperation> waiting;
    uint64_t operations = 0;
    uint64_t lastStream = 0;
};
constexpr auto printedRun = neverDestroyed<Run>;

// From here on, the caller has the lock and works as the agent.

void passOn(const PrintedOperation& printed) {
    RunBox& box = mailbox()->run;
    if (box.operations.isFull() || box.buffers.size() + printed.buffers.size() > box.buffers.items.size())
        lockAndAsk(Question::Fingerprints);
    for (const BufferPrint& buffer : printed.buffers)
        box.buffers.add(buffer);
    box.operations.add(printed.operation);
}

void readFingerprints() {
    for (std::deque<PrintedOperation>& waiting = printedRun().waiting; !waiting.empty(); waiting.pop_front()) {
        PrintedOperation& printed = waiting.front();
        if (InspectionQueue* queue = printed.queue) {
            const QueuedInspection& inspection = queue->waiting.front();
            if (!queue->isDone(inspection))
                return;
            for (size_t index = 0; index < printed.buffers.size(); ++index) {
                printed.buffers[index].print = queue->summaryOf(inspection.firstTicket + index).print;
                if (inspection.items[index].buffer->contents.busyTicket >= inspection.firstTicket)
                    printed.buffers[index].flags |= BufferPrint::IsBusy;
            }
            queue->waiting.pop_front();
        }
        passOn(printed);
    }
}

// Until `isEnough`, or until no more can come.
void awaitFingerprints(const std::function<bool()>& isEnough) {
    const auto isOver = [&isEnough] {
        readFingerprints();
        const auto& waiting = printedRun().waiting;
        return waiting.empty() || isEnough() || isFault(waiting.front().queue->statusOfContext());
    };
    comesTrue(isOver, [] { return patience; });
}

InspectionQueue* fingerprintQueueFor(const StreamFacts& stream) {
    auto& queues = printedRun().queues;
    if (stream.id == 0 || stream.context != currentContextId() || (!queues.contains(stream.context) && isCapturing()))
        return nullptr;
    InspectionQueue& queue = queues[stream.context];
    return queue.isUsable() ? &queue : nullptr;
}

// The host writes pinned memory whenever it likes, and another stream may free its own at any moment.
bool hasFingerprint(const Buffer& buffer, const StreamFacts& stream) {
    const bool isOthers = buffer.kind == MemoryKind::StreamOrdered && buffer.stream != stream.id;
    return !buffer.isFreed && buffer.kind != MemoryKind::PinnedHost && buffer.context == stream.context && !isOthers;
}

uint16_t parameterAt(const Work& work, uint32_t offset) {
    if (!work.kernel || !work.isKnown)
        return 0;
    const std::vector<Parameter>& parameters = *work.kernel->parameters();
    const auto found = std::ranges::find(parameters, offset, &Parameter::offset);
    return found != parameters.end() && found->size == sizeof(uint64_t) ? uint16_t(found - parameters.begin() + 1) : 0;
}

void addBuffersOf(const Work& work, const StreamFacts& stream, PrintedOperation& printed,
                  QueuedInspection& inspection) {
    const auto isWrittenOnGpu = [](const BufferUse& use) {
        return use.touch == Touch::Write && use.buffer->isOnGpuAlone();
    };
    const bool isDownload = work.kind == OperationKind::Copy && std::ranges::none_of(work.uses, isWrittenOnGpu);
    printed.operation.isPartial |= uint32_t(!work.isKnown);
    if (printed.buffers.empty()) {
        printed.buffers.reserve(work.buffers.size());
        inspection.items.reserve(work.buffers.size());
    }
    for (const BufferUse& use : work.uses) {
        const Buffer& buffer = *use.buffer;
        if (!hasFingerprint(buffer, stream) ||
            std::ranges::count(printed.buffers, buffer.serial, &BufferPrint::serial) != 0)
            continue;
        const uint32_t flags = buffer.kind == MemoryKind::Managed ? BufferPrint::IsDownloaded | BufferPrint::IsManaged
                               : isDownload                       ? uint32_t(BufferPrint::IsDownloaded)
                                                                  : 0U;
        const auto place = uint16_t(work.kernel ? use.place : uint32_t(use.touch == Touch::Write));
        printed.buffers.push_back(
            {{}, buffer.serial, buffer.size, buffer.element, place, parameterAt(work, place), flags});
        inspection.items.push_back({use.buffer, TakesFingerprint});
    }
}

// Of the newest inspection.
void noteStreamOfBuffers(const InspectionQueue& queue, uint64_t ticket) {
    const QueuedInspection& inspection = queue.waiting.back();
    for (const QueuedInspection::Item& item : inspection.items) {
        Contents& contents = item.buffer->contents;
        if (contents.lastStream != inspection.stream && !queue.isDone(contents.lastTicket))
            contents.busyTicket = ticket;
        contents.lastStream = inspection.stream;
        contents.lastTicket = ticket;
    }
}

void queueFingerprints(const Operation& operation) {
    const StreamFacts& stream = operation.effects->stream;
    const OperationRecord record = recordOf(operation);
    const auto* launch = std::get_if<Launch>(&operation.details);
    PrintedOperation printed{{record.kind, record.name, launch ? launch->number : 0, record.ordinal}};
    QueuedInspection inspection{.stream = stream.id};
    if (const std::shared_ptr<const GraphWork>& graph = operation.effects->graph)
        printed.operation.isPartial = std::ranges::count(*graph, CU_GRAPH_NODE_TYPE_CONDITIONAL, &NodeWork::type) > 0;
    forEachWork(*operation.effects, [&](const Work& work) { addBuffersOf(work, stream, printed, inspection); });
    InspectionQueue* queue = inspection.items.empty() ? nullptr : fingerprintQueueFor(stream);
    if (queue && !queue->hasRoomFor(inspection.items.size() + 1))
        awaitFingerprints([&] { return queue->hasRoomFor(printed.buffers.size() + 1); });
    const uint64_t ticket = queue ? queue->add(std::move(inspection), operation.stream) : 0;
    if (ticket != 0)
        noteStreamOfBuffers(*queue, ticket);
    printed.queue = ticket != 0 ? queue : nullptr;
    printed.operation.isPartial |=
        uint32_t(ticket == 0 && (!printed.buffers.empty() || record.kind == OperationKind::Graph));
    if (ticket == 0)
        printed.buffers.clear();
    printed.operation.buffers = uint32_t(printed.buffers.size());
    printedRun().waiting.push_back(std::move(printed));
}

void fetchResult(const Operation& operation) {
    RunBox& box = mailbox()->run;
    std::ofstream file(pathOf(resultFile), std::ios::binary);
    auto& window = mailbox()->window;
    std::shared_ptr<Buffer> buffer;
    for (const PlacedWork& each : allWorkOf(operation))
        for (const std::shared_ptr<Buffer>& named : each.work->buffers)
            buffer = named->serial == box.fetchedSerial ? named : buffer;
    bool isRead = buffer && awaitLaunch(operation.stream) == CUDA_SUCCESS;
    for (uint64_t offset = 0; isRead && offset < buffer->size; offset += window.size()) {
        const uint64_t size = std::min<uint64_t>(window.size(), buffer->size - offset);
        isRead = readFromGpu(window.data(), buffer->address + offset, size, operation.stream);
        file.write(window.data(), std::streamsize(size));
    }
    file.flush();
    box.isFetched = isRead && file;
    box.fetchedStack = stackOf(operation);
    lockAndAsk(Question::ResultFetched);
}

// A pool's block is filled in its own stream, and any other stream waits for that at its first use.
void fillFreshMemory(const Operation& operation, const Allocation& allocation) {
    Buffer& buffer = *operation.effects->buffer;
    const bool isNew = allocation.source == Allocation::Source::New || allocation.source == Allocation::Source::Pool;
    if (!isNew || !buffer.isOnGpuAlone() || buffer.block.isOfGraph || isCapturing())
        return;
    const uint8_t byte = mailbox()->run.isShaken ? shakenByte : 0;
    CUstream stream = buffer.stream != 0 ? operation.stream : CU_STREAM_PER_THREAD;
    DRIVER(cuMemsetD8Async)(buffer.address, byte, buffer.size, stream);
    if (buffer.stream == 0)
        awaitLaunch(stream);
    else
        buffer.contents.filledIn = stream;
}

void awaitFills(const Operation& operation) {
    forEachWork(*operation.effects, [&operation](const Work& work) {
        for (const std::shared_ptr<Buffer>& buffer : work.buffers) {
            const std::optional<CUstream> stream = std::exchange(buffer->contents.filledIn, std::nullopt);
            if (stream && buffer->stream != operation.effects->stream.id)
                awaitLaunch(*stream);
        }
    });
}

void delayStream(void* /*data*/) {
    std::this_thread::sleep_for(2ms);
}

// Any delay is legal. Half of the operations that follow one of another stream get one.
void shake(const Operation& operation) {
    Run& run = printedRun();
    const uint64_t stream = operation.effects->stream.id;
    const bool isDelayed =
        run.lastStream != 0 && run.lastStream != stream && int64_t(checksumTerm(1, run.operations)) < 0;
    run.lastStream = stream;
    if (isDelayed)
        DRIVER(cuLaunchHostFunc)(operation.stream, delayStream, nullptr);
}

void follow(const Operation& operation) {
    const RunBox& box = mailbox()->run;
    ++printedRun().operations;
    if (box.fetchedOperation == 0)
        queueFingerprints(operation);
    else if (box.fetchedOperation == printedRun().operations)
        fetchResult(operation);
}

template <typename Step>
void withRun(Step step) {
    asLockedAgent(printedRun().lock, step);
}

} // namespace

void finishFingerprints() {
    if (mailbox()->run.isOn)
        withRun([] { awaitFingerprints([] { return false; }); });
}

CUresult takeFingerprints(Operation& operation, const Next& next) {
    if (!mailbox()->run.isOn)
        return next();
    const bool isWork = operation.effects && operation.isAnyOf<Launch, GraphLaunch, Transfer>();
    if (operation.isAnyOf<ContextEnd>())
        finishFingerprints();
    if (isWork)
        withRun([&operation] {
            awaitFills(operation);
            if (mailbox()->run.isShaken)
                shake(operation);
        });
    const CUresult status = next();
    withRun([&] {
        const auto* allocation = operation.effects ? operation.as<Allocation>() : nullptr;
        if (status == CUDA_SUCCESS && isWork)
            follow(operation);
        if (status == CUDA_SUCCESS && allocation)
            fillFreshMemory(operation, *allocation);
        if (!allocation)
            readFingerprints();
    });
    return status;
}

} // namespace warplight::agent
