#include "engine/agent/checks/inspection.h"

#include "engine/agent/buffers/inline_arena.h"
#include "engine/agent/checks/coverage.h"

#include <algorithm>
#include <map>
#include <set>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

struct Inspections {
    std::mutex lock;
    std::map<uint64_t, InspectionQueue> byContext;
    std::vector<std::shared_ptr<Buffer>> newTensors; // Nothing has been queued since they were allocated.
    bool hasFaulted = false;
};

constexpr auto inspections = neverDestroyed<Inspections>;

// Reading a larger one after each launch that uses a small part of it would take far longer than the launches.
bool hasReadableNumbers(const Buffer& buffer) {
    constexpr uint64_t largest = uint64_t(2) << 30;
    return buffer.element.isFloating() && buffer.size <= largest;
}

// From here on, the caller has the lock and works as the agent.
void judge(const QueuedInspection& inspection, const InspectionQueue& queue) {
    judgePatterns(inspection, queue);
    judgeNumbers(inspection, queue);
    for (const std::shared_ptr<const Work>& work : inspection.kernels)
        countAtBuffers(*work->kernel, inspection.checks & ~checksInside(*work->kernel));
}

void readResults(InspectionQueue& queue) {
    for (; !queue.waiting.empty() && queue.isDone(queue.waiting.front()); queue.waiting.pop_front())
        judge(queue.waiting.front(), queue);
}

void readAllResults() {
    for (auto& [context, queue] : inspections().byContext)
        readResults(queue);
}

// Of each stream that has stopped in a launch, the inspection behind that. Returns whether any has stopped at all.
bool findSuspects(InspectionQueue& queue, std::vector<QueuedInspection>& suspects) {
    std::set<uint64_t> stoppedStreams;
    for (const QueuedInspection& inspection : queue.waiting) {
        if (stoppedStreams.contains(inspection.stream))
            continue;
        if (queue.isDone(inspection)) {
            judge(inspection, queue);
            continue;
        }
        stoppedStreams.insert(inspection.stream);
        if (inspection.operation)
            suspects.push_back(inspection);
    }
    queue.waiting.clear();
    return !stoppedStreams.empty();
}

// A launch is blamed only if no other can have been running. `refused` is one that has returned the fault.
void explainFault(const std::optional<QueuedInspection>& refused) {
    for (auto& [context, queue] : inspections().byContext) {
        const CUresult status = queue.statusOfContext();
        if (inspections().hasFaulted || !isFault(status))
            continue;
        inspections().hasFaulted = true;
        std::vector<QueuedInspection> suspects;
        const bool hasStopped = findSuspects(queue, suspects);
        // A launch that blocks has run by the time that it fails.
        if (!hasStopped && refused && refused->operation)
            suspects.push_back(*refused);
        if (suspects.size() == 1 && status == CUDA_ERROR_ILLEGAL_ADDRESS && mailbox()->isPolled)
            blameForIllegalAddress(suspects.front());
    }
}

// Null if there is none that can be used.
InspectionQueue* queueFor(const StreamFacts& stream, bool mayCreate) {
    auto& queues = inspections().byContext;
    const bool isOfCurrentContext = stream.kind == StreamKind::Legacy || stream.context == currentContextId();
    if (stream.id == 0 || !isOfCurrentContext || inspections().hasFaulted)
        return nullptr;
    if (!queues.contains(stream.context) && (!mayCreate || isCapturing()))
        return nullptr;
    InspectionQueue& queue = queues[stream.context];
    return queue.isUsable() ? &queue : nullptr;
}

// The inspections around one operation.
class InspectedOperation {
public:
    explicit InspectedOperation(Operation& operation)
        : operation_(operation), effects_(*operation.effects), stream_(effects_.stream.id),
          isLaunch_(operation.isAnyOf<Launch, GraphLaunch>()) {
        if (effects_.work)
            add(effects_.work);
        if (!effects_.graph)
            return;
        for (const PlacedWork& node : allWorkOf(operation))
            add(node.work);
        std::ranges::sort(buffers_, {}, [](const std::shared_ptr<Buffer>& buffer) { return buffer->serial; });
        buffers_.erase(std::unique(buffers_.begin(), buffers_.end(), std::equal_to<std::shared_ptr<Buffer>>()),
                       buffers_.end());
    }

    // Returns the tickets that must be done before the operation may be queued.
    std::vector<uint64_t> prepare() {
        queue_ = queueFor(effects_.stream, isLaunch_);
        QueuedInspection before{.stream = stream_};
        takeNewTensors(before);
        if (!queue_)
            return {};
        readResults(*queue_);
        std::vector<uint64_t> awaited;
        bool needsTicket = false;
        for (const std::shared_ptr<Buffer>& buffer : buffers_) {
            if (!isInOwnStream(*buffer) && !queue_->isDone(buffer->contents.readyTicket))
                awaited.push_back(buffer->contents.readyTicket);
            needsTicket |= writePattern(*buffer);
            if (readsNumbers() && hasReadableNumbers(*buffer) && !buffer->contents.isSummarised)
                before.items.push_back({buffer, ReadsNumbers});
        }
        if (!before.items.empty() || needsTicket)
            queueBefore(before);
        return awaited;
    }

