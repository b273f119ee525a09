#pragma once

#include "engine/agent/buffers/effects.h"
#include "engine/agent/driver/contexts.h"
#include "engine/protocol/inspection.h"

#include <deque>

namespace warplight::agent {

// The buffers that are looked at in one place of a stream. Without any, it only tells when the stream has come there.
struct QueuedInspection {
    struct Item {
        std::shared_ptr<Buffer> buffer;
        uint32_t steps = 0;
    };

    std::vector<Item> items;
    uint64_t stream = 0;
    // Of one that follows a launch or a graph.
    std::optional<OperationRecord> operation;
    std::vector<std::shared_ptr<const Work>> kernels;
    uint32_t checks = 0; // The CheckBits of those that it makes.
    uint32_t unreadBuffers = 0;
    bool isBackward = false;

    uint64_t firstTicket = 0;
    uint64_t lastTicket() const { return firstTicket + std::max<size_t>(items.size(), 1) - 1; }
};

// The inspections of one context, from their launch until their results have been read. The host never waits for one
// unless it is asked to, so the program keeps its speed and its overlap. The caller works as the agent.
class InspectionQueue : NotCopyable {
public:
    // In the current context.
    InspectionQueue();
    ~InspectionQueue();

    bool isUsable() const { return sums_ != 0; }
    bool hasContext() const { return isAlive(context_, contextId_); }
    // After a fault, the driver no longer tells which context is the current one.
    CUresult statusOfContext() const { return probe_ ? DRIVER(cuEventQuery)(probe_) : CUDA_SUCCESS; }
    bool hasRoomFor(size_t buffers) const;
    // Returns its last ticket, or 0 if the driver has refused it.
    uint64_t add(QueuedInspection inspection, CUstream stream);
    bool isDone(uint64_t ticket) const;
    bool isDone(const QueuedInspection& inspection) const;
    const BufferSummary& summaryOf(uint64_t ticket) const { return summaries_[ticket % summaryCount]; }

    std::deque<QueuedInspection> waiting; // The oldest first. Whoever has read one takes it out.

private:
    CUresult launch(const QueuedInspection& inspection, size_t first, CUstream stream) const;

    CUcontext context_;
    uint64_t contextId_;
    CUfunction kernel_ = nullptr;
    CUevent probe_ = nullptr;
    BufferSummary* summaries_; // They outlast the context.
    CUdeviceptr results_ = 0;  // The GPU's address for them.
    CUdeviceptr sums_ = 0;
    uint64_t nextTicket_ = 1;
};

// A queue is used under its owner's lock, and with calls that a capture in another stream would otherwise forbid.
template <typename Lock, typename Step>
auto asLockedAgent(Lock& lock, Step step) {
    const std::lock_guard locked(lock);
    return asAgent([&step] {
        std::optional<RelaxedCapture> relaxed;
        if (isCapturing())
            relaxed.emplace();
        return step();
    });
}

} // namespace warplight::agent
