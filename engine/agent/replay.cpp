#include "engine/agent/replay.h"

#include "engine/agent/contexts.h"
#include "engine/agent/snapshot.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

// A condition may be false for a million launches, so saving for it gets 10 ms after each stop, and 3% of the time.
class Thrift {
public:
    bool allows() {
        if (stops_ != mailbox()->replay.stops) {
            stops_ = mailbox()->replay.stops;
            paidUntil_ = {};
        }
        paidUntil_ = std::max(paidUntil_, Clock::now() - credit * share);
        return paidUntil_ <= Clock::now();
    }
    void charge(Clock::duration cost) { paidUntil_ += cost * share; }

private:
    static constexpr Clock::duration credit = 10ms;
    static constexpr int share = 33;
    uint32_t stops_ = 0;
    Clock::time_point paidUntil_;
};

Saving trySaving(const HeldLaunch& held) {
    constexpr Clock::duration patience = 1s;
    constexpr Clock::duration costOfWaiting = 300us;
    static Thrift thrift;
    if (driverVersion() < oldestDriverForReplay)
        return Saving::OldDriver;
    if (isCapturing())
        return Saving::Capture;
    if (sharesMemory())
        return Saving::SharedMemory;
    if (held.saves == SavePolicy::WhileCheap && !thrift.allows())
        return Saving::TooFrequent;
    if (!awaitCurrentContext(patience)) {
        thrift.charge(patience);
        return Saving::OtherWork;
    }
    // Their memory is saved too, and putting it back would undo what they are doing.
    if (!awaitOtherContexts(patience)) {
        thrift.charge(patience);
        return Saving::OtherGpu;
    }
    ReplayBox& box = mailbox()->replay;
    box.isDisturbed = 0;
    box.microseconds = 0;
    const Saving saving = saveMemory(*held.variables, held.stream);
    thrift.charge(std::chrono::microseconds(box.microseconds) + costOfWaiting);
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

// Waits for the pass to end. Returns whether the launch is to run again.
bool hold(CUstream stream, const Recorder& recorder, bool hasCopy) {
    ReplayBox& box = mailbox()->replay;
    const CUresult status = poll([stream] { return queryWhileDebugged(stream); },
                                 [&] { return std::chrono::seconds(box.wantsEnd ? box.patience : unaskedPatience); });
    const bool hasEnded = status == CUDA_SUCCESS;
    if (!hasEnded)
        box.saving = status == CUDA_ERROR_NOT_READY ? Saving::NeverEnded : Saving::Faulted;
    if (!box.wantsEnd || !hasEngine())
        return false;
    if (hasEnded && !box.isDisturbed && hasPinnedMemoryChanged())
        box.saving = Saving::HostMemory;
    box.isRecorded = hasEnded && hasCopy ? recorder.deliver() : false;
    box.isAtEnd = 1;
    const Advice advice = askInTurn(Question::LaunchEnded);
    box.isAtEnd = 0;
    return advice == Advice::Rewind && hasEnded;
}

CUresult runPasses(CUstream stream, const std::function<Launched(const Pass&)>& launch) {
    ReplayBox& box = mailbox()->replay;
    for (bool isReplay = false;; isReplay = true) {
        const Recorder recorder(isReplay ? box.recordingSize : 0, stream);
        const Launched launched = launch({isReplay, recorder.address()});
        if (launched.status != CUDA_SUCCESS)
            return launched.status;
        const bool runsAgain = asAgent([&] { return hold(stream, recorder, launched.isCopy); });
        if (!runsAgain)
            return CUDA_SUCCESS;
        const bool isRestored = asAgent([stream] { return restoreMemory(stream); });
        if (!isRestored) {
            // Some of the memory is as before the launch and some as after it, so the program must not trust it.
            box.saving = Saving::RestoreFailed;
            askInTurn(Question::RestoreFailed);
            return CUDA_ERROR_UNKNOWN;
        }
    }
}

} // namespace

CUresult launchAndHold(const HeldLaunch& held, const std::function<Launched(const Pass&)>& launch) {
    const std::unique_lock turn(savedMemoryTurn(), std::try_to_lock);
    if (!turn) {
        noteOtherWork();
        return launch({}).status;
    }
    ReplayBox& box = mailbox()->replay;
    box.launch = held.number;
    box.image = held.image;
    box.saving = asAgent([&] { return trySaving(held); });
    if (box.saving != Saving::Held) {
        const CUresult status = launch({}).status;
        const bool mayWait =
            box.saving != Saving::OtherWork && box.saving != Saving::OtherGpu && box.saving != Saving::TooFrequent;
        if (status == CUDA_SUCCESS && mayWait)
            asAgent([&] { awaitUnsaved(held.stream); });
        return status;
    }
    box.savedLaunch = held.number;
    const CUresult status = runPasses(held.stream, launch);
    if (box.saving == Saving::Held)
        box.saving = Saving::Released;
    return status;
}

} // namespace warplight::agent
