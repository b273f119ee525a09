#include "engine/agent/copies/choice.h"

#include "engine/agent/capture/capture.h"
#include "engine/agent/capture/flow_memory.h"
#include "engine/agent/checks/checked_launch.h"
#include "engine/agent/checks/global_shadow.h"
#include "engine/agent/copies/copies.h"
#include "engine/agent/copies/graphs.h"
#include "engine/agent/copies/triton.h"
#include "engine/agent/driver/contexts.h"
#include "engine/agent/replay/replay.h"
#include "engine/agent/replay/snapshot.h"
#include "engine/protocol/control_block.h"

#include <algorithm>
#include <pthread.h>
#include <unistd.h>

namespace warplight::agent {
namespace {

// Earlier launches end first, so that the breakpoint which the engine now sets can only be hit by this one.
// Returns whether the host is to wait for that stop.
bool announceChosenLaunch(CUstream stream) {
    const bool runsNow = !isCaptured(stream);
    if (runsNow)
        DRIVER(cuCtxSynchronize)();
    mailbox()->holdsHost = 1;
    lockAndAsk(Question::ChosenLaunch);
    return runsNow;
}

void awaitChosenStop(CUstream stream) {
    constexpr useconds_t nap = 100;
    while (mailbox()->holdsHost && DRIVER(cuStreamQuery)(stream) == CUDA_ERROR_NOT_READY)
        usleep(nap);
}

void keepDriverLog() {
    // Declared here, since headers before CUDA 12.9 lack it.
    using DumpLogs = CUresult(void* iterator, char* buffer, size_t* size, unsigned flags);
    constexpr size_t mostThatTheDriverHolds = 25600;
    std::string log(mostThatTheDriverHolds, 0);
    size_t size = log.size();
    DriverCaller<DumpLogs>{driverFunction("cuLogsDumpToMemory")}(nullptr, log.data(), &size, 0);
    auto& kept = mailbox()->driverLog;
    const std::string_view text = log.c_str();
    const std::string_view newest = text.substr(text.size() - std::min(text.size(), kept.size() - 1));
    newest.copy(kept.data(), newest.size());
    kept[newest.size()] = 0;
}

// The write is queued in the stream, so the control block always tells of the launch that is running.
void tellSkippedLaunch(Copy& copy, uint64_t number, CUstream stream) {
    const std::lock_guard locked(mailboxMutex());
    const uint64_t queue = stream == CU_STREAM_PER_THREAD ? uint64_t(pthread_self()) : uint64_t(stream);
    copy.mixesStreams |= copy.queue.value_or(queue) != queue;
    if (copy.mixesStreams)
        mailbox()->replay.mixesStreams = 1;
    copy.queue = queue;
    if (copy.skippedLaunch == number || mailbox()->replay.mixesStreams)
        return;
    copy.skippedLaunch = number;
    const RelaxedCapture relaxed;
    DRIVER(cuMemcpyHtoDAsync)(copy.control + offsetof(ControlBlock, skippedLaunch), &number, sizeof number, stream);
}

bool prepareGuard(const Choice& choice, const Launch& launch) {
    return giveFlowControl(*choice.copy, {.isGuarded = 1}, mappedRangesFor(*workOf(launch), *choice.variables),
                           launch.stream);
}

// Returns whether the driver has taken it.
bool launchCopy(const Choice& choice, const Launch& launch, const Pass& pass, const StartKernel& start) {
    const std::shared_ptr<Copy>& copy = choice.copy;
    const bool isGuardReady = copy->probes & HasGuard ? prepareGuard(choice, launch) : true;
    if (!isGuardReady)
        return false;
    constexpr size_t field = offsetof(ControlBlock, recording) + offsetof(RecordingControl, address);
    if (pass.recording)
        DRIVER(cuMemcpyHtoDAsync)(copy->control + field, &pass.recording, sizeof pass.recording, launch.stream);
    tellSkippedLaunch(*copy, pass.isSkipped ? launch.number : 0, launch.stream);
    prepareProbes(*copy, launch.number, launch.ordinal, launch.stream);
    CheckedLaunch checks(pass.isReplay ? CheckedLaunch::Kind::Replay : CheckedLaunch::Kind::Kernel, launch.stream,
                         launch.number, launch.ordinal);
    const bool isPrepared = checks.prepare(launch, copy);
    const CUresult status = isPrepared ? checks.start([&] { return start(copy->function); }) : CUDA_ERROR_OUT_OF_MEMORY;
    if (status != CUDA_SUCCESS) {
        checks.cancel(status);
        return false;
    }
    finishProbes(*copy, launch.stream);
    checks.finish();
    return true;
}

// If the copy's launch fails, the original gives the program the status that it would have had.
Launched runPass(const Launch& launch, const Choice& choice, const Pass& pass, const StartKernel& start) {
    const bool isCopy = choice.copy ? asAgent([&] { return launchCopy(choice, launch, pass, start); }) : false;
    const CUresult status = isCopy ? CUDA_SUCCESS : start(launch.function);
    if (status != CUDA_SUCCESS)
        return {status, false};
    if (choice.copy && !isCopy)
        tellObstacle(Obstacle::LaunchFailed, launch.kernel.get());
    const bool isChecked = isCopy && choice.copy->needs.sites > 0;
    if (hasChecks(~0U) && !isChecked && !pass.isReplay && !goesIntoGraph(launch.stream))
        countUncheckedLaunch(launch.kernel.get());
    return {.status = status, .isCopy = isCopy, .isOnlyForShowing = isCopy && choice.copy->isOnlyForShowing()};
}

// For a copy that is only for showing. Returns whether the program's own code can run after it.
bool prepareToShow(const Launch& launch, const Pass& pass, Copy& copy) {
    const bool isReady = pass.isSaved ? asAgent([&] { return loadHiddenOriginal(*launch.kernel, copy); }) : false;
    if (!isReady)
        tellObstacle(pass.isSaved ? Obstacle::LoadFailed : Obstacle::NotSaved, launch.kernel.get());
    return isReady;
}

// The guard has only put the fault off, and the program must get what it would have got alone.
CUresult faultIfGuardHasActed(const Launch& launch, const StartKernel& start) {
    const bool hasActed = asAgent([&launch] {
        FlowOutcome outcome{};
        readFlowOutcome(outcome, launch.stream);
        const std::lock_guard locked(savedMemoryMutex());
        if (outcome.invertedFirstFailure != 0 && mailbox()->replay.savedLaunch == launch.number)
            restoreMemory(launch.stream);
        return outcome.invertedFirstFailure != 0;
    });
    return hasActed ? start(launch.function) : CUDA_SUCCESS;
}

CopyPurpose firstPurposeOf(const Launch& launch) {
    if (mailbox()->guarded.contain(launch.kernel->digest, launch.number))
        return CopyPurpose::Guarded;
    return launch.race.address != 0 ? CopyPurpose::StopAtRace : CopyPurpose::Run;
}

bool needsNoCopy(const Choice& choice, const Launch& launch) {
    return choice.copy && choice.servesOnlyRaces && asAgent([&] {
               return choice.copy->raceFree.contains(patternKeyOf(choice.copy->needs.races.pattern, launch));
           });
}

CUresult runRepeat(const Launch& launch, const StartKernel& start) {
    const CUresult status = start(launch.function);
    if (status == CUDA_SUCCESS)
        const CountedLaunch counted(launch.kernel.get(), RaceCheck);
    return status;
}

CUresult chooseAndRun(const Launch& launch, const StartKernel& start) {
    const CopyPurpose purpose = firstPurposeOf(launch);
    Choice choice = choose(launch, purpose);
    const bool needsFullCopy =
        choice.copy && purpose == CopyPurpose::Run && asAgent([&] { return leavesOutTooMuch(*choice.copy, launch); });
    if (needsFullCopy)
        choice = choose(launch, CopyPurpose::FullRun);
    if (needsNoCopy(choice, launch))
        return runRepeat(launch, start);
    bool wasGuarded = false;
    std::shared_ptr<Copy> shown; // It keeps the hidden original loaded.
    const auto run = [&](const Pass& pass) {
        if (pass.givesResult)
            return Launched{asAgent([&] { return start(shown->hiddenOriginal->function); })};
        if (pass.isReplay) {
            choice = {}; // The last pass's copy may now be unloaded.
            choice = choose(launch, CopyPurpose::Replay);
        } else if (choice.copy && choice.copy->isOnlyForShowing()) {
            const bool mayShow = prepareToShow(launch, pass, *choice.copy);
            shown = choice.copy;
            if (!mayShow)
                choice.copy = nullptr;
        }
        const Launched launched = runPass(launch, choice, pass, start);
        wasGuarded = launched.isCopy && (choice.copy->probes & HasGuard) != 0;
        return launched;
    };
    const CUresult status = choice.saves == SavePolicy::Never ? run({}).status : launchAndHold(launch, choice, run);
    return status == CUDA_SUCCESS && wasGuarded ? faultIfGuardHasActed(launch, start) : status;
}

// A framework's launches are too many to ask the driver at each.
void noteStackLimitFor(const Kernel& kernel) {
    mailbox()->stackLimit = 0;
    if (!kernel.image || !kernel.image->isInstalled)
        asAgent([] { DRIVER(cuCtxGetLimit)(&mailbox()->stackLimit, CU_LIMIT_STACK_SIZE); });
}

CUresult runProgramsLaunch(Launch& launch, const Next& next) {
    Mailbox& box = *mailbox();
    if (launch.isDebugged && !box.isPolled)
        noteStackLimitFor(*launch.kernel);
    const bool isChosen = box.chosenOrdinal == launch.ordinal && box.chosenKernel == launch.kernel->digest;
    const bool awaitsStop = isChosen ? asAgent([&] { return announceChosenLaunch(launch.stream); }) : false;
    const CUresult status = runLaunch(launch, [&](CUfunction chosen) {
        CUfunction original = launch.function;
        launch.function = chosen;
        const CUresult started = next();
        launch.function = original;
        return started;
    });
    if (launch.isDebugged && status != CUDA_SUCCESS)
        asAgent(keepDriverLog);
    if (awaitsStop)
        asAgent([&] { awaitChosenStop(launch.stream); });
    return status;
}

void noteLegacyLaunch(CUfunction function) {
    const std::shared_ptr<Kernel> kernel = kernelOf(function);
    if (hasPlan() && mayHaveCopy(*kernel))
        asAgent([&] { tellObstacle(Obstacle::OldCall, kernel.get()); });
    countUncheckedLaunch(kernel.get());
}

} // namespace

CUresult runLaunch(const Launch& launch, const StartKernel& start) {
    const auto run = [&] { return chooseAndRun(launch, start); };
    return captureLaunch(launch, std::cref(run));
}

CUresult runCopies(Operation& operation, const Next& next) {
    if (auto* launch = operation.as<Launch>())
        return runProgramsLaunch(*launch, next);
    if (const auto* graph = operation.as<GraphLaunch>())
        return launchGraph(*graph, operation.stream, std::cref(next));
    if (const auto* unload = operation.as<ModuleUnload>())
        forgetChoices(unload->handle);
    const CUresult status = next();
    if (const auto* legacy = operation.as<LegacyLaunch>(); legacy && status == CUDA_SUCCESS)
        std::ranges::for_each(legacy->functions, noteLegacyLaunch);
    return status;
}

} // namespace warplight::agent
