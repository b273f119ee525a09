#pragma once

#include "engine/protocol/checks.h"

// A dry run tells which bytes a launch touches, and changes none of them. It runs a copy of the kernel that notes each
// access to global memory, leaves out each write there, and reads only the buffers that it is told of.
namespace warplight::agent {

// The kernel's name in that copy, so that no breakpoint binds in it.
constexpr const char* dryRunSymbol = "warplight_dry_run";

constexpr uint32_t bitOf(Touch touch) {
    return 1U << uint32_t(touch);
}
constexpr uint32_t touchCount = 3;
constexpr uint32_t writingTouches = bitOf(Touch::Write) | bitOf(Touch::Update);

// The touches that race with one of these. Reads do not with reads, nor atomics with atomics.
constexpr uint32_t touchesAgainst(uint32_t touches) {
    uint32_t against = 0;
    if (touches & bitOf(Touch::Read))
        against |= writingTouches;
    if (touches & bitOf(Touch::Write))
        against |= writingTouches | bitOf(Touch::Read);
    if (touches & bitOf(Touch::Update))
        against |= bitOf(Touch::Read) | bitOf(Touch::Write);
    return against;
}

// The least range around some accesses. Zeroed memory is the empty one.
struct Hull {
    uint64_t invertedStart;
    uint64_t end;

    bool operator==(const Hull&) const = default;
};

struct DryRun {
    // What reads of global memory give. If all three lead to the same accesses, those do not depend on the data.
    enum class Data : uint32_t { Real, Zeroes, Ones };

    static constexpr uint32_t mostBuffers = 32;
    static constexpr int siteBits = 20;
    static constexpr uint64_t longestNanoseconds = 2'000'000'000;

    // From the agent.
    Data data;
    uint32_t endsAtWait; // Threads end where they would wait for the launch before theirs.
    uint32_t bufferCount;
    uint32_t readableBuffers; // A bit for each.
    std::array<Bounds, mostBuffers> buffers;
    Bounds window;          // If it is not empty, only the accesses in it are noted, and not in the hulls.
    uint64_t marks;         // For the window. Without them, its first access is looked for.
    uint32_t wantedTouches; // Of that access.
    // From the kernel.
    uint32_t hasGivenUp;
    uint32_t hasGuessed; // It has made up the result of an atomic, or of a read outside the buffers.
    uint64_t startTime;
    uint64_t invertedFirstAccess; // Its thread, above its site.
    std::array<std::array<Hull, touchCount>, mostBuffers> hulls;
};

} // namespace warplight::agent
