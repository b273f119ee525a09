#include "engine/agent/replay.h"

#include "engine/agent/first_result.h"
#include "engine/agent/kept_result.h"
#include "engine/agent/other_threads.h"
#include "engine/agent/sharing.h"
#include "engine/agent/snapshot.h"
#include "engine/agent/thrift.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

// How long work that is already in flight may take to end.
constexpr Clock::duration patienceWithOthers = 1s;

std::optional<Saving> standingObstacle() {
    if (driverVersion() < oldestDriverForReplay)
        return Saving::OldDriver;
    if (isCapturing())
        return Saving::Capture;
    return untrackedSharing();
}

std::optional<Saving> awaitGpus() {
    if (!awaitCurrentContext(patienceWithOthers))
        return Saving::OtherWork;
    // Their memory is saved too, and putting it back would undo what they are doing.
    if (!awaitOtherContexts(patienceWithOthers))
        return Saving::OtherGpu;
    return std::nullopt;
}

// The first wait is with the other threads free, since a kernel in flight may need one of their launches to end.
std::optional<Saving> awaitQuiet(ThreadHold& others) {
    if (const std::optional<Saving> obstacle = awaitGpus())
        return obstacle;
    const bool areHeld = others.begin(patienceWithOthers);
    if (!areHeld)
        return Saving::OtherThread;
    if (const std::optional<Saving> obstacle = standingObstacle())
        return obstacle;
    return awaitGpus();
}

Saving trySaving(const HeldLaunch& held, ThreadHold& others, PeerHold& peers) {
    constexpr Clock::duration costOfWaiting = 300us;
    if (const std::optional<Saving> obstacle = standingObstacle())
        return *obstacle;
    if (held.saves == SavePolicy::WhileCheap && !hasCreditForSaving())
        return Saving::TooFrequent;
    if (const std::optional<Saving> obstacle = awaitQuiet(others)) {
        chargeForSaving(patienceWithOthers);
        return *obstacle;
    }
    ReplayBox& box = mailbox()->replay;
    box.isEdited = 0;
    box.microseconds = 0;
    const Saving saving = saveMemory(*held.variables, held.findPointers(), held.isWanted, peers, held.stream);
    chargeForSaving(std::chrono::microseconds(box.microseconds) + costOfWaiting);
    return saving;
}

// GPU memory for one pass's values, and their way into the engine's file.
class Recorder {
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
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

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
    poll([stream] { return queryWhileDebugged(stream); }, [] { return std::chrono::seconds(unaskedPatience); });
}

// Runs the passes of a launch whose memory is saved.
class SavedLaunch {
public:
    explicit SavedLaunch(const HeldLaunch& held) : held_(held), firstResult_(held.stream), keptResult_(held.stream) {}

    CUresult run(const std::function<Launched(const Pass&)>& launch) {
        for (;; isReplay_ = true) {
            box_.isRerun = isReplay_;
            const Recorder recorder(isReplay_ ? box_.recordingSize : 0, stream_);
            const Launched launched = launch({isReplay_, recorder.address()});
            if (launched.status != CUDA_SUCCESS)
                return launched.status;
            const bool runsAgain = asAgent([&] { return hold(recorder, launched.isCopy); });
            const bool isIntact = asAgent([&] { return runsAgain ? rewind() : settleResult(); });
            if (!isIntact) {
                // The memory is from two different moments, so the program must not trust it.
                box_.saving = Saving::RestoreFailed;
                askInTurn(Question::RestoreFailed);
                return CUDA_ERROR_UNKNOWN;
            }
            if (!runsAgain)
                return CUDA_SUCCESS;
        }
    }

private:
    // Waits for the pass to end. Returns whether the launch is to run again.
    bool hold(const Recorder& recorder, bool hasCopy) {
        const CUresult status = poll([this] { return queryWhileDebugged(stream_); }, patienceWithLaunch);
        const bool hasEnded = status == CUDA_SUCCESS;
        if (status == CUDA_ERROR_NOT_READY)
            box_.saving = box_.wantsEnd || isReplay_ ? Saving::NeverEnded : Saving::NeverStopped;
        else if (!hasEnded)
            box_.saving = Saving::Faulted;
        if (hasEnded && !box_.isDisturbed && (box_.wantsEnd || isReplay_))
            box_.saving = checkUnsavedMemory(stream_);
        if (canRelyOnFirstResult() && !hasDiffered_ && !box_.runsOtherCode)
            compareWithFirstResult();
        if (!box_.wantsEnd || !hasEngine())
            return false;
        box_.isRecorded = hasEnded && hasCopy ? recorder.deliver() : false;
        if (hasEnded)
            held_.writeRerunQuestions();
        box_.isAtEnd = 1;
        const Advice advice = askAtEnd();
        box_.isAtEnd = 0;
        return advice == Advice::Rewind && hasEnded;
    }

