#include "engine/agent/replay/replay.h"

#include <algorithm>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

struct SaveBudget {
    std::mutex lock;
    Clock::time_point opened = Clock::now();
    Clock::time_point updated;
    Clock::duration balance{};
    uint32_t stops = UINT32_MAX;
};

SaveBudget budget;

Clock::duration fullBudget(Clock::duration age) {
    constexpr Clock::duration quickToRunAgain = 3s;
    constexpr int shareOfAge = 3;
    return std::clamp<Clock::duration>((age - quickToRunAgain) / shareOfAge, 1ms, 2s);
}

} // namespace

bool hasSaveBudget() {
    constexpr int shareOfTime = 33;
    const std::lock_guard locked(budget.lock);
    const Clock::time_point now = Clock::now();
    const Clock::duration full = fullBudget(now - budget.opened);
    const bool hasStopped = budget.stops != mailbox()->replay.stops;
    budget.balance = hasStopped ? full : std::min(full, budget.balance + (now - budget.updated) / shareOfTime);
    budget.stops = mailbox()->replay.stops;
    budget.updated = now;
    return budget.balance > 0s;
}

void spendSaveBudget(Clock::duration cost) {
    const std::lock_guard locked(budget.lock);
    budget.balance -= cost;
}

} // namespace warplight::agent
