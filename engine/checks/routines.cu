// The GPU's side of the checks. The build turns this into PTX, and engine/ptx/check_routines.h puts that into copies.
// engine/protocol/checks.h tells how a finding comes back.
#include "engine/checks/poison.cuh"
#include "engine/checks/sync.cuh"
#include "engine/checks/tensors.cuh"

// An operand's format is 3 bits of `formats`, and the result's stands above them all.
HELPER FloatFormat formatAt(uint32_t formats, int index) {
    return FloatFormat(formats >> floatFormatBits * index & ((1 << floatFormatBits) - 1));
}

enum Oddity : uint32_t { IsInfinite = 1, IsNan = 2 };

HELPER uint32_t oddityOf(uint64_t magnitude, uint64_t infinity) {
    return magnitude > infinity ? IsNan : magnitude == infinity ? IsInfinite : 0;
}

HELPER uint32_t oddityOf(uint64_t bits, FloatFormat format) {
    if (format == FloatFormat::Double)
        return oddityOf(bits & INT64_MAX, 0x7ff0000000000000);
    if (format == FloatFormat::Float)
        return oddityOf(bits & INT32_MAX, 0x7f800000);
    const bool isHalf = format == FloatFormat::Half || format == FloatFormat::HalfPair;
    const uint64_t infinity = isHalf ? 0x7c00 : 0x7f80;
    return oddityOf(bits & INT16_MAX, infinity) | oddityOf(bits >> 16 & INT16_MAX, infinity);
}

// For a result that is not finite. An infinity that comes from a zero, as in 1 / 0 or log(0), is no overflow.
ROUTINE uint32_t warplight_judge_number(uint32_t site, uint32_t formats, uint32_t isExact, uint64_t result,
                                        uint64_t first, uint64_t second, uint64_t third, uint64_t fourth,
                                        uint64_t fifth, uint64_t sixth) {
    const uint32_t made = oddityOf(result, formatAt(formats, maxOperands));
    const uint32_t given = oddityOf(first, formatAt(formats, 0)) | oddityOf(second, formatAt(formats, 1)) |
                           oddityOf(third, formatAt(formats, 2)) | oddityOf(fourth, formatAt(formats, 3)) |
                           oddityOf(fifth, formatAt(formats, 4)) | oddityOf(sixth, formatAt(formats, 5));
    const bool isNewNan = (made & ~given & IsNan) != 0;
    if (!isNewNan && (given != 0 || isExact))
        return Passes;
    return warplight_report(site, isNewNan ? Flaw::NewNan : Flaw::Overflow, first, second, third, fourth, fifth, sixth);
}
