#include "engine/agent/thrift.h"

#include <algorithm>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

struct Account {
    std::mutex lock;
    Clock::time_point opened = Clock::now();
    Clock::time_point updated;
    Clock::duration balance{};
    uint32_t stops = UINT32_MAX;
};

Account account;

Clock::duration fullCredit(Clock::duration age) {
    constexpr Clock::duration quickToRunAgain = 3s;
    constexpr int shareOfAge = 3;
    return std::clamp<Clock::duration>((age - quickToRunAgain) / shareOfAge, 1ms, 2s);
}

} // namespace

bool hasCreditForSaving() {
    constexpr int shareOfTime = 33;
    const std::lock_guard locked(account.lock);
    const Clock::time_point now = Clock::now();
    const Clock::duration full = fullCredit(now - account.opened);
    const bool hasStopped = account.stops != mailbox()->replay.stops;
    account.balance = hasStopped ? full : std::min(full, account.balance + (now - account.updated) / shareOfTime);
    account.stops = mailbox()->replay.stops;
    account.updated = now;
    return account.balance > 0s;
}

void chargeForSaving(Clock::duration cost) {
    const std::lock_guard locked(account.lock);
    account.balance -= cost;
}

} // namespace warplight::agent
