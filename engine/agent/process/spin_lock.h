#pragma once

#include <atomic>
#include <emmintrin.h>
#include <unistd.h>

namespace warplight::agent {

// For state that is mostly held for nanoseconds. A framework takes such locks ten thousand times in each step, and this
// one costs half of what std::mutex does.
class SpinLock {
public:
    void lock() {
        for (int tries = 0; !tryLock(); ++tries) {
            // The holder may have a lower priority, and need this core.
            if (tries < mostSpins)
                _mm_pause();
            else
                usleep(1);
        }
    }

    void unlock() { isTaken_.store(false, std::memory_order_release); }

private:
    static constexpr int mostSpins = 200;

    bool tryLock() { return !isTaken_.exchange(true, std::memory_order_acquire); }

    std::atomic<bool> isTaken_;
};

} // namespace warplight::agent
