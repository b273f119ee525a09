#include "engine/agent/other_threads.h"

#include <unistd.h>

namespace warplight::agent {
namespace {

std::atomic<bool> isShut;
std::atomic<bool> isShutForPeer;
std::atomic<int> callsInFlight;
thread_local int depth = 0;

// Counts the call once no peer holds this process.
void enter() {
    constexpr useconds_t nap = 500;
    ++callsInFlight;
    while (isShutForPeer) {
        --callsInFlight;
        while (isShutForPeer)
            usleep(nap);
        ++callsInFlight;
    }
}

bool mayPass() {
    return !isShut || !hasEngine();
}

} // namespace

CallInFlight::CallInFlight() {
    ++depth;
    if (depth > 1)
        return;
    enter();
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

void holdThreadsForPeer(Clock::duration limit, const std::function<void()>& meanwhile) {
    isShutForPeer = true;
    if (comesTrue([] { return callsInFlight == 0; }, [limit] { return limit; }))
        meanwhile();
    isShutForPeer = false;
}

bool waitAsHeldThread(const std::function<bool()>& isOver) {
    --callsInFlight;
    const bool hasWaitedOut = comesTrue(isOver, patienceWithLaunch);
    enter();
    if (!hasWaitedOut)
        mailbox()->replay.isDisturbed = 1;
    return hasWaitedOut;
}

Clock::duration patienceWithLaunch() {
    const ReplayBox& box = mailbox()->replay;
    return std::chrono::seconds(box.wantsEnd || box.isRerun ? box.patience : unaskedPatience);
}

} // namespace warplight::agent
