#pragma once

// A part of buffers.cu. engine/protocol/fingerprints.h tells what it computes.

#include "engine/protocol/checksum.h"
#include "engine/protocol/inspection.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace warplight::agent {

// The bytes need not be aligned, and those past their end count as zeros.
__device__ inline uint64_t wordAt(uint64_t bytes, uint64_t size, uint64_t index) {
    const uint64_t offset = index * sizeof(uint64_t);
    if (bytes % sizeof(uint64_t) == 0 && offset + sizeof(uint64_t) <= size)
        return reinterpret_cast<const uint64_t*>(bytes)[index];
    uint64_t word = 0;
    for (uint32_t byte = 0; byte < sizeof word && offset + byte < size; ++byte)
        word |= uint64_t(reinterpret_cast<const uint8_t*>(bytes)[offset + byte]) << byte * CHAR_BIT;
    return word;
}

constexpr int halfWordBits = 32;

// What a thread takes at once. The loop has time for about a hundred instructions on it, if it is to keep up with
// memory.
struct Chunk {
    static constexpr uint32_t words = 2;

    uint32_t quarter[2 * words];

    __device__ static Chunk of(uint64_t first, uint64_t second) {
        return {{uint32_t(first), uint32_t(first >> halfWordBits), uint32_t(second), uint32_t(second >> halfWordBits)}};
    }
    __device__ uint64_t word(uint32_t position) const {
        return uint64_t(quarter[2 * position + 1]) << halfWordBits | quarter[2 * position];
    }
};

__device__ inline void clearShakenBytes(Chunk& chunk) {
    constexpr uint32_t shaken = shakenByte * 0x01010101U;
    constexpr uint32_t lowBitOfHalves = 0x00010001;
    constexpr uint32_t highBitOfHalves = 0x80008000;
    // Subtracting 1 sets the high bit of a half that had none only if that was 0.
    uint32_t borrows = 0;
    for (const uint32_t quarter : chunk.quarter)
        borrows |= ((quarter ^ shaken) - lowBitOfHalves) & ~(quarter ^ shaken);
    if ((borrows & highBitOfHalves) == 0)
        return;
    for (uint32_t& quarter : chunk.quarter)
        quarter &= __vcmpne2(quarter, shaken);
}

constexpr uint64_t firstLowAddress = uint64_t(2) << 32;
constexpr uint64_t endOfHighAddresses = uint64_t(1) << 47;

__device__ inline bool isInSpanOfAddresses(uint64_t word) {
    return uint32_t((word - firstLowAddress) >> halfWordBits) < (endOfHighAddresses - firstLowAddress) >> halfWordBits;
}

// Of the heap, the stack or a mapping, or from the low addresses that the driver reserves for pools.
__device__ inline bool looksLikeAddress(uint64_t word) {
    constexpr uint64_t endOfLow = uint64_t(1) << 38;
    constexpr uint64_t firstHigh = uint64_t(1) << 44;
    return isInSpanOfAddresses(word) && (word >= firstHigh || (word < endOfLow && word % 256 == 0));
}

template <typename Real>
struct NumberSums {
    Real squares = 0;
    Real projection = 0;
};

// In floats, it takes the numbers that are not finite too.
template <typename Real, typename Number>
__device__ NumberSums<Real> sumsOf(const Chunk& chunk, uint64_t scaledIndex) {
    using Wide = std::conditional_t<sizeof(Number) == sizeof(double), double, float>;
    NumberSums<Real> sums;
    for (uint32_t position = 0; position < Chunk::words; ++position) {
        Number numbers[sizeof(uint64_t) / sizeof(Number)];
        const uint64_t word = chunk.word(position);
        memcpy(numbers, &word, sizeof numbers);
        auto signs = uint32_t(unscaledTerm(0, scaledIndex + position * goldenRatio) * goldenRatio >> halfWordBits);
        for (const Number number : numbers) {
            const Real value = std::is_same_v<Real, float> || isfinite(Wide(number)) ? Real(Wide(number)) : 0;
            sums.squares += value * value;
            if constexpr (std::is_same_v<Real, float>)
                sums.projection += __uint_as_float(__float_as_uint(value) ^ (signs & signOfFloat));
            else
                sums.projection += signs & signOfFloat ? -value : value;
            signs <<= 1;
        }
    }
    return sums;
}

// Floats are much faster, and serve unless a number is too large or too small for its square.
template <typename Number>
__device__ NumberSums<double> quickSumsOf(const Chunk& chunk, uint64_t scaledIndex) {
    constexpr float leastExactSquares = 1e-30F;
    if constexpr (sizeof(Number) < sizeof(double)) {
        const NumberSums<float> sums = sumsOf<float, Number>(chunk, scaledIndex);
        if ((sums.squares > leastExactSquares && sums.squares < INFINITY) || (chunk.word(0) | chunk.word(1)) == 0)
            return {sums.squares, sums.projection};
    }
    return sumsOf<double, Number>(chunk, scaledIndex);
}