    // Returns the ticket of the inspection after it, or 0.
    uint64_t follow() {
        QueuedInspection after = inspectionAfter();
        const auto hasStream = [](const std::shared_ptr<Buffer>& buffer) { return buffer->stream != 0; };
        const bool isNeeded = isLaunch_ || std::ranges::any_of(buffers_, hasStream);
        const bool lacksNumbers = hasChecks(NanCheck) && (after.checks & NanCheck) == 0;
        hasItemsAfter_ = !after.items.empty();
        const uint64_t ticket = queue_ && isNeeded ? queue_->add(std::move(after), operation_.stream) : 0;
        for (const std::shared_ptr<Buffer>& buffer : buffers_) {
            buffer->contents.isSummarised = false;
            if (isInOwnStream(*buffer))
                buffer->contents.lastTicket = ticket;
        }
        if (ticket != 0)
            for (const QueuedInspection::Item& item : queue_->waiting.back().items)
                item.buffer->contents.isSummarised = (item.steps & ReadsNumbers) != 0;
        for (const std::shared_ptr<const Work>& work : kernels_) {
            if (ticket == 0)
                noteGap(*work->kernel, Uninspected);
            else if (lacksNumbers)
                noteGap(*work->kernel, UnknownNumbers);
        }
        return ticket;
    }

    QueuedInspection inspectionAfter() const {
        QueuedInspection after{
            .stream = stream_, .kernels = {kernels_.begin(), kernels_.end()}, .isBackward = effects_.isBackward};
        if (!isLaunch_ || !queue_)
            return after;
        after.operation = recordOf(operation_);
        const auto isOpenTo = [this](CheckBit check) {
            const auto lacksIt = [check](const auto& work) { return (checksInside(*work->kernel) & check) == 0; };
            return hasChecks(check) && std::ranges::any_of(kernels_, lacksIt);
        };
        const bool judgesNumbers = readsNumbers() && isOpenTo(NanCheck);
        const bool judgesPatterns = isOpenTo(MemoryCheck);
        bool hasNumbers = false;
        for (const std::shared_ptr<Buffer>& buffer : buffers_) {
            uint32_t steps = judgesPatterns && hasPattern(*buffer) ? uint32_t(ChecksPattern) : 0;
            if (judgesNumbers && hasReadableNumbers(*buffer) && isInOwnStream(*buffer))
                steps |= ReadsNumbers;
            else if (buffer->element.size == 0 || (buffer->element.isFloating() && !hasReadableNumbers(*buffer)))
                ++after.unreadBuffers;
            hasNumbers |= (steps & ReadsNumbers) != 0;
            if (steps != 0)
                after.items.push_back({buffer, steps});
        }
        const bool hasOnlyIntegers = std::ranges::all_of(buffers_, [](const std::shared_ptr<Buffer>& buffer) {
            return buffer->element.size != 0 && !buffer->element.isFloating();
        });
        if (isKnown_)
            after.checks = (judgesPatterns ? uint32_t(MemoryCheck) : 0U) |
                           (judgesNumbers && (hasNumbers || hasOnlyIntegers) ? uint32_t(NanCheck) : 0U);
        return after;
    }

    bool hasItemsAfter() const { return hasItemsAfter_; }
    InspectionQueue* queue() const { return queue_; }

private:
    void add(const std::shared_ptr<const Work>& work) {
        if (work->kernel)
            kernels_.push_back(work);
        isKnown_ &= work->isKnown;
        if (buffers_.empty())
            buffers_.reserve(work->buffers.size());
        for (const std::shared_ptr<Buffer>& buffer : work->buffers)
            if (!buffer->isFreed && buffer->context == effects_.stream.context)
                buffers_.emplace_back(buffer);
    }

    // In any other, a pool's block may be freed and used again while the agent's kernel still looks at it.
    bool isInOwnStream(const Buffer& buffer) const { return buffer.stream == 0 || buffer.stream == stream_; }

    bool readsNumbers() const { return hasChecks(NanCheck) && operation_.isAnyOf<Launch>(); }

    bool hasPattern(const Buffer& buffer) const {
        const Contents& contents = buffer.contents;
        return contents.patternTicket != 0 && isInOwnStream(buffer) &&
               (contents.patternStream == stream_ || queue_->isDone(contents.patternTicket));
    }

    // Returns whether it has.
    bool writePattern(Buffer& buffer) {
        const bool mayHaveOne = buffer.patternSize() > 0 && buffer.isOnGpuAlone() && !buffer.block.isOfGraph;
        if (!isLaunch_ || !hasChecks(MemoryCheck) || !mayHaveOne || buffer.contents.patternTicket != 0 ||
            !isInOwnStream(buffer))
            return false;
        const CUresult status =
            DRIVER(cuMemsetD8Async)(buffer.end(), patternByte, buffer.patternSize(), operation_.stream);
        if (status == CUDA_SUCCESS)
            patterned_.push_back(&buffer);
        return status == CUDA_SUCCESS;
    }

