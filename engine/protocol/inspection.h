#pragma once

#include "engine/protocol/fingerprints.h"
#include "engine/protocol/records.h"

// The agent's own kernels, which look at the program's buffers from outside. They are in engine/checks/buffers.cu.
namespace warplight::agent {

constexpr const char* inspectSymbol = "warplight_inspect";
constexpr const char* markSymbol = "warplight_mark";

// As any kind of number it is small and finite, so that a read of it which is multiplied by 0 stays harmless.
constexpr uint8_t patternByte = 0x0b;

enum InspectionStep : uint32_t {
    ChecksPattern = 1, // In the bytes behind the buffer, and mends it.
    ReadsNumbers = 2,
    ClearsGarbage = 4, // Sets to 0 what is no finite number, in a tensor that nothing has written yet.
    TakesFingerprint = 8,
};

struct InspectedBuffer {
    uint64_t address;
    uint64_t size;
    uint32_t patternSize;
    uint32_t steps;
    ElementType element;
};

// Zeroed memory is the right start for each field, so those that are minima are kept inverted.
struct BufferSummary {
    uint64_t invertedFirstNan;
    uint64_t invertedFirstInfinity; // A positive one.
    uint32_t invertedLeast;         // This and the next are as orderedBits() gives them.
    uint32_t greatest;
    uint32_t invertedFirstDamage; // In the pattern.
    uint32_t isDone;              // Written last. On the GPU, it counts the blocks that have ended.
    Fingerprint print;
};

// A float's bits, changed so that they have the order of the numbers.
constexpr uint32_t signOfFloat = 1U << 31;
constexpr uint32_t orderedBits(uint32_t bits) {
    return bits & signOfFloat ? ~bits : bits | signOfFloat;
}
constexpr uint32_t bitsFromOrdered(uint32_t ordered) {
    return ordered & signOfFloat ? ordered & ~signOfFloat : ~ordered;
}

// Summaries are numbered by tickets, and lie in two rings: one on the GPU to add up in, and one on the host.
constexpr uint32_t summaryCount = 1 << 16;

// Each row of the grid takes one buffer.
struct Inspection {
    static constexpr uint32_t threads = 256;
    static constexpr uint32_t blocksOnMultiprocessor = 4; // Fewer would not keep the memory busy.

    uint64_t sums;
    uint64_t results;
    uint64_t firstTicket;
    std::array<InspectedBuffer, 16> buffers;

    static constexpr uint32_t blocksFor(const InspectedBuffer& buffer) {
        constexpr uint64_t bytesForABlock = 32 << 10;
        constexpr uint64_t most = 512;
        const uint64_t wanted =
            buffer.steps & (ReadsNumbers | ClearsGarbage | TakesFingerprint) ? buffer.size / bytesForABlock + 1 : 1;
        return uint32_t(wanted < most ? wanted : most);
    }
};

// What an operation does to a part of a buffer is noted in marks: a byte for each of its bytes, with a bit for each
// Touch. engine/agent/order/conflict.cpp tells what they are for.
enum class MarkStep : uint32_t {
    MarkRows,     // Sets `touches` in the marks of the bytes that lie in the rows.
    FindConflict, // The least offset at which `marks` and `other` conflict, with both bytes. See ConflictKey.
    FindPointer,  // Whether a word of `bytes` lies in one of the `heaps`.
    Perturb,      // Changes the numbers in `bytes` a little. With `marks`, only those that are marked as written.
    MarkWrites,   // From two runs of a kernel: `before` gave `other`, and its perturbed form gave `bytes`.
    Blank,        // Zeroes the bytes that are marked as written.
    Digest,       // The checksum of `bytes`.
    ListPointers, // `other` has `rows` sorted Ranges. Sets the mark of each that a word of `bytes` points into.
};

struct MarkJob {
    struct Range {
        uint64_t start;
        uint64_t end;
    };

    MarkStep step;
    uint32_t touches;
    uint32_t isFloating; // Zeroes may then be perturbed too.
    uint64_t size;
    uint64_t bytes;
    uint64_t marks;
    uint64_t other;
    uint64_t before;
    uint64_t result; // One zeroed word.
    // The rows. `firstRow` counts from the first byte, and may be negative.
    int64_t firstRow;
    uint64_t width;
    uint64_t pitch;
    uint64_t rows;
    std::array<Range, 2> heaps;
};

// The greatest key is the best evidence: a sure conflict before a meeting of two updates, and then the least offset.
struct ConflictKey {
    static constexpr int markBits = 8;
    static constexpr int sureBit = 63;

    uint64_t bits;

    static constexpr ConflictKey of(bool isSure, uint32_t offset, uint8_t first, uint8_t second) {
        return {uint64_t(isSure) << sureBit | uint64_t(~offset) << 2 * markBits | uint64_t(first) << markBits | second};
    }
    constexpr bool isSure() const { return bits >> sureBit != 0; }
    constexpr uint32_t offset() const { return ~uint32_t(bits >> 2 * markBits); }
    constexpr uint8_t first() const { return uint8_t(bits >> markBits); }
    constexpr uint8_t second() const { return uint8_t(bits); }
};

} // namespace warplight::agent