// One thread's share of a buffer.
template <typename Number>
class FingerprintTaker {
public:
    // Words past the buffer's end are 0.
    __device__ void take(Chunk chunk, uint64_t index, uint32_t words = Chunk::words) {
        clearShakenBytes(chunk);
        const uint64_t scaledIndex = index * (Chunk::words * goldenRatio);
        const uint64_t first = unscaledTerm(chunk.word(0), scaledIndex);
        const uint64_t second = words > 1 ? unscaledTerm(chunk.word(1), scaledIndex + goldenRatio) : 0;
        print_.checksum += first + second;
        if (isInSpanOfAddresses(chunk.word(0)) || isInSpanOfAddresses(chunk.word(1)))
            addressTerms_ +=
                (looksLikeAddress(chunk.word(0)) ? first : 0) + (looksLikeAddress(chunk.word(1)) ? second : 0);
        uint64_t sum = 0;
        for (uint32_t position = 0; position < 2 * Chunk::words; ++position) {
            sum += chunk.quarter[position];
            print_.weightedSum += uint64_t(chunk.quarter[position]) * (position + 1);
        }
        print_.sum += sum;
        print_.weightedSum += index * (2 * Chunk::words) * sum;
        const NumberSums<double> sums = quickSumsOf<Number>(chunk, scaledIndex);
        print_.squares += sums.squares;
        print_.projection += sums.projection;
    }

    __device__ Fingerprint result() const {
        Fingerprint print = print_;
        print.checksum = print_.checksum * goldenRatio;
        print.checksumWithoutAddresses = (print_.checksum - addressTerms_) * goldenRatio;
        return print;
    }

private:
    Fingerprint print_{};
    uint64_t addressTerms_ = 0;
};

template <typename Number>
__device__ Fingerprint fingerprintOf(const InspectedBuffer& buffer) {
    constexpr uint32_t loadsInFlight = 4;
    const auto* chunks = reinterpret_cast<const uint4*>(buffer.address);
    const uint64_t wholeChunks = buffer.address % sizeof(Chunk) == 0 ? buffer.size / sizeof(Chunk) : 0;
    const uint64_t words = (buffer.size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    const uint32_t stride = Inspection::blocksFor(buffer) * blockDim.x;
    uint64_t index = blockIdx.x * blockDim.x + threadIdx.x;
    FingerprintTaker<Number> taker;
    for (; index + (loadsInFlight - 1) * stride < wholeChunks; index += loadsInFlight * stride) {
        uint4 loaded[loadsInFlight];
#pragma unroll
        for (uint32_t load = 0; load < loadsInFlight; ++load)
            loaded[load] = __ldcg(chunks + index + load * stride);
#pragma unroll
        for (uint32_t load = 0; load < loadsInFlight; ++load)
            taker.take({{loaded[load].x, loaded[load].y, loaded[load].z, loaded[load].w}}, index + load * stride);
    }
    for (; index * Chunk::words < words; index += stride) {
        const uint64_t first = index * Chunk::words;
        const Chunk chunk =
            Chunk::of(wordAt(buffer.address, buffer.size, first), wordAt(buffer.address, buffer.size, first + 1));
        taker.take(chunk, index, first + 1 < words ? 2 : 1);
    }
    return taker.result();
}

__device__ inline Fingerprint fingerprintOfAnyType(const InspectedBuffer& buffer) {
    if (buffer.element.isFloating() && buffer.element.kind == NumberKind::Half)
        return fingerprintOf<__half>(buffer);
    if (buffer.element.isFloating() && buffer.element.kind == NumberKind::BFloat16)
        return fingerprintOf<__nv_bfloat16>(buffer);
    return buffer.element.size == sizeof(double) ? fingerprintOf<double>(buffer) : fingerprintOf<float>(buffer);
}

template <typename Field>
__device__ void addOverWarp(Field& value) {
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(~0U, value, distance);
}

__device__ inline void addOverWarp(Fingerprint& print) {
    addOverWarp(print.checksum);
    addOverWarp(print.checksumWithoutAddresses);
    addOverWarp(print.sum);
    addOverWarp(print.weightedSum);
    addOverWarp(print.squares);
    addOverWarp(print.projection);
}

template <typename Field, size_t Count>
__device__ void addField(const Fingerprint (&parts)[Count], Fingerprint& total) {
    Field sum = 0;
    for (const Fingerprint& part : parts)
        sum += reinterpret_cast<const Field*>(&part)[threadIdx.x];
    atomicAdd(reinterpret_cast<Field*>(&total) + threadIdx.x, sum);
}

// All threads of the block call it. Atomics on one place take turns, so the lanes of one instruction add a field each.
__device__ inline void addFingerprint(Fingerprint own, Fingerprint& total) {
    using Word = unsigned long long;
    constexpr uint32_t fields = sizeof(Fingerprint) / sizeof(Word);
    constexpr uint32_t integers = offsetof(Fingerprint, squares) / sizeof(Word);
    __shared__ Fingerprint ofWarps[Inspection::threads / 32];
    addOverWarp(own);
    if (threadIdx.x % warpSize == 0)
        ofWarps[threadIdx.x / warpSize] = own;
    __syncthreads();
    if (threadIdx.x < integers)
        addField<Word>(ofWarps, total);
    else if (threadIdx.x < fields)
        addField<double>(ofWarps, total);
}

} // namespace warplight::agent