    // What was there before could be taken for a new NaN. It can be cleared only before any other work, which might
    // write the tensor through a pointer that the agent does not see.
    void takeNewTensors(QueuedInspection& before) const {
        std::vector<std::shared_ptr<Buffer>>& tensors = inspections().newTensors;
        for (const std::shared_ptr<Buffer>& tensor : tensors) {
            if (!queue_ || tensor->stream != stream_ || tensor->isFreed)
                continue;
            before.items.push_back({tensor, ClearsGarbage});
            tensor->contents.isSummarised = true;
        }
        tensors.clear();
    }

    void queueBefore(const QueuedInspection& before) {
        const uint64_t ticket = queue_->add(before, operation_.stream);
        for (const QueuedInspection::Item& item : before.items) {
            item.buffer->contents.isSummarised = ticket != 0;
            if (item.steps & ClearsGarbage)
                item.buffer->contents.readyTicket = ticket;
        }
        for (Buffer* buffer : patterned_) {
            buffer->contents.patternTicket = ticket;
            buffer->contents.patternStream = stream_;
        }
    }

    Operation& operation_;
    const Effects& effects_;
    uint64_t stream_;
    bool isLaunch_;
    bool isKnown_ = true;
    bool hasItemsAfter_ = false;
    InlineArena<256> arena_;
    std::pmr::vector<std::shared_ptr<const Work>> kernels_{&arena_};
    // The operation's effects own them.
    std::pmr::vector<std::reference_wrapper<const std::shared_ptr<Buffer>>> buffers_{&arena_};
    std::pmr::vector<Buffer*> patterned_{&arena_};
    InspectionQueue* queue_ = nullptr;
};

template <typename Step>
auto locked(Step step) {
    return asLockedAgent(inspections().lock, step);
}

// A kernel may be waiting for another thread, which therefore must not find the lock taken.
void await(const InspectionQueue& queue, uint64_t ticket, CUstream stream, Clock::duration limit) {
    const auto isOver = [&] { return queue.isDone(ticket) || isFault(DRIVER(cuStreamQuery)(stream)); };
    comesTrue([&] { return locked(isOver); }, [limit] { return limit; });
}

CUresult inspectWork(Operation& operation, const Next& next) {
    constexpr Clock::duration patience = std::chrono::seconds(defaultHoldSeconds);
    InspectedOperation inspected(operation);
    for (const uint64_t ticket : locked([&] { return inspected.prepare(); }))
        await(*inspected.queue(), ticket, operation.stream, patience);
    if (const auto* launch = operation.as<Launch>(); launch && !mailbox()->isPolled)
        recordBuffersOfLaunch(launch->number, *operation.effects->work);
    const CUresult status = next();
    if (isFault(status))
        locked([&] { explainFault(inspected.inspectionAfter()); });
    if (status != CUDA_SUCCESS)
        return status;
    const uint64_t ticket = locked([&] { return inspected.follow(); });
    if (ticket != 0 && !mailbox()->isPolled && inspected.hasItemsAfter())
        await(*inspected.queue(), ticket, operation.stream, patience);
    // Otherwise the host has not waited, and the next operation will read them soon enough.
    if (!mailbox()->isPolled || operation.isAnyOf<Transfer>())
        locked(readAllResults);
    return status;
}

void noteNewTensor(const std::shared_ptr<Buffer>& buffer) {
    if (!hasChecks(NanCheck) || !hasReadableNumbers(*buffer) || buffer->followsUseElsewhere || buffer->block.isOfGraph)
        return;
    const std::lock_guard lock(inspections().lock);
    std::erase_if(inspections().newTensors, [](const auto& tensor) { return tensor->isFreed.load(); });
    inspections().newTensors.push_back(buffer);
}

} // namespace

CUresult inspectBuffers(Operation& operation, const Next& next) {
    if (operation.effects && operation.isAnyOf<Launch, GraphLaunch, Transfer>())
        return inspectWork(operation, next);
    if (operation.isAnyOf<ContextEnd>())
        finishInspections();
    const CUresult status = next();
    if (isFault(status))
        locked([] { explainFault(std::nullopt); });
    if (status == CUDA_SUCCESS && operation.effects && operation.isAnyOf<Allocation>())
        noteNewTensor(operation.effects->buffer);
    else if (operation.isAnyOf<Ordering>())
        locked(readAllResults);
    if (operation.isAnyOf<ContextEnd>())
        locked([] {
            std::erase_if(inspections().byContext, [](const auto& entry) { return !entry.second.hasContext(); });
            inspections().hasFaulted = false;
        });
    return status;
}

void finishInspections() {
    const auto areAllRead = [] {
        // The program may have learnt of a fault from a call that is no operation.
        explainFault(std::nullopt);
        readAllResults();
        return std::ranges::all_of(inspections().byContext,
                                   [](const auto& entry) { return entry.second.waiting.empty(); });
    };
    comesTrue([&] { return locked(areAllRead); }, [] { return Clock::duration(1s); });
}

} // namespace warplight::agent
