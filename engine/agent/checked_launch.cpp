#include "engine/agent/checked_launch.h"

#include "engine/agent/checked_memory.h"
#include "engine/agent/contexts.h"
#include "engine/protocol/control_block.h"
#include "engine/protocol/shared_memory.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace warplight::agent {
namespace {

// What all copies of a context use in turn.
struct CheckNotes {
    CUdeviceptr leases = 0;
    CUdeviceptr pool = 0;
    CUdeviceptr updates = 0;
    bool areUpdatesBlank = true;
    uint32_t skippedBlocks = 0;
    CUevent unfinished = nullptr; // Follows a launch that was not waited for to its end.
};

struct CheckedLaunches {
    std::mutex turn;
    std::map<uint64_t, CheckNotes> notesByContext;
};

CheckedLaunches& checkedLaunches() {
    static auto* instance = new CheckedLaunches;
    return *instance;
}

// Returns whether the memory is there.
bool allocateOnce(CUdeviceptr& address, uint64_t size, CUstream stream) {
    if (!address)
        address = allocateForChecks(size, stream);
    return address != 0;
}

bool allocateRecords(Copy& copy, CUstream stream) {
    if (!copy.evidence) {
        const size_t size = copy.needs.sites * sizeof(Evidence);
        if (DRIVER(cuMemHostAlloc)(reinterpret_cast<void**>(&copy.evidence), size, CU_MEMHOSTALLOC_DEVICEMAP) !=
            CUDA_SUCCESS)
            return false;
        std::memset(copy.evidence, 0, size);
    }
    return allocateOnce(copy.tallies, copy.needs.sites * sizeof(Tally), stream);
}

bool isFreeOfEarlierLaunch(CheckNotes& notes) {
    if (notes.unfinished && DRIVER(cuEventQuery)(notes.unfinished) != CUDA_ERROR_NOT_READY) {
        DRIVER(cuEventDestroy)(notes.unfinished);
        notes.unfinished = nullptr;
    }
    return !notes.unfinished;
}

bool lendNotes(const Copy& copy, CheckNotes& notes, CUstream stream, CheckControl& control) {
    constexpr uint64_t updatesSize = sizeof(uint64_t) << updateIndexBits;
    if (copy.needs.usesDesks) {
        if (!allocateOnce(notes.leases, (maxDesks + 1) * sizeof(DeskLease), stream) ||
            !allocateOnce(notes.pool, poolSize, stream))
            return false;
        control.leases = notes.leases;
        control.pool = notes.pool;
    }
    if (copy.needs.notesUpdates || copy.needs.marksPoison) {
        if (!allocateOnce(notes.updates, updatesSize, stream))
            return false;
        if (!notes.areUpdatesBlank)
            DRIVER(cuMemsetD8Async)(notes.updates, 0, updatesSize, stream);
        notes.areUpdatesBlank = false;
        control.updates = notes.updates;
    }
    return true;
}

bool publishBounds(Copy& copy, const KernelArguments& arguments, CUstream stream) {
    std::vector<Bounds> bounds;
    for (const ArgumentPointer& place : std::span(copy.needs.pointers).first(copy.needs.pointerCount))
        bounds.push_back(goodBoundsAround(copy.context, pointerAt(place, arguments, copy.function), stream));
    if (bounds == copy.bounds)
        return true;
    size_t size = 0;
    if (!copy.boundsAddress)
        DRIVER(cuModuleGetGlobal)(&copy.boundsAddress, &size, copy.module, boundsSymbol);
    if (DRIVER(cuMemcpyHtoDAsync)(copy.boundsAddress, bounds.data(), std::span(bounds).size_bytes(), stream) !=
        CUDA_SUCCESS)
        return false;
    copy.bounds = bounds;
    return true;
}

// Returns whether any is new. The tallies can be read only once the launch has ended well.
bool recordFindings(Copy& copy, uint64_t ordinal, CUstream stream, bool hasEnded) {
    if (copy.evidence[0].flaw == Flaw::None)
        return false;
    std::vector<Tally> tallies(copy.needs.sites);
    const bool hasTallies = hasEnded ? readFromGpu(tallies.data(), copy.tallies, tallies.size(), stream) : false;
    CheckJournal& journal = shared()->journal.checks;
    const uint32_t countBefore = journal.findingCount;
    for (uint32_t site = 1; site < copy.needs.sites; ++site) {
        if (copy.evidence[site].flaw == Flaw::None)
            continue;
        if (!copy.findings.contains(site) && journal.findingCount < journal.findings.size()) {
            copy.findings[site] = &journal.findings[journal.findingCount];
            *copy.findings[site] = {copy.number, site, ordinal, tallies[site], copy.evidence[site]};
            publish(journal.findingCount, journal.findingCount + 1);
        }
        if (hasTallies && copy.findings.contains(site))
            copy.findings[site]->tally = tallies[site];
    }
    return journal.findingCount != countBefore;
}

void countSkippedBlocks(CheckNotes& notes, CUstream stream) {
    DeskLease counter{};
    if (!readFromGpu(&counter, notes.leases, 1, stream))
        return;
    shared()->journal.checks.skippedBlocks += counter.owner - notes.skippedBlocks;
    notes.skippedBlocks = counter.owner;
}

} // namespace

