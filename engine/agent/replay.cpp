// Keeps the host inside a launch that has a breakpoint, so that nothing depends on its results until the user lets go.
#include "engine/agent/snapshot.h"

#include <atomic>
#include <chrono>
#include <fcntl.h>
#include <optional>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace warplight::agent {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::atomic<int> openCaptures;

// Returns notReady if it gives up. Time at a stop in the debugger does not count.
template <typename Query, typename Limit>
Status poll(Query query, Limit limit) {
    Clock::duration waited{};
    uint32_t stops = mailbox()->replay.stops;
    for (Clock::time_point last = Clock::now();; last = Clock::now()) {
        const Status status = query();
        if (status != notReady || waited > limit())
            return status;
        if (waited > 1ms)
            usleep(100);
        waited = std::exchange(stops, mailbox()->replay.stops) == mailbox()->replay.stops
                     ? waited + std::min<Clock::duration>(Clock::now() - last, 5ms)
                     : 0ms;
    }
}

bool awaitIdleContext() {
    constexpr unsigned untimed = 2;
    Handle context = nullptr;
    Handle event = nullptr;
    const bool isIdle = callDriver("cuCtxGetCurrent", &context) == 0 &&
                        callDriver("cuEventCreate", &event, untimed) == 0 &&
                        callDriver("cuCtxRecordEvent", context, event) == 0 &&
                        poll([&] { return callDriver("cuEventQuery", event); }, [] { return 1s; }) == 0;
    if (event)
        callDriver("cuEventDestroy_v2", event);
    return isIdle;
}

// A condition may be false for a million launches, so saving for it gets 10 ms after each stop, and 3% of the time.
class Thrift {
public:
    bool allows() {
        if (std::exchange(stops_, mailbox()->replay.stops) != mailbox()->replay.stops)
            paidUntil_ = {};
        paidUntil_ = std::max(paidUntil_, Clock::now() - 10ms * share);
        return paidUntil_ <= Clock::now();
    }
    void charge(Clock::duration cost) { paidUntil_ += cost * share; }

private:
    static constexpr int share = 33;
    uint32_t stops_ = 0;
    Clock::time_point paidUntil_;
};

Saving trySaving(const Watch& watch, Handle stream) {
    static Thrift thrift;
    ReplayBox& box = mailbox()->replay;
    if (isCapturing())
        return Saving::Capture;
    if (!watch.always && !thrift.allows())
        return Saving::TooFrequent;
    if (!awaitIdleContext())
        return thrift.charge(1s), Saving::OtherWork;
    box.isDisturbed = 0;
    box.microseconds = 0;
    const Saving saving = saveMemory(watch.variables, stream);
    constexpr auto costOfWaiting = 300us;
    thrift.charge(std::chrono::microseconds(box.microseconds) + costOfWaiting);
    return saving;
}

// GPU memory for one pass's values, and their way into the engine's file.
class Recorder {
public:
    Recorder(size_t size, Handle stream) : size_(size) {
        if (size > 0 && callDriver("cuMemAlloc_v2", &address_, size) == 0)
            callDriver("cuMemsetD8Async", address_, uint8_t(0), size, stream);
    }
    ~Recorder() {
        if (address_)
            callDriver("cuMemFree_v2", address_);
    }
    uint64_t address() const { return address_; }
    bool deliver() const {
        const int file = address_ ? open(pathOf(recordingFile).c_str(), O_RDWR | O_CLOEXEC) : -1;
        // Reserved first, since a full disk would otherwise be a SIGBUS.
        void* memory = posix_fallocate(file, 0, off_t(size_)) == 0
                           ? mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                           : MAP_FAILED;
        close(file);
        const bool copied = memory != MAP_FAILED && callDriver("cuMemcpyDtoH_v2", memory, address_, size_) == 0;
        if (memory != MAP_FAILED)
            munmap(memory, size_);
        return copied;
    }

private:
    size_t size_;
    uint64_t address_ = 0;
};

// cuda-gdb loses a kernel's hits if the host makes the driver load something just then, as instantiating a graph does.
void awaitUnsaved(Handle stream) {
    int mode = 2; // Relaxed, or the query would spoil another thread's capture.
    callDriver("cuThreadExchangeStreamCaptureMode", &mode);
    poll([&] { return hasEngine() ? callDriver("cuStreamQuery", stream) : 1; },
         [] { return std::chrono::seconds(unaskedPatience); });
    callDriver("cuThreadExchangeStreamCaptureMode", &mode);
}

// Whether the launch is to run again.
bool hold(Handle stream, const Recorder& recorder, bool hasCopy) {
    ReplayBox& box = mailbox()->replay;
    const Status status = poll([&] { return hasEngine() ? callDriver("cuStreamQuery", stream) : 1; },
                               [&] { return std::chrono::seconds(box.wantsEnd ? box.patience : unaskedPatience); });
    if (status != 0)
        box.saving = status == notReady ? Saving::NeverEnded : Saving::Faulted;
    if (!box.wantsEnd || !hasEngine())
        return false;
    if (status == 0 && !box.isDisturbed && hasPinnedMemoryChanged())
        box.saving = Saving::HostMemory;
    box.isRecorded = status == 0 && hasCopy && recorder.deliver();
    box.isAtEnd = 1;
    const Advice advice = askInTurn(Question::LaunchEnded);
    box.isAtEnd = 0;
    return advice == Advice::Rewind && status == 0;
}

} // namespace

std::mutex& replayTurn() {
    static auto* turn = new std::mutex;
    return *turn;
}

void noteOtherWork() {
    if (Mailbox* box = mailbox())
        box->replay.isDisturbed = 1;
}

bool isCapturing() {
    return openCaptures > 0;
}

void noteCapture(int change) {
    openCaptures = std::max(0, openCaptures + change);
    noteOtherWork();
}

Status launchAndHold(const Watch& watch, uint64_t number, Handle stream,
                     const std::function<Launched(const Pass&)>& launch) {
    const std::unique_lock turn(replayTurn(), std::try_to_lock);
    if (!turn)
        return noteOtherWork(), launch({}).status;
    ReplayBox& box = mailbox()->replay;
    box.launch = number;
    box.image = watch.image;
    warplight_agent_work([&] { return box.saving = trySaving(watch, stream), true; });
    if (box.saving != Saving::Held) {
        const Status status = launch({}).status;
        if (status == 0 && box.saving != Saving::OtherWork && box.saving != Saving::TooFrequent)
            warplight_agent_work([&] { return awaitUnsaved(stream), true; });
        return status;
    }
    box.savedLaunch = number;
    Launched launched;
    for (bool isReplay = false, again = true; again; isReplay = true) {
        std::optional<Recorder> recorder;
        warplight_agent_work([&] { return recorder.emplace(isReplay ? box.recordingSize : 0, stream), true; });
        launched = launch({isReplay, recorder->address()});
        again = warplight_agent_work([&] {
            const bool rewinds =
                launched.status == 0 && hold(stream, *recorder, launched.isCopy) && restoreMemory(stream);
            return recorder.reset(), rewinds;
        });
    }
    box.saving = box.saving == Saving::Held ? Saving::Released : box.saving;
    return launched.status;
}

} // namespace warplight::agent
