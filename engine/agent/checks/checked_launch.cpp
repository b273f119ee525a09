#include "engine/agent/checks/checked_launch.h"

#include "engine/agent/checks/global_shadow.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/memory/addresses.h"
#include "engine/agent/memory/checked_memory.h"
#include "engine/protocol/control_block.h"
#include "engine/protocol/family.h"
#include "engine/protocol/shared_memory.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <unistd.h>

namespace warplight::agent {
namespace {

// What all copies of a context use, one at a time.
struct CheckScratch {
    CUdeviceptr leases = 0;
    CUdeviceptr pool = 0;
    CUdeviceptr poisonMarks = 0;
    bool areMarksBlank = true;
    CUdeviceptr origins = 0;
    GlobalShadow globalShadow;
};

// The host has stopped waiting for it.
struct RunningLaunch {
    std::vector<CheckedKernel> kernels;
    uint64_t number = 0;
    uint64_t ordinal = 0;
    CUevent end = nullptr;
};

struct CheckedLaunches {
    std::mutex lock;
    std::map<uint64_t, CheckScratch> scratchByContext;
    std::vector<RunningLaunch> running;
    std::atomic<bool> hasRunning;
};

constexpr auto checkedLaunches = neverDestroyed<CheckedLaunches>;

// Returns whether the memory is there.
bool allocateOnce(CUdeviceptr& address, uint64_t size, CUstream stream) {
    if (!address)
        address = allocateForChecks(size, stream);
    return address != 0;
}

// The AddressQuestion and the LaunchNotes follow a copy's evidence, and the AddressAnswers follow its tallies.
AddressQuestion& questionOf(const Copy& copy) {
    return *reinterpret_cast<AddressQuestion*>(copy.evidence + copy.needs.sites);
}

LaunchNotes& notesOf(const Copy& copy) {
    return *reinterpret_cast<LaunchNotes*>(&questionOf(copy) + 1);
}

CUdeviceptr answersOf(const Copy& copy) {
    return copy.tallies + copy.needs.sites * sizeof(Tally);
}

bool allocateRecords(Copy& copy, CUstream stream) {
    if (!copy.evidence) {
        // So that it shares no page with pinned memory of the program's, which `order` may close to the host.
        const size_t size =
            copy.needs.sites * sizeof(Evidence) + sizeof(AddressQuestion) + sizeof(LaunchNotes) + size_t(getpagesize());
        if (DRIVER(cuMemHostAlloc)(reinterpret_cast<void**>(&copy.evidence), size, CU_MEMHOSTALLOC_DEVICEMAP) !=
            CUDA_SUCCESS)
            return false;
        std::memset(copy.evidence, 0, size);
    }
    return allocateOnce(copy.tallies, copy.needs.sites * sizeof(Tally) + sizeof(AddressAnswers), stream);
}

template <typename Predicate>
bool isAnyRunning(Predicate matches) {
    return std::ranges::any_of(checkedLaunches().running, [&](const RunningLaunch& launch) {
        return std::ranges::any_of(launch.kernels, [&](const CheckedKernel& each) { return matches(*each.copy); });
    });
}

void beginListening(const Copy& copy, CUstream stream) {
    AddressQuestion& question = questionOf(copy);
    if (question.wasAsked)
        DRIVER(cuMemsetD8Async)(answersOf(copy), 0, offsetof(AddressAnswers, ranges), stream);
    question = {.isListening = 1};
    notesOf(copy) = {.hasEqualWrites = notesOf(copy).hasEqualWrites};
}

void answerQuestionOf(const Copy& copy) {
    AddressQuestion& question = questionOf(copy);
    if (!question.isListening || std::atomic_ref(question.isOpen).load() == 0)
        return;
    question.answer = answerAboutAddress(copy.context, question.address);
    publish(question.isOpen, 0U);
}

bool assignScratch(const Copy& copy, CheckScratch& scratch, CUstream stream, CheckControl& control) {
    if (copy.needs.usesBlockShadows) {
        if (!allocateOnce(scratch.leases, maxBlockShadows * sizeof(ShadowLease), stream) ||
            !allocateOnce(scratch.pool, poolSize, stream))
            return false;
        control.leases = scratch.leases;
        control.pool = scratch.pool;
    }
    if (copy.needs.marksPoison) {
        if (!allocateOnce(scratch.poisonMarks, poisonMarkCount, stream))
            return false;
        if (!scratch.areMarksBlank)
            DRIVER(cuMemsetD8Async)(scratch.poisonMarks, 0, poisonMarkCount, stream);
        scratch.areMarksBlank = false;
        control.poisonMarks = scratch.poisonMarks;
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

void takeNotes(CheckedKernel& kernel, CheckScratch& scratch) {
    const LaunchNotes& notes = notesOf(*kernel.copy);
    CountedLaunch& count = kernel.count.value();
    if (notes.hasSkippedBlocks)
        count.withdraw(kernel.copy->needs.checksOnShadow, SkippedBlocks);
    if (notes.hasLostTrack)
        count.withdraw(kernel.copy->needs.checksOnShadow, LostTrack);
    if (notes.lacksPages)
        count.withdraw(RaceCheck, NoGlobalShadow);
    if (notes.hasUnseenWrite)
        markAllWritten();
    scratch.globalShadow.takeNotes(notes);
}

void noteFault(CUresult status, uint64_t launch) {
    CheckJournal& journal = shared()->journal.checks;
    if (journal.fault != 0)
        return;
    journal.fault = status;
    journal.faultedLaunch = launch;
}

// For a launch that has ended with this status. `stream` is one in which the agent may read. Returns whether any
// finding is new.
bool collect(RunningLaunch& launch, CUresult status, CUstream stream, bool canRead) {
    if (status != CUDA_SUCCESS)
        noteFault(status, launch.number);
    bool hasNews = false;
    for (CheckedKernel& kernel : launch.kernels) {
        Copy& copy = *kernel.copy;
        CheckScratch& scratch = checkedLaunches().scratchByContext[copy.context];
        if (questionOf(copy).wasUnjudged)
            kernel.count.value().withdraw(MemoryCheck, UnjudgedAddress);
        if (status == CUDA_SUCCESS && copy.needs.marksPoison && copy.checkControl.poisonMarks) {
            uint64_t& hasPoisonMark = copy.evidence[0].thread;
            scratch.areMarksBlank = !hasPoisonMark;
            hasPoisonMark = 0;
        }
        takeNotes(kernel, scratch);
        const bool hasNoFinding = status == CUDA_SUCCESS && copy.evidence[0].flaw == Flaw::None;
        if (hasNoFinding && kernel.count.value().isSeenBy(RaceCheck) && !notesOf(copy).hasEqualWrites)
            copy.raceFree.add(kernel.patternKey);
        hasNews |= recordFindings(copy, launch.ordinal, stream, canRead);
    }
    return hasNews;
}

// With the lock. The launch's own stream may be gone or busy, so the agent reads in a new one.
bool collectLate(RunningLaunch& launch, CUresult status) {
    CUstream stream = nullptr;
    if (status == CUDA_SUCCESS && launch.kernels.front().copy->context == currentContextId())
        DRIVER(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING);
    for (CheckedKernel& kernel : launch.kernels)
        kernel.count.value().setRunning(false);
    const bool hasNews = collect(launch, status, stream, stream != nullptr);
    if (stream)
        DRIVER(cuStreamDestroy)(stream);
    DRIVER(cuEventDestroy)(launch.end);
    return hasNews;
}

// With the lock. What a launch that still runs has found so far is taken too.
void collectRunningLaunches() {
    CheckedLaunches& all = checkedLaunches();
    bool hasNews = false;
    for (auto launch = all.running.begin(); launch != all.running.end();) {
        const CUresult status = DRIVER(cuEventQuery)(launch->end);
        if (status != CUDA_ERROR_NOT_READY) {
            hasNews |= collectLate(*launch, status);
            launch = all.running.erase(launch);
            continue;
        }
        for (const CheckedKernel& kernel : launch->kernels)
            hasNews |= recordFindings(*kernel.copy, launch->ordinal, nullptr, false);
        ++launch;
    }
    all.hasRunning = !all.running.empty();
    if (hasNews)
        lockAndAsk(Question::NewFindings);
}

// Takes the findings of launches that have ended since the host stopped waiting for them.
void collectLateFindings() {
    if (!checkedLaunches().hasRunning)
        return;
    // Whoever has the lock may be waiting for a kernel that needs this thread.
    const std::unique_lock locked(checkedLaunches().lock, std::try_to_lock);
    if (locked)
        asAgent([] {
            const RelaxedCapture relaxed;
            collectRunningLaunches();
        });
}

// Returns whether that has made room.
bool releaseGlobalShadow() {
    const std::unique_lock locked(checkedLaunches().lock, std::try_to_lock);
    if (!locked || checkedLaunches().hasRunning || isCapturing())
        return false;
    return asAgent([] { return checkedLaunches().scratchByContext[currentContextId()].globalShadow.release(); });
}

void leaveRunning(RunningLaunch launch, CUstream stream) {
    // It comes before the CUDA runtime's own handler, which ends the context.
    [[maybe_unused]] static const int isRegistered = atexit(collectLateFindings);
    for (CheckedKernel& kernel : launch.kernels)
        kernel.count.value().setRunning(true);
    launch.end = eventAfter(stream);
    if (!launch.end)
        return;
    checkedLaunches().running.push_back(std::move(launch));
    collectRunningLaunches();
}

} // namespace

CheckedLaunch::CheckedLaunch(Kind kind, CUstream stream, uint64_t number, uint64_t ordinal)
    : kind_(kind), stream_(stream), number_(number), ordinal_(ordinal), lock_(checkedLaunches().lock, std::defer_lock) {
}

bool CheckedLaunch::prepare(const Launch& launch, const std::shared_ptr<Copy>& copy) {
    if (copy->needs.sites == 0)
        return true;
    const RelaxedCapture relaxed;
    if (!lock_) {
        lock_.lock();
        collectRunningLaunches();
    }
    if (!allocateRecords(*copy, stream_))
        return false;
    CheckControl control{.tallies = copy->tallies,
                         .evidence = reinterpret_cast<uint64_t>(copy->evidence),
                         .notes = reinterpret_cast<uint64_t>(&notesOf(*copy)),
                         .addressQuestion = reinterpret_cast<uint64_t>(&questionOf(*copy)),
                         .addressAnswers = answersOf(*copy),
                         .raceAddress = launch.race.address,
                         .raceTouches = launch.race.touches,
                         .raceFinding = launch.race.finding,
                         .stops = !mailbox()->isPolled && !copy->needs.neverStops,
                         .isQuiet = kind_ == Kind::Replay};
    CheckScratch& scratch = checkedLaunches().scratchByContext[copy->context];
    if (copy->needs.passesOrigins && !allocateOnce(scratch.origins, originTableSize, stream_))
        return false;
    control.originTable = copy->needs.passesOrigins ? scratch.origins : 0;
    // The kernels of a graph may run side by side.
    const bool isAlone =
        kind_ != Kind::Graph && !isAnyRunning([&](const Copy& other) { return other.context == copy->context; });
    if (!isAlone)
        markAllWritten();
    if (isAlone && !assignScratch(*copy, scratch, stream_, control))
        return false;
    const std::string patternKey = kind_ == Kind::Kernel ? patternKeyOf(copy->needs.races.pattern, launch) : "";
    const bool watchesGlobal =
        isAlone && copy->needs.races.watchesAny && kind_ != Kind::Replay && !copy->raceFree.contains(patternKey);
    if (watchesGlobal)
        control.globalShadow = scratch.globalShadow.prepare(*copy, launch);
    if (!publishShadowMemory(copy->context, stream_, control))
        return false;
    // Another launch that still runs this copy must never see half of a change. Empty bounds are right for any launch.
    if (!publishBounds(*copy, isAlone ? launch.arguments : KernelArguments{}, stream_))
        return false;
    // What the driver says now may not hold for that other launch.
    if (!isAnyRunning([&](const Copy& other) { return &other == copy.get(); }))
        beginListening(*copy, stream_);
    if (control != copy->checkControl)
        DRIVER(cuMemcpyHtoDAsync)(copy->control + offsetof(ControlBlock, checks), &control, sizeof control, stream_);
    copy->checkControl = control;
    shared()->journal.checks.currentOrdinal = ordinal_;
    if (copy->needs.usesHeap)
        noteDeviceHeap();
    kernels_.push_back({.copy = copy, .patternKey = patternKey});
    if (kind_ == Kind::Replay)
        return true;
    CountedLaunch& count = kernels_.back().count.emplace(launch.kernel.get(), copy->needs.wholeChecks);
    if (!isAlone)
        count.withdraw(copy->needs.checksOnShadow, kind_ == Kind::Graph ? InGraph : BesideOtherLaunch);
    if (watchesGlobal && control.globalShadow.pages == 0)
        count.withdraw(RaceCheck, NoGlobalShadow);
    return true;
}

void CheckedLaunch::answerQuestions() const {
    for (const CheckedKernel& kernel : kernels_)
        answerQuestionOf(*kernel.copy);
}

// With CUDA_LAUNCH_BLOCKING=1, and for a graph that copies pageable memory, the driver does not return until the kernel
// has ended. So another thread has to answer.
CUresult CheckedLaunch::start(const std::function<CUresult()>& launch) {
    static const bool blocks = numberIn(getenv("CUDA_LAUNCH_BLOCKING")).value_or(0) != 0;
    startedAt_ = Clock::now();
    if (!(blocks || kind_ == Kind::Graph) || kernels_.empty() || !hasChecks(MemoryCheck))
        return launch();
    const SideTask answering([this] { answerQuestions(); });
    return launch();
}

void CheckedLaunch::cancel(CUresult status) {
    // A launch that blocks has run by then, and may have findings.
    if (isFault(status))
        return finish();
    for (CheckedKernel& kernel : kernels_)
        if (kernel.count)
            kernel.count->cancel();
}

CUresult CheckedLaunch::awaitEnd() {
    using namespace std::chrono_literals;
    // A kernel that waits for the host would never end. Any other can only be held up by one before it in its stream.
    const bool mayWait = std::ranges::any_of(kernels_, [](const auto& each) { return each.copy->needs.mayWait != 0; });
    const Clock::duration timeout = mayWait ? std::chrono::seconds(defaultHoldSeconds) : 120s;
    const auto answerAndQuery = [this] {
        answerQuestions();
        return DRIVER(cuStreamQuery)(stream_);
    };
    const CUresult status = poll(answerAndQuery, [timeout] { return timeout; });
    for (const CheckedKernel& kernel : kernels_) {
        questionOf(*kernel.copy).isListening = 0;
        kernel.copy->runningTime = kernel.copy->runningTime.load() + (Clock::now() - startedAt_);
    }
    return status;
}

void CheckedLaunch::finish() {
    if (kernels_.empty())
        return;
    const RelaxedCapture relaxed;
    const CUresult status = awaitEnd();
    if (kind_ == Kind::Replay)
        return;
    if (std::ranges::any_of(kernels_, [](const CheckedKernel& each) { return !each.copy->needs.tracksWrites; }))
        markAllWritten();
    RunningLaunch launch{std::move(kernels_), number_, ordinal_};
    if (status == CUDA_ERROR_NOT_READY)
        return leaveRunning(std::move(launch), stream_);
    const bool hasNews = collect(launch, status, stream_, status == CUDA_SUCCESS);
    lock_.unlock();
    if (hasNews)
        lockAndAsk(Question::NewFindings);
}

CUresult makeRoomForAllocation(Operation& /*operation*/, const Next& next) {
    const CUresult status = next();
    const bool hasMadeRoom = status == CUDA_ERROR_OUT_OF_MEMORY ? releaseGlobalShadow() : false;
    return hasMadeRoom ? next() : status;
}

CUresult collectFindings(Operation& operation, const Next& next) {
    if (operation.isAnyOf<ContextEnd>())
        collectLateFindings();
    // To a checked kernel that is still running, memory in quarantine would be gone too early.
    if (auto* release = operation.as<Release>(); release && operation.namesStream && checkedLaunches().hasRunning)
        release->mayBeDelayed = false;
    const CUresult status = next();
    const auto* ordering = operation.as<Ordering>();
    const bool mayHaveWaited =
        ordering ? ordering->kind == Ordering::Kind::HostWait : operation.isAnyOf<Transfer, Release>();
    if (mayHaveWaited)
        collectLateFindings();
    if (mayHaveWaited && isFault(status))
        noteFault(status, shared()->journal.launchCount);
    return status;
}

} // namespace warplight::agent
