#include "engine/agent/capture/capture.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/order/workbench.h"

#include <map>

namespace warplight::agent {
namespace {

struct WantedKernels {
    std::map<uint64_t, bool> byDigest;
    std::atomic<uint64_t> launches;
};

constexpr auto wantedKernels = neverDestroyed<WantedKernels>;

bool isWantedByName(const Kernel& kernel) {
    SaveBox& box = mailbox()->save;
    if (wantedKernels().launches >= box.wantedOrdinal)
        return false;
    const uint32_t name = recordedNameOf(kernel);
    const std::lock_guard locked(mailboxMutex());
    const auto [entry, isNew] = wantedKernels().byDigest.try_emplace(kernel.digest);
    if (isNew) {
        box.kernel = name;
        box.agrees = 0;
        ask(Question::KernelWanted);
        entry->second = box.agrees != 0;
    }
    return entry->second;
}

// Counts it, so it is called once for each launch.
bool isToBeSaved(const Kernel& kernel, uint64_t number) {
    const SaveBox& box = mailbox()->save;
    if (!isWantedByName(kernel))
        return number == box.wantedNumber;
    const uint64_t ordinal = wantedKernels().launches.fetch_add(1) + 1;
    return ordinal == box.wantedOrdinal;
}

CUresult saveAndRun(const Launch& launch, const std::function<CUresult()>& run) {
    LaunchSaver saver(launch);
    const bool isSent = asAgent([&saver] {
        if (awaitProgramsWork())
            return saver.sendInputs();
        saver.refuse(SaveObstacle::BusyGpu);
        return false;
    });
    const CUresult status = run();
    if (isSent)
        asAgent([&] { saver.finish(status == CUDA_SUCCESS && awaitLaunch(launch.stream) == CUDA_SUCCESS); });
    return status;
}

CUresult runAndLookForFault(const Launch& launch, const std::function<CUresult()>& run) {
    const CUresult started = run();
    const CUresult status = started == CUDA_SUCCESS ? asAgent([&] { return awaitLaunch(launch.stream); }) : started;
    CheckJournal& journal = shared()->journal.checks;
    if (isFault(status) && journal.fault == 0) {
        journal.faultedLaunch = launch.number;
        journal.fault = status;
    }
    return started;
}

} // namespace

CUresult awaitLaunch(CUstream stream) {
    constexpr std::chrono::seconds patience(20);
    const RelaxedCapture relaxed;
    return poll([stream] { return DRIVER(cuStreamQuery)(stream); }, [patience] { return patience; });
}

bool mayBeCaptured(const Kernel& kernel, uint64_t number) {
    const Mailbox& box = *mailbox();
    if (box.guarded.contain(kernel.digest, number))
        return true;
    const bool isKept = box.causes.suspects.last != 0 && number >= box.causes.firstKept;
    return hasChecks(followsBuffers) &&
           (isKept || box.save.findsFault || number == box.save.wantedNumber || isWantedByName(kernel));
}

void refuseCapture(const Kernel& kernel, uint64_t number) {
    const Launch node{.number = number};
    if (isToBeSaved(kernel, number))
        LaunchSaver(node).refuse(SaveObstacle::Graph);
}

CUresult captureLaunch(const Launch& launch, const std::function<CUresult()>& run) {
    if (!hasChecks(followsBuffers) || goesIntoGraph(launch.stream))
        return run();
    if (keepsOperations())
        return keepLaunch(launch, run);
    if (mailbox()->save.findsFault)
        return runAndLookForFault(launch, run);
    const bool saves = isToBeSaved(*launch.kernel, launch.number);
    return saves ? saveAndRun(launch, run) : run();
}

} // namespace warplight::agent