CheckedLaunch::CheckedLaunch(Kind kind, CUstream stream, uint64_t number, uint64_t ordinal)
    : kind_(kind), stream_(stream), number_(number), ordinal_(ordinal), turn_(checkedLaunches().turn, std::defer_lock) {
}

bool CheckedLaunch::prepare(const std::shared_ptr<Copy>& copy, const KernelArguments& arguments) {
    if (copy->needs.sites == 0)
        return true;
    if (!turn_)
        turn_.lock();
    const RelaxedCapture relaxed;
    if (!allocateRecords(*copy, stream_))
        return false;
    CheckControl control{copy->tallies, reinterpret_cast<uint64_t>(copy->evidence)};
    control.trustsFronts = kind_ != Kind::Graph && !copy->needs.usesHeap;
    control.stops = !mailbox()->isPolled && !copy->needs.neverStops;
    control.isQuiet = kind_ == Kind::Replay;
    CheckNotes& notes = checkedLaunches().notesByContext[copy->context];
    // The kernels of a graph may run side by side.
    const bool isAlone = kind_ != Kind::Graph && isFreeOfEarlierLaunch(notes);
    if (!isAlone)
        markAllWritten();
    if (isAlone && !lendNotes(*copy, notes, stream_, control))
        return false;
    if (!publishMemoryMap(copy->context, stream_, control))
        return false;
    // Another launch that still runs this copy must never see half of a change. Empty bounds are right for any launch.
    if (!publishBounds(*copy, isAlone ? arguments : KernelArguments{}, stream_))
        return false;
    if (control != copy->checkControl)
        DRIVER(cuMemcpyHtoDAsync)(copy->control + offsetof(ControlBlock, checks), &control, sizeof control, stream_);
    copy->checkControl = control;
    shared()->journal.checks.currentOrdinal = ordinal_;
    shared()->journal.checks.runningLaunches = kind_ == Kind::Kernel;
    copies_.push_back(copy);
    return true;
}

void CheckedLaunch::finish() {
    using namespace std::chrono_literals;
    if (copies_.empty())
        return;
    const RelaxedCapture relaxed;
    CheckJournal& journal = shared()->journal.checks;
    // A kernel that waits for the host would never end. Any other can only be held up by one before it in its stream.
    const bool mayWait = std::ranges::any_of(copies_, [](const auto& copy) { return copy->needs.mayWait != 0; });
    const Clock::duration patience = mayWait ? std::chrono::seconds(unaskedPatience) : 120s;
    const CUresult status = poll([this] { return DRIVER(cuStreamQuery)(stream_); }, [patience] { return patience; });
    journal.runningLaunches = 0;
    if (kind_ == Kind::Replay)
        return;

    CheckNotes& notes = checkedLaunches().notesByContext[copies_.front()->context];
    journal.checkedLaunches += copies_.size();
    if (const Copy& first = *copies_.front();
        status == CUDA_SUCCESS && first.needs.marksPoison && first.checkControl.updates)
        notes.areUpdatesBlank = std::exchange(first.evidence[0].thread, 0) == 0;
    if (status == CUDA_SUCCESS && copies_.front()->checkControl.leases)
        countSkippedBlocks(notes, stream_);
    if (status != CUDA_SUCCESS && status != CUDA_ERROR_NOT_READY && journal.fault == 0) {
        journal.fault = status;
        journal.faultedLaunch = number_;
    }
    bool hasNews = false;
    for (const std::shared_ptr<Copy>& copy : copies_)
        hasNews |= recordFindings(*copy, ordinal_, stream_, status == CUDA_SUCCESS);
    if (status == CUDA_ERROR_NOT_READY) {
        ++journal.unfinishedLaunches;
        if (!notes.unfinished)
            DRIVER(cuEventCreate)(&notes.unfinished, CU_EVENT_DISABLE_TIMING);
        DRIVER(cuEventRecord)(notes.unfinished, stream_);
    }
    turn_.unlock();
    if (hasNews)
        askInTurn(Question::NewFindings);
}

void countLaunch(bool tracksWrites) {
    if (!hasChecks(~0U))
        return;
    __atomic_fetch_add(&shared()->journal.checks.launches, 1, __ATOMIC_RELAXED);
    if (!tracksWrites)
        markAllWritten();
}

} // namespace warplight::agent
