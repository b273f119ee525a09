#include "engine/agent/replay/replay.h"

#include "engine/agent/capture/capture.h"
#include "engine/agent/copies/watches.h"
#include "engine/agent/replay/other_threads.h"
#include "engine/agent/replay/pass_result.h"
#include "engine/agent/replay/peers.h"
#include "engine/agent/replay/saved_set.h"
#include "engine/agent/replay/snapshot.h"

#include <algorithm>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

// How long work that is already in flight may take to end.
constexpr Clock::duration otherWorkTimeout = 1s;

Refusal standingRefusal() {
    if (driverVersion() < oldestDriverForReplay)
        return Refusal::OldDriver;
    return isCapturing() ? Refusal::Capture : refusalForUnknownSharing();
}

Refusal awaitGpus() {
    if (!awaitCurrentContext(otherWorkTimeout))
        return Refusal::OtherWork;
    // Their memory is saved too, and putting it back would undo what they are doing.
    return awaitOtherContexts(otherWorkTimeout) ? Refusal::None : Refusal::OtherGpu;
}

// The first wait is with the other threads free, since a kernel in flight may need one of their launches to end.
Refusal awaitQuiet(ThreadHold& others) {
    if (const Refusal refusal = awaitGpus(); refusal != Refusal::None)
        return refusal;
    const bool areHeld = others.begin(otherWorkTimeout);
    const Refusal refusal = areHeld ? standingRefusal() : Refusal::OtherThread;
    return refusal == Refusal::None ? awaitGpus() : refusal;
}

Refusal trySaving(const Launch& launch, const Choice& choice, ThreadHold& others, PeerHold& peers) {
    constexpr Clock::duration costOfWaiting = 300us;
    ReplayBox& box = mailbox()->replay;
    // The program has been run again for its sake.
    const bool isWanted = box.wantedOrdinal == launch.ordinal && box.wantedKernel == launch.kernel->digest;
    if (const Refusal refusal = standingRefusal(); refusal != Refusal::None)
        return refusal;
    if (!isWanted && choice.saves == SavePolicy::WhileCheap && !hasSaveBudget())
        return Refusal::TooFrequent;
    if (const Refusal refusal = awaitQuiet(others); refusal != Refusal::None) {
        spendSaveBudget(otherWorkTimeout);
        return refusal;
    }
    box.microseconds = 0;
    const Refusal refusal =
        saveMemory(*choice.variables, possiblePointers(launch, choice), isWanted, peers, launch.stream);
    spendSaveBudget(std::chrono::microseconds(box.microseconds) + costOfWaiting);
    return refusal;
}

// The agent must not end the program for a fault of its own, so a wrong transition only refuses the replay.
void enter(HoldState next, std::initializer_list<HoldState> from) {
    ReplayBox& box = mailbox()->replay;
    if (std::ranges::count(from, box.state) == 0)
        box.refusal = Refusal::WrongState;
    box.state = next;
}

// GPU memory for one pass's values, and their way into the engine's file.
class Recorder : NotCopyable {
public:
    Recorder(size_t size, CUstream stream) : size_(size) {
        if (size == 0)
            return;
        asAgent([&] {
            if (DRIVER(cuMemAlloc)(&address_, size) == CUDA_SUCCESS)
                DRIVER(cuMemsetD8Async)(address_, 0, size, stream);
        });
    }
    ~Recorder() {
        if (address_)
            asAgent([this] { DRIVER(cuMemFree)(address_); });
    }

    CUdeviceptr address() const { return address_; }

    bool deliver() const {
        if (!address_)
            return false;
        const int file = open(pathOf(recordingFile).c_str(), O_RDWR | O_CLOEXEC);
        // Reserved first, since a full disk would otherwise be a SIGBUS.
        const bool hasRoom = posix_fallocate(file, 0, off_t(size_)) == 0;
        void* memory = hasRoom ? mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
        close(file);
        if (memory == MAP_FAILED)
            return false;
        const CUresult status = DRIVER(cuMemcpyDtoH)(memory, address_, size_);
        munmap(memory, size_);
        return status == CUDA_SUCCESS;
    }

private:
    size_t size_;
    CUdeviceptr address_ = 0;
};

