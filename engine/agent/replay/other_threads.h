#pragma once

#include "engine/agent/driver/contexts.h"

// While a launch is held for a replay, the program's other threads wait at their next call that would start work on the
// GPU, or change or read its memory. A replay would otherwise undo their work, or show them half of its own.
//
// Each such call counts as in flight. The holder sets a flag and then waits until its own call is the only one; a
// caller counts itself and then looks at that flag. So at least one of the two sees the other.
//
// No thread waits for ever, since the kernel or the holder may need it. One that gives up marks the launch as
// disturbed, and that refuses the replay.
namespace warplight::agent {

// Lives for the length of such a call. They may nest.
class CallInFlight : NotCopyable {
public:
    CallInFlight();
    ~CallInFlight();

    static bool isInThisThread();
};

// Made within a CallInFlight, by the one thread that owns the saved memory.
class ThreadHold : NotCopyable {
public:
    ~ThreadHold() { end(); }

    // Returns whether the calls that had begun have returned in time.
    bool begin(Clock::duration limit);
    void end();

private:
    bool hasBegun_ = false;
};

// For another process, as peers.h tells. These threads never give up, since that process does in their place.
// The function is not called unless the calls that had begun return in time.
void holdThreadsForPeer(Clock::duration limit, const std::function<void()>& meanwhile);

// Within a CallInFlight, which does not count meanwhile. Returns false if it has given up.
bool waitAsHeldThread(const std::function<bool()>& isOver);
// Likewise, for a lock that a thread at a stop may have. It is not taken if the wait is given up.
void lockAsHeldThread(std::unique_lock<std::mutex>& lock);

// How long the host stays held while the kernel runs without a stop.
Clock::duration holdTimeout();

} // namespace warplight::agent
