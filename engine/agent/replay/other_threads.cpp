#include "engine/agent/replay/other_threads.h"

#include "engine/agent/operations/operation.h"

#include <unistd.h>

namespace warplight::agent {
namespace {

std::atomic<bool> isHeld;
std::atomic<bool> isHeldForPeer;
std::atomic<int> callsInFlight;
thread_local int depth = 0;

// Counts the call once no peer holds this process.
void enter() {
    constexpr useconds_t nap = 500;
    ++callsInFlight;
    while (isHeldForPeer) {
        --callsInFlight;
        while (isHeldForPeer)
            usleep(nap);
        ++callsInFlight;
    }
}

bool mayPass() {
    return !isHeld || !hasEngine();
}

} // namespace

CallInFlight::CallInFlight() {
    ++depth;
    if (depth > 1)
        return;
    enter();
    // The next launch may hold the threads again before this call counts once more.
    bool isPatient = true;
    while (isPatient && !mayPass())
        isPatient = waitAsHeldThread(mayPass);
}

CallInFlight::~CallInFlight() {
    --depth;
    if (depth == 0)
        --callsInFlight;
}

bool CallInFlight::isInThisThread() {
    return depth > 0;
}

bool ThreadHold::begin(Clock::duration limit) {
    hasBegun_ = true;
    mailbox()->replay.isDisturbed = 0;
    isHeld = true;
    return comesTrue([] { return callsInFlight == 1; }, [limit] { return limit; });
}

void ThreadHold::end() {
    if (hasBegun_)
        isHeld = false;
    hasBegun_ = false;
}

void holdThreadsForPeer(Clock::duration limit, const std::function<void()>& meanwhile) {
    isHeldForPeer = true;
    if (comesTrue([] { return callsInFlight == 0; }, [limit] { return limit; }))
        meanwhile();
    isHeldForPeer = false;
}

bool waitAsHeldThread(const std::function<bool()>& isOver) {
    --callsInFlight;
    const bool hasWaitedOut = comesTrue(isOver, holdTimeout);
    enter();
    if (!hasWaitedOut)
        mailbox()->replay.isDisturbed = 1;
    return hasWaitedOut;
}

void lockAsHeldThread(std::unique_lock<std::mutex>& lock) {
    const bool isFree = lock.try_lock();
    if (!isFree)
        waitAsHeldThread([&lock] { return lock.try_lock(); });
}

Clock::duration holdTimeout() {
    const ReplayBox& box = mailbox()->replay;
    const bool isUnasked = !box.wantsEnd && (box.state == HoldState::Idle || box.state == HoldState::FirstPass);
    return std::chrono::seconds(isUnasked ? defaultHoldSeconds : box.holdSeconds);
}

CUresult holdOtherThreads(Operation& operation, const Next& next) {
    if (operation.isAnyOf<Launch, GraphLaunch>())
        awaitAttach();
    const CallInFlight inFlight;
    return next();
}

} // namespace warplight::agent
