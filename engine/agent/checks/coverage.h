#pragma once

#include "engine/agent/driver/modules.h"
#include "engine/agent/process/mailbox.h"

// Counts the launches of a checked run, and which checks have seen each.
namespace warplight::agent {

// The count of one launch. It is made before the launch, so that it holds at a stop in it and after a crash.
class CountedLaunch {
public:
    // `kernel` is null for those that the agent cannot see. `checks` are CheckBits.
    CountedLaunch(const Kernel* kernel, uint32_t checks);

    bool isSeenBy(CheckBit check) const { return (checks_ & check) != 0; }
    // These checks have not seen all of it after all.
    void withdraw(uint32_t checks, CoverageGap gap);
    // While it runs on without the host, no check counts as having seen it.
    void setRunning(bool isRunning);
    // The driver has refused it.
    void cancel();

private:
    void add(uint32_t checks, int64_t step);

    CoverageRecord* record_;
    uint32_t checks_;
};

// Of an original. It counts as having written all memory.
void countUncheckedLaunch(const Kernel* kernel);
// The CheckBits of those that have looked inside its last launch.
uint32_t checksInside(const Kernel& kernel);
// For a launch that is counted already: these checks have seen its buffers.
// A step of -1 takes back the count of a launch that the driver has refused.
void countAtBuffers(const Kernel& kernel, uint32_t checks, int64_t step = 1);
void noteGap(const Kernel& kernel, CoverageGap gap);

} // namespace warplight::agent
