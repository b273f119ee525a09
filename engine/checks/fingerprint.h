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

__device__ inline uint32_t withoutShakenBytes(uint32_t word) {
    return word & __vcmpne2(word, shakenByte * 0x01010101U);
}

// Of the heap, the stack or a mapping, or from the low addresses that the driver reserves for pools.
__device__ inline bool looksLikeAddress(uint64_t word) {
    constexpr uint64_t firstLow = uint64_t(2) << 32;
    constexpr uint64_t endOfLow = uint64_t(1) << 38;
    constexpr uint64_t firstHigh = uint64_t(1) << 44;
    constexpr uint64_t endOfHigh = uint64_t(1) << 47;
    return (word >= firstHigh && word < endOfHigh) || (word >= firstLow && word < endOfLow && word % 256 == 0);
}

template <typename Number>
__device__ void addNumbers(uint64_t word, uint64_t signs, Fingerprint& print) {
    using Wide = std::conditional_t<sizeof(Number) == sizeof(double), double, float>;
    Number numbers[sizeof word / sizeof(Number)];
    memcpy(numbers, &word, sizeof word);
    double squares = 0;
    double projection = 0;
    for (const Number number : numbers) {
        const double value = isfinite(Wide(number)) ? Wide(number) : 0;
        squares += value * value;
        projection += int64_t(signs) < 0 ? -value : value;
        signs <<= 1;
    }
    print.squares += squares;
    print.projection += projection;
}

template <typename Number>
__device__ Fingerprint fingerprintOf(const InspectedBuffer& buffer) {
    constexpr int halfBits = 32;
    const uint64_t count = (buffer.size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    const uint64_t stride = Inspection::blocksFor(buffer) * blockDim.x;
    Fingerprint print{};
#pragma unroll 4
    for (uint64_t index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += stride) {
        const uint64_t found = wordAt(buffer.address, buffer.size, index);
        const uint64_t low = withoutShakenBytes(uint32_t(found));
        const uint64_t high = withoutShakenBytes(uint32_t(found >> halfBits));
        const uint64_t word = high << halfBits | low;
        const uint64_t term = checksumTerm(word, index);
        print.checksum += term;
        print.checksumWithoutAddresses += looksLikeAddress(word) ? 0 : term;
        print.sum += low + high;
        print.weightedSum += (2 * index + 1) * (low + high) + high;
        addNumbers<Number>(word, checksumTerm(0, index), print);
    }
    return print;
}

__device__ inline Fingerprint fingerprintOfAnyType(const InspectedBuffer& buffer) {
    if (buffer.element.isFloating() && buffer.element.kind == NumberKind::Half)
        return fingerprintOf<__half>(buffer);
    if (buffer.element.isFloating() && buffer.element.kind == NumberKind::BFloat16)
        return fingerprintOf<__nv_bfloat16>(buffer);
    return buffer.element.size == sizeof(double) ? fingerprintOf<double>(buffer) : fingerprintOf<float>(buffer);
}

// All threads of the block call it.
template <typename Atomic, typename Field>
__device__ void addOverBlock(Field value, Field& total) {
    __shared__ Field ofWarps[Inspection::threads / 32];
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(~0U, value, distance);
    __syncthreads();
    if (threadIdx.x % warpSize == 0)
        ofWarps[threadIdx.x / warpSize] = value;
    __syncthreads();
    if (threadIdx.x != 0)
        return;
    Field sum = 0;
    for (const Field each : ofWarps)
        sum += each;
    atomicAdd(reinterpret_cast<Atomic*>(&total), sum);
}

__device__ inline void addFingerprint(const Fingerprint& own, Fingerprint& total) {
    using Word = unsigned long long;
    addOverBlock<Word>(own.checksum, total.checksum);
    addOverBlock<Word>(own.checksumWithoutAddresses, total.checksumWithoutAddresses);
    addOverBlock<Word>(own.sum, total.sum);
    addOverBlock<Word>(own.weightedSum, total.weightedSum);
    addOverBlock<double>(own.squares, total.squares);
    addOverBlock<double>(own.projection, total.projection);
}

__device__ inline void handOver(const volatile Fingerprint& sum, volatile Fingerprint& result) {
    result.checksum = sum.checksum;
    result.checksumWithoutAddresses = sum.checksumWithoutAddresses;
    result.sum = sum.sum;
    result.weightedSum = sum.weightedSum;
    result.squares = sum.squares;
    result.projection = sum.projection;
}

} // namespace warplight::agent