CUresult queryWhileDebugged(CUstream stream) {
    return hasEngine() ? DRIVER(cuStreamQuery)(stream) : CUDA_ERROR_UNKNOWN;
}

// cuda-gdb loses a kernel's hits if the host makes the driver load something just then, as instantiating a graph does.
void awaitUnsaved(CUstream stream) {
    const RelaxedCapture relaxed;
    poll([stream] { return queryWhileDebugged(stream); }, [] { return std::chrono::seconds(defaultHoldSeconds); });
}

// Runs the passes of a launch whose memory is saved.
class SavedLaunch {
public:
    explicit SavedLaunch(const Launch& launch) : launch_(launch) {}

    CUresult run(const RunPass& runPass) {
        enter(FirstPass, {Idle});
        for (;; isReplay_ = true) {
            const Recorder recorder(isReplay_ ? box_.recordingSize : 0, stream_);
            const Launched launched =
                runPass({.isReplay = isReplay_, .recording = recorder.address(), .isSaved = true});
            if (launched.status != CUDA_SUCCESS) {
                enter(Idle, {FirstPass, Rerun});
                return launched.status;
            }
            lacksResult_ |= launched.isOnlyForShowing && !isReplay_;
            const bool runsAgain = asAgent([&] { return hold(recorder, launched.isCopy); });
            enter(Restoring, {FirstPass, Rerun, AtEnd});
            const bool isIntact = runsAgain ? asAgent([this] { return rewind(); }) : settleResult(runPass);
            if (!isIntact) {
                // The memory is from two different moments, so the program must not trust it.
                box_.refusal = Refusal::RestoreFailed;
                enter(Spoiled, {Restoring});
                lockAndAsk(Question::RestoreFailed);
                return CUDA_ERROR_UNKNOWN;
            }
            enter(runsAgain ? Rerun : Idle, {Restoring});
            if (!runsAgain)
                return CUDA_SUCCESS;
        }
    }

private:
    using enum HoldState;

    // Waits for the pass to end. Returns whether the launch is to run again.
    bool hold(const Recorder& recorder, bool hasCopy) {
        // Such a copy is slow, and its kernel does not wait for the host.
        const auto timeout = [this] { return lacksResult_ ? Clock::duration(120s) : holdTimeout(); };
        const CUresult status = poll([this] { return queryWhileDebugged(stream_); }, timeout);
        const bool hasEnded = status == CUDA_SUCCESS;
        const bool isAsked = box_.wantsEnd || isReplay_;
        if (status == CUDA_ERROR_NOT_READY)
            box_.refusal = isAsked ? Refusal::NeverEnded : Refusal::NeverStopped;
        else if (!hasEnded)
            box_.refusal = Refusal::Faulted;
        else if ((isAsked || lacksResult_) && box_.isHeld() && !box_.isDisturbed)
            box_.refusal = checkUnsavedMemory(stream_);
        if (canRelyOnFirstResult() && !hasDiffered_ && !box_.runsOtherCode)
            compareWithFirstResult();
        if (!box_.wantsEnd || !hasEngine())
            return false;
        box_.isRecorded = hasEnded && hasCopy ? recorder.deliver() : false;
        if (hasEnded)
            writeRerunQuestions(launch_);
        enter(AtEnd, {FirstPass, Rerun});
        return askAtEnd() == Advice::Rewind && hasEnded;
    }

    Advice askAtEnd() {
        while (true) {
            const Advice advice = lockAndAsk(Question::LaunchEnded);
            if (advice == Advice::KeepResult)
                mailbox()->rebuild.hasSucceeded = resultToCompare_.keepForComparison();
            else if (advice == Advice::CompareResults)
                mailbox()->rebuild.hasSucceeded = resultToCompare_.compareNumbers();
            else if (advice == Advice::SaveLaunch)
                saveToFile();
            else
                return advice;
        }
    }