    Advice askAtEnd() {
        while (true) {
            const Advice advice = askInTurn(Question::LaunchEnded);
            if (advice == Advice::KeepResult)
                keptResult_.keep();
            else if (advice == Advice::CompareResults)
                keptResult_.compare();
            else
                return advice;
        }
    }

    bool canRelyOnFirstResult() const {
        return firstResult_.isKept() && box_.saving == Saving::Held && !box_.isDisturbed && !box_.isEdited;
    }

    void compareWithFirstResult() {
        const std::optional<Difference> difference = firstResult_.compare();
        if (!difference)
            return;
        hasDiffered_ = true;
        box_.difference = *difference;
        askInTurn(Question::NotRepeatable);
    }

    // These two return whether memory is as it should be.
    bool rewind() {
        if (!isReplay_ && !box_.isEdited)
            firstResult_.keep();
        return restoreMemory(stream_);
    }
    bool settleResult() const { return canRelyOnFirstResult() ? firstResult_.putBack() : true; }

    ReplayBox& box_ = mailbox()->replay;
    const HeldLaunch& held_;
    CUstream stream_ = held_.stream;
    FirstResult firstResult_;
    KeptResult keptResult_;
    bool isReplay_ = false;
    bool hasDiffered_ = false;
};

CUresult launchUnsaved(const HeldLaunch& held, Saving why, const std::function<Launched(const Pass&)>& launch) {
    const CUresult status = launch({.isSkipped = why == Saving::TooFrequent}).status;
    const bool mayWait = why != Saving::OtherWork && why != Saving::OtherGpu && why != Saving::OtherThread &&
                         why != Saving::BusyPeer && why != Saving::TooFrequent;
    if (status == CUDA_SUCCESS && mayWait)
        asAgent([&] { awaitUnsaved(held.stream); });
    return status;
}

} // namespace

CUresult launchAndHold(const HeldLaunch& held, const std::function<Launched(const Pass&)>& launch) {
    std::unique_lock turn(savedMemoryTurn(), std::try_to_lock);
    if (!turn)
        waitAsHeldThread([&] { return turn.try_lock(); });
    if (!turn)
        return launch({}).status;
    ReplayBox& box = mailbox()->replay;
    box.launch = held.number;
    box.image = held.image;
    box.operationsBefore = mailbox()->probes.operations;
    box.isRerun = 0;
    ThreadHold others;
    PeerHold peers;
    box.saving = asAgent([&] { return trySaving(held, others, peers); });
    if (box.saving != Saving::Held) {
        others.end();
        peers.end();
        return launchUnsaved(held, box.saving, launch);
    }
    box.savedLaunch = held.number;
    const CUresult status = SavedLaunch(held).run(launch);
    // A kernel that waits for the host would cost as much at each launch. Freeing memory would wait for it too.
    if (box.saving == Saving::NeverStopped || box.saving == Saving::NeverEnded || box.isDisturbed)
        chargeForSaving(std::chrono::seconds(unaskedPatience));
    else
        asAgent(dropIfOverBudget);
    if (box.saving == Saving::Held)
        box.saving = Saving::Released;
    return status;
}

} // namespace warplight::agent
