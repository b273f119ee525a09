#pragma once

#include "engine/checks/report.cuh"
#include "engine/protocol/number_flaws.h"

// An operand's format is 3 bits of `formats`, and the result's stands above them all.
HELPER FloatFormat formatAt(uint32_t formats, int index) {
    return FloatFormat(formats >> floatFormatBits * index & ((1 << floatFormatBits) - 1));
}

enum NonFinite : uint32_t { IsInfinite = 1, IsNan = 2 };

HELPER uint32_t nonFiniteKindOf(uint64_t magnitude, uint64_t infinity) {
    return magnitude > infinity ? IsNan : magnitude == infinity ? IsInfinite : 0;
}

HELPER uint32_t nonFiniteKindOf(uint64_t bits, FloatFormat format) {
    if (format == FloatFormat::Double)
        return nonFiniteKindOf(bits & INT64_MAX, 0x7ff0000000000000);
    if (format == FloatFormat::Float)
        return nonFiniteKindOf(bits & INT32_MAX, 0x7f800000);
    const bool isHalf = format == FloatFormat::Half || format == FloatFormat::HalfPair;
    const uint64_t infinity = isHalf ? 0x7c00 : 0x7f80;
    return nonFiniteKindOf(bits & INT16_MAX, infinity) | nonFiniteKindOf(bits >> 16 & INT16_MAX, infinity);
}

// For a result that is not finite. An infinity that comes from a zero, as in 1 / 0 or log(0), is no overflow.
ROUTINE uint32_t warplight_judge_number(uint32_t site, uint32_t formats, uint32_t isExact, uint64_t result,
                                        uint64_t first, uint64_t second, uint64_t third, uint64_t fourth,
                                        uint64_t fifth, uint64_t sixth) {
    const uint32_t made = nonFiniteKindOf(result, formatAt(formats, maxOperands));
    const uint32_t given =
        nonFiniteKindOf(first, formatAt(formats, 0)) | nonFiniteKindOf(second, formatAt(formats, 1)) |
        nonFiniteKindOf(third, formatAt(formats, 2)) | nonFiniteKindOf(fourth, formatAt(formats, 3)) |
        nonFiniteKindOf(fifth, formatAt(formats, 4)) | nonFiniteKindOf(sixth, formatAt(formats, 5));
    const bool isNewNan = (made & ~given & IsNan) != 0;
    if (!isNewNan && (given != 0 || isExact))
        return Passes;
    return warplight_report(site, isNewNan ? newNan : newInfinity, first, second, third, fourth, fifth, sixth);
}

// For all lanes, after a product of tensor cores. Each says whether a result or an operand of its own is not finite.
ROUTINE uint32_t warplight_judge_product(uint32_t site, uint32_t made, uint32_t given) {
    return __any_sync(~0U, given) || !made ? Passes : report(site, newInfinity, 0);
}
