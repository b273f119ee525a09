#pragma once

#include <array>
#include <cstdint>

// Two results of one launch are compared on the GPU, by the kernel in engine/checks/compare.cu. While the launch is at
// its end, the engine has the agent keep the one result, runs the launch again with other code, and has it compare.
namespace warplight::agent {

constexpr const char* compareSymbol = "warplight_compare";

enum class NumberKind : uint32_t { Signed, Unsigned, Float, Half, BFloat16 };

// How to read one saved range.
struct NumberFormat {
    NumberKind kind;
    uint32_t size;
    double tolerance; // Relative to the kept value.
    uint32_t isNamed; // It is listed even if nothing differs.
};

struct RangeComparison {
    static constexpr uint64_t mostParts = 1 << 14;
    static constexpr int offsetBits = 32;

    uint64_t range; // Its index.
    uint64_t address;
    uint64_t kept;
    uint64_t count;
    uint64_t partSize;
    NumberFormat format;
    // From the kernel. A double without a sign has the order of its bits.
    uint64_t different;
    uint64_t tolerated;
    uint64_t nansBefore;
    uint64_t nansAfter;
    uint64_t largestDistance;
    uint64_t largestRelative;
    // For each part, the bits of its largest distance as a float, above that element's offset.
    std::array<uint64_t, mostParts> parts;
};

} // namespace warplight::agent
