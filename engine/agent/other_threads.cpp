#include "engine/agent/other_threads.h"

namespace warplight::agent {
namespace {

std::atomic<bool> isShut;
std::atomic<int> callsInFlight;
thread_local int depth = 0;

bool comesTrue(const std::function<bool()>& condition, const std::function<Clock::duration()>& limit) {
    return poll([&] { return condition() ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY; }, limit) == CUDA_SUCCESS;
}

bool mayPass() {
    return !isShut || !hasEngine();
}

} // namespace

CallInFlight::CallInFlight() {
    ++depth;
    if (depth > 1)
        return;
    ++callsInFlight;
    // The next launch may have shut the way again before this call counts once more.
    bool isPatient = true;
    while (isPatient && !mayPass())
        isPatient = waitAsHeldThread(mayPass);
}

CallInFlight::~CallInFlight() {
    --depth;
    if (depth == 0)
        --callsInFlight;
}

bool ThreadHold::begin(Clock::duration limit) {
    hasBegun_ = true;
    mailbox()->replay.isDisturbed = 0;
    isShut = true;
    return comesTrue([] { return callsInFlight == 1; }, [limit] { return limit; });
}

void ThreadHold::end() {
    if (hasBegun_)
        isShut = false;
    hasBegun_ = false;
}

bool waitAsHeldThread(const std::function<bool()>& isOver) {
    --callsInFlight;
    const bool hasWaitedOut = comesTrue(isOver, patienceWithLaunch);
    ++callsInFlight;
    if (!hasWaitedOut)
        mailbox()->replay.isDisturbed = 1;
    return hasWaitedOut;
}

Clock::duration patienceWithLaunch() {
    const ReplayBox& box = mailbox()->replay;
    return std::chrono::seconds(box.wantsEnd || box.isRerun ? box.patience : unaskedPatience);
}

} // namespace warplight::agent
