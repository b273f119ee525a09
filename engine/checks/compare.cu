// engine/protocol/comparison.h tells what this kernel is for.
#include "engine/protocol/comparison.h"

#include <cuda_fp16.h>

using namespace warplight::agent;

namespace {

using Word = unsigned long long;

__device__ Word bitsAt(uint64_t start, uint64_t index, uint32_t size) {
    switch (size) {
    case 1:
        return reinterpret_cast<const uint8_t*>(start)[index];
    case 2:
        return reinterpret_cast<const uint16_t*>(start)[index];
    case 4:
        return reinterpret_cast<const uint32_t*>(start)[index];
    default:
        return reinterpret_cast<const uint64_t*>(start)[index];
    }
}

__device__ double numberFrom(Word bits, const NumberFormat& format) {
    const uint32_t unused = 64 - 8 * format.size;
    switch (format.kind) {
    case NumberKind::Signed:
        return double(static_cast<long long>(bits << unused) >> unused);
    case NumberKind::Unsigned:
        return double(bits);
    case NumberKind::Half:
        return __half2float(__ushort_as_half(uint16_t(bits)));
    case NumberKind::BFloat16:
        return __uint_as_float(uint32_t(bits) << 16);
    default:
        return format.size == sizeof(float) ? __uint_as_float(uint32_t(bits)) : __longlong_as_double(bits);
    }
}

__device__ void add(uint64_t& total, Word count) {
    if (count > 0)
        atomicAdd(reinterpret_cast<Word*>(&total), count);
}

// Looking first spares most of the atomics.
__device__ void raise(uint64_t& largest, Word value) {
    if (value > *static_cast<volatile uint64_t*>(&largest))
        atomicMax(reinterpret_cast<Word*>(&largest), value);
}

} // namespace

extern "C" __global__ void warplight_compare(RangeComparison* result) {
    const NumberFormat format = result->format;
    const uint64_t address = result->address;
    const uint64_t kept = result->kept;
    const uint64_t count = result->count;
    const uint64_t partSize = result->partSize;
    const bool isWhole = format.kind == NumberKind::Signed || format.kind == NumberKind::Unsigned;
    Word different = 0;
    Word tolerated = 0;
    Word nansBefore = 0;
    Word nansAfter = 0;
    double largestDistance = 0;
    double largestRelative = 0;
    const uint64_t stride = uint64_t(gridDim.x) * blockDim.x;
    for (uint64_t index = uint64_t(blockIdx.x) * blockDim.x + threadIdx.x; index < count; index += stride) {
        const Word oldBits = bitsAt(kept, index, format.size);
        const Word newBits = bitsAt(address, index, format.size);
        const double before = numberFrom(oldBits, format);
        const double after = numberFrom(newBits, format);
        nansBefore += isnan(before);
        nansAfter += isnan(after);
        if (oldBits == newBits || (!isWhole && (before == after || (isnan(before) && isnan(after)))))
            continue;
        // A double cannot tell large integers apart.
        const double distance = isWhole ? fmax(fabs(after - before), 1.0) : fabs(after - before);
        if (isfinite(distance))
            largestDistance = fmax(largestDistance, distance);
        if (isfinite(distance) && before != 0)
            largestRelative = fmax(largestRelative, distance / fabs(before));
        if (isfinite(distance) && distance <= format.tolerance * fabs(before)) {
            ++tolerated;
            continue;
        }
        ++different;
        const uint32_t drawn = max(1U, __float_as_uint(isnan(distance) ? INFINITY : float(distance)));
        raise(result->parts[index / partSize], Word(drawn) << RangeComparison::offsetBits | index % partSize);
    }
    add(result->different, different);
    add(result->tolerated, tolerated);
    add(result->nansBefore, nansBefore);
    add(result->nansAfter, nansAfter);
    raise(result->largestDistance, __double_as_longlong(largestDistance));
    raise(result->largestRelative, __double_as_longlong(largestRelative));
}