    void saveToFile() const {
        LaunchSaver saver(launch_);
        const bool isSent = saver.sendInputs([this](uint64_t address) {
            for (const SavedRange& range : box_.ranges)
                if (address - range.address < range.size)
                    return range.copy + (address - range.address);
            return address;
        });
        if (isSent)
            saver.finish(true);
    }

    bool canRelyOnFirstResult() const {
        return firstResult_.isKept() && box_.isHeld() && !box_.isDisturbed && !box_.isEdited();
    }

    void compareWithFirstResult() {
        const std::optional<Difference> difference = firstResult_.firstDifference();
        if (!difference)
            return;
        hasDiffered_ = true;
        box_.difference = *difference;
        lockAndAsk(Question::NotRepeatable);
    }

    // These three return whether memory is as it should be.
    bool rewind() {
        if (!isReplay_ && !box_.isEdited())
            firstResult_.keepFirstPass();
        return restoreMemory(stream_);
    }
    bool settleResult(const RunPass& runPass) {
        if (lacksResult_)
            return computeResult(runPass);
        return canRelyOnFirstResult() ? asAgent([this] { return firstResult_.putBack(); }) : true;
    }
    bool computeResult(const RunPass& runPass) {
        if (box_.refusal == Refusal::Faulted)
            return true;
        if (!box_.isHeld() || box_.isDisturbed || box_.isEdited() || box_.changedHostMemory != 0) {
            lockAndAsk(Question::ShownResultStays);
            return true;
        }
        const bool isRewound = asAgent([this] { return rewind(); });
        const bool hasStarted = isRewound ? runPass({.givesResult = true}).status == CUDA_SUCCESS : false;
        if (!hasStarted)
            return false;
        asAgent([this] {
            const bool hasEnded = awaitLaunch(stream_) == CUDA_SUCCESS;
            if (hasEnded && firstResult_.isKept())
                compareWithFirstResult();
        });
        return true;
    }

    ReplayBox& box_ = mailbox()->replay;
    const Launch& launch_;
    CUstream stream_ = launch_.stream;
    PassResult firstResult_{stream_};
    PassResult resultToCompare_{stream_};
    bool isReplay_ = false;
    bool hasDiffered_ = false;
    bool lacksResult_ = false; // The first pass was only for showing.
};

CUresult launchUnsaved(CUstream stream, Refusal why, const RunPass& runPass) {
    const CUresult status = runPass({.isSkipped = why == Refusal::TooFrequent}).status;
    const bool mayWait = why != Refusal::OtherWork && why != Refusal::OtherGpu && why != Refusal::OtherThread &&
                         why != Refusal::BusyPeer && why != Refusal::TooFrequent;
    if (status == CUDA_SUCCESS && mayWait)
        asAgent([stream] { awaitUnsaved(stream); });
    return status;
}

} // namespace

CUresult launchAndHold(const Launch& launch, const Choice& choice, const RunPass& runPass) {
    std::unique_lock locked(savedMemoryMutex(), std::defer_lock);
    lockAsHeldThread(locked);
    if (!locked)
        return runPass({}).status;
    ReplayBox& box = mailbox()->replay;
    box.launch = launch.number;
    box.image = launch.kernel->image->serial;
    box.operationsBefore = mailbox()->probes.operations;
    box.nodesBefore = NodeCounter::count();
    enter(HoldState::Idle, {HoldState::Idle, HoldState::Spoiled});
    ThreadHold others;
    PeerHold peers;
    box.refusal = asAgent([&] { return trySaving(launch, choice, others, peers); });
    if (box.refusal != Refusal::None) {
        others.end();
        peers.end();
        return launchUnsaved(launch.stream, box.refusal, runPass);
    }
    box.savedLaunch = launch.number;
    const CUresult status = SavedLaunch(launch).run(runPass);
    // A kernel that waits for the host would cost as much at each launch. Freeing memory would wait for it too.
    if (box.refusal == Refusal::NeverStopped || box.refusal == Refusal::NeverEnded || box.isDisturbed)
        spendSaveBudget(std::chrono::seconds(defaultHoldSeconds));
    else
        asAgent(dropIfOverBudget);
    return status;
}

} // namespace warplight::agent
