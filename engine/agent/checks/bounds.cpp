// The `memory` check, as far as it goes without a look inside kernels.
#include "engine/agent/checks/coverage.h"
#include "engine/agent/checks/inspection.h"

#include "engine/agent/journal/operation_findings.h"
#include "engine/agent/memory/checked_memory.h"
#include "engine/agent/order/proof.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

struct FreedUses {
    std::mutex lock;
    // Whether a kernel uses the pointer at one place among its arguments.
    std::map<std::pair<uint64_t, uint32_t>, std::optional<bool>> isTouchedByKernelAndPlace;
};

constexpr auto freedUses = neverDestroyed<FreedUses>;

void recordAbout(OperationFlaw flaw, const OperationRecord& operation, Touch touch, const Buffer& buffer,
                 uint64_t offset, bool isNote = false) {
    recordFinding({.flaw = flaw,
                   .isNote = isNote,
                   .offset = offset,
                   .sides = {OperationSide{operation, touch}},
                   .buffers = NamedBuffers::of(buffer.described())});
}

// A kernel may be given a pointer that it does not use. Within a structure, it need not even be meant as one.
std::optional<bool> touchesFreedBuffer(const Work& work, const BufferUse& use) {
    if (!work.kernel)
        return true;
    const std::lock_guard locked(freedUses().lock);
    const auto [known, isNew] = freedUses().isTouchedByKernelAndPlace.try_emplace({work.kernel->digest, use.place});
    if (isNew)
        known->second = touchesBuffer(work, use.buffer);
    return known->second;
}

// The driver may have given the address to something that the agent does not follow.
bool isStillFree(const Buffer& buffer) {
    return buffer.kind == MemoryKind::Pooled || isInQuarantine(buffer.address) ||
           !asAgent([&] { return driverHasMemoryAt(buffer.address); });
}

// Whether the work may well use a buffer that is gone.
bool isSuspect(const BufferUse& use, const PlacedWork& placed) {
    const Buffer& buffer = *use.buffer;
    const bool isPooled = buffer.kind == MemoryKind::Pooled;
    // A graph keeps its pointers, whatever has come to lie at their addresses.
    if (!use.wasFreed)
        return placed.record.isInGraph && buffer.isFreed && !buffer.block.isOfGraph;
    // The host's freed memory may be anyone's by now, and the driver itself refuses a copy with the GPU's.
    if (buffer.kind == MemoryKind::PinnedHost || (!placed.work->kernel && !isPooled))
        return false;
    // Pools use their addresses again all the time, so the leftovers in a structure often point into freed blocks.
    return (use.isCertain || (use.address == buffer.address && !isPooled)) && isStillFree(buffer);
}

void checkFreedBuffers(const PlacedWork& placed) {
    for (const BufferUse& use : placed.work->uses) {
        const std::optional<bool> touches = isSuspect(use, placed) ? touchesFreedBuffer(*placed.work, use) : false;
        if (touches.value_or(use.isCertain))
            recordAbout(OperationFlaw::UseAfterFree, placed.record, use.touch, *use.buffer,
                        use.address - use.buffer->address, !touches);
    }
}

// The driver knows only where a pool's segment ends.
void checkCopy(const PlacedWork& placed) {
    for (const BufferUse& use : placed.work->uses) {
        const Buffer& buffer = *use.buffer;
        const bool isLiveBlock = buffer.kind == MemoryKind::Pooled && !use.wasFreed && !buffer.block.isOfGraph;
        if (isLiveBlock && !use.rows.isEmpty() && use.rows.end() > buffer.end())
            recordAbout(OperationFlaw::CopyOverrun, placed.record, use.touch, buffer, use.rows.end() - buffer.address);
    }
}

void addSuspectBuffers(const Work& work, NamedBuffers& named) {
    for (const BufferUse& use : work.uses) {
        const auto isThatOne = [&use](const NamedBuffer& each) { return each.record.serial == use.buffer->serial; };
        // A pool's freed block still has its memory.
        const bool mayBeCause = !use.wasFreed || use.buffer->kind != MemoryKind::Pooled;
        if (mayBeCause && std::ranges::none_of(named.listed(), isThatOne))
            named.add({use.buffer->described()});
    }
}

} // namespace

CUresult checkBounds(Operation& operation, const Next& next) {
    if (!operation.effects)
        return next();
    const auto* launch = operation.as<Launch>();
    // A graph may fault in such a buffer. Of a launch, it is known only afterwards whether a copy has checked it.
    const auto check = [&operation] {
        for (const PlacedWork& placed : allWorkOf(operation)) {
            checkFreedBuffers(placed);
            checkCopy(placed);
        }
    };
    if (!launch)
        check();
    const CUresult status = next();
    if (launch && status == CUDA_SUCCESS && (checksInside(*launch->kernel) & MemoryCheck) == 0 &&
        std::ranges::any_of(operation.effects->work->uses, &BufferUse::wasFreed))
        check();
    return status;
}

void judgePatterns(const QueuedInspection& inspection, const InspectionQueue& queue) {
    for (size_t index = 0; index < inspection.items.size(); ++index) {
        const Buffer& buffer = *inspection.items[index].buffer;
        const uint32_t invertedFirst = queue.summaryOf(inspection.firstTicket + index).invertedFirstDamage;
        if (invertedFirst != 0 && inspection.operation)
            recordAbout(OperationFlaw::Overrun, *inspection.operation, Touch::Write, buffer,
                        buffer.size + ~invertedFirst);
    }
}

void recordBuffersOfLaunch(uint64_t number, const Work& work) {
    auto& launches = shared()->journal.operations.recentLaunches;
    LaunchBuffers& launch = launches[number % launches.size()];
    launch = {number};
    addSuspectBuffers(work, launch.buffers);
}

void blameForIllegalAddress(const QueuedInspection& inspection) {
    OperationFinding finding{.flaw = OperationFlaw::IllegalAddress,
                             .sides = {OperationSide{inspection.operation.value()}}};
    for (const std::shared_ptr<const Work>& work : inspection.kernels)
        addSuspectBuffers(*work, finding.buffers);
    recordFinding(finding);
}

} // namespace warplight::agent
