// engine/protocol/inspection.h tells what these kernels are for.
#include "engine/checks/fingerprint.h"
#include "engine/protocol/checksum.h"
#include "engine/protocol/dry_run.h"
#include "engine/protocol/inspection.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

using namespace warplight::agent;

namespace {

using Word = unsigned long long;

__device__ void raise(uint64_t& greatest, uint64_t value) {
    if (value > *static_cast<volatile uint64_t*>(&greatest))
        atomicMax(reinterpret_cast<Word*>(&greatest), value);
}

struct Extremes {
    float least = INFINITY;
    float greatest = -INFINITY;
};

// A double that is too large for a float is still no infinity.
__device__ float narrowed(double value) {
    return isfinite(value) ? __double2float_rz(value) : float(value);
}

template <typename Number>
__device__ float narrowed(Number value) {
    return float(value);
}

template <typename Number>
__device__ void takeNumber(const InspectedBuffer& buffer, Number number, uint64_t index, Extremes& extremes,
                           BufferSummary& sum) {
    const float value = narrowed(number);
    if (buffer.steps & ClearsGarbage) {
        if (!isfinite(value))
            reinterpret_cast<Number*>(buffer.address)[index] = Number(0.0F);
        return;
    }
    extremes.least = fminf(extremes.least, value);
    extremes.greatest = fmaxf(extremes.greatest, value);
    if (!(value < INFINITY))
        raise(isnan(value) ? sum.invertedFirstNan : sum.invertedFirstInfinity, ~index);
}

template <typename Number>
__device__ Extremes takeNumbers(const InspectedBuffer& buffer, BufferSummary& sum) {
    constexpr uint32_t width = sizeof(uint4) / sizeof(Number);
    struct alignas(uint4) Vector {
        Number numbers[width];
    };
    const uint64_t count = buffer.size / sizeof(Number);
    const uint64_t first = blockIdx.x * blockDim.x + threadIdx.x;
    const uint64_t stride = Inspection::blocksFor(buffer) * blockDim.x;
    Extremes extremes;
    for (uint64_t index = first; index < count / width; index += stride) {
        const Vector vector = reinterpret_cast<const Vector*>(buffer.address)[index];
#pragma unroll
        for (uint32_t lane = 0; lane < width; ++lane)
            takeNumber(buffer, vector.numbers[lane], index * width + lane, extremes, sum);
    }
    if (const uint64_t index = count / width * width + first; index < count)
        takeNumber(buffer, reinterpret_cast<const Number*>(buffer.address)[index], index, extremes, sum);
    return extremes;
}

__device__ Extremes takeNumbersOfAnyType(const InspectedBuffer& buffer, BufferSummary& sum) {
    if (buffer.element.kind == NumberKind::Half)
        return takeNumbers<__half>(buffer, sum);
    if (buffer.element.kind == NumberKind::BFloat16)
        return takeNumbers<__nv_bfloat16>(buffer, sum);
    return buffer.element.size == sizeof(float) ? takeNumbers<float>(buffer, sum) : takeNumbers<double>(buffer, sum);
}

__device__ void addExtremes(Extremes extremes, BufferSummary& sum) {
    __shared__ uint32_t invertedLeast;
    __shared__ uint32_t greatest;
    if (threadIdx.x == 0) {
        invertedLeast = 0;
        greatest = 0;
    }
    __syncthreads();
    for (int distance = warpSize / 2; distance > 0; distance /= 2) {
        extremes.least = fminf(extremes.least, __shfl_xor_sync(~0U, extremes.least, distance));
        extremes.greatest = fmaxf(extremes.greatest, __shfl_xor_sync(~0U, extremes.greatest, distance));
    }
    if (threadIdx.x % warpSize == 0) {
        atomicMax(&invertedLeast, ~orderedBits(__float_as_uint(extremes.least)));
        atomicMax(&greatest, orderedBits(__float_as_uint(extremes.greatest)));
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicMax(&sum.invertedLeast, invertedLeast);
        atomicMax(&sum.greatest, greatest);
    }
}

__device__ void checkPattern(const InspectedBuffer& buffer, BufferSummary& sum) {
    auto* behind = reinterpret_cast<uint8_t*>(buffer.address + buffer.size);
    for (uint32_t offset = threadIdx.x; offset < buffer.patternSize; offset += blockDim.x) {
        if (behind[offset] == patternByte)
            continue;
        atomicMax(&sum.invertedFirstDamage, ~offset);
        behind[offset] = patternByte;
    }
}

// The threads of one warp take a word each, so that the reads do not wait for one another.
__device__ void handOver(BufferSummary& sum, BufferSummary& result) {
    constexpr uint32_t words = sizeof(BufferSummary) / sizeof(uint32_t);
    constexpr uint32_t doneWord = offsetof(BufferSummary, isDone) / sizeof(uint32_t);
    static_assert(words <= 32);
    const uint32_t word = threadIdx.x;
    __threadfence();
    const uint32_t value = word < words ? atomicExch(reinterpret_cast<uint32_t*>(&sum) + word, 0) : 0;
    // The host has zeroed the result.
    if (value != 0 && word != doneWord) {
        reinterpret_cast<volatile uint32_t*>(&result)[word] = value;
        __threadfence_system();
    }
    __syncwarp();
    if (word == doneWord)
        reinterpret_cast<volatile uint32_t*>(&result)[word] = 1;
}

// Another value that a kernel can take as well as the first: a float keeps its sign and its power of two, and what may
// be an index stays within its range.
__device__ uint32_t perturbed(uint32_t word, bool isFloating) {
    constexpr uint32_t greatestIndex = 1 << 28;
    constexpr uint32_t highBitOfFraction = 1 << 21;
    constexpr uint32_t leastInfinity = 0x7c000000; // Of a half in the upper bits. That of a float is greater.
    constexpr uint32_t ordinaryNumbers = 0x3c003c00;
    const uint32_t magnitude = word & ~signOfFloat;
    if (word == 0)
        return isFloating ? ordinaryNumbers : 0;
    if (word < greatestIndex)
        return word == 1 ? 1 : word - 1;
    return magnitude >= greatestIndex && magnitude < leastInfinity ? word ^ highBitOfFraction : word;
}

// All bits of each byte in which the word has any.
__device__ uint32_t wholeBytesOf(uint32_t word) {
    return __vcmpne4(word, 0);
}

constexpr uint32_t inEachByte(uint32_t bits) {
    return bits * 0x01010101;
}

__device__ uint32_t writtenBytesAt(const MarkJob& job, uint64_t index) {
    return job.marks ? wholeBytesOf(reinterpret_cast<const uint32_t*>(job.marks)[index] & inEachByte(writingTouches))
                     : ~0U;
}

__device__ void markRows(const MarkJob& job, uint64_t offset) {
    const int64_t distance = int64_t(offset) - job.firstRow;
    if (distance >= 0 && distance / job.pitch < job.rows && distance % job.pitch < job.width)
        reinterpret_cast<uint8_t*>(job.marks)[offset] |= job.touches;
}

__device__ void findConflict(const MarkJob& job, uint64_t offset) {
    const uint8_t first = reinterpret_cast<const uint8_t*>(job.marks)[offset];
    const uint8_t second = reinterpret_cast<const uint8_t*>(job.other)[offset];
    const bool isSure = (touchesAgainst(first) & second) != 0;
    if (isSure || (first & second & bitOf(Touch::Update)))
        raise(*reinterpret_cast<uint64_t*>(job.result), ConflictKey::of(isSure, offset, first, second).bits);
}

__device__ void findPointer(const MarkJob& job, uint64_t index) {
    const uint64_t word = reinterpret_cast<const uint64_t*>(job.bytes)[index];
    for (const MarkJob::Range& heap : job.heaps)
        if (heap.start <= word && word < heap.end)
            raise(*reinterpret_cast<uint64_t*>(job.result), 1);
}

__device__ void perturb(const MarkJob& job, uint64_t index) {
    uint32_t& word = reinterpret_cast<uint32_t*>(job.bytes)[index];
    const uint32_t changed = perturbed(word, job.isFloating);
    if (changed == word || ((changed ^ word) & ~writtenBytesAt(job, index)) != 0)
        return;
    word = changed;
    raise(*reinterpret_cast<uint64_t*>(job.result), 1);
}

// A word that comes out the same from two different values has been overwritten. Any other change may be atomic.
__device__ void markWrites(const MarkJob& job, uint64_t index) {
    const uint32_t before = reinterpret_cast<const uint32_t*>(job.before)[index];
    const uint32_t after = reinterpret_cast<const uint32_t*>(job.other)[index];
    const uint32_t otherBefore = perturbed(before, job.isFloating);
    const uint32_t otherAfter = reinterpret_cast<const uint32_t*>(job.bytes)[index];
    const bool isOverwritten = before != otherBefore && after == otherAfter;
    const uint32_t changed = wholeBytesOf((before ^ after) | (otherBefore ^ otherAfter));
    reinterpret_cast<uint32_t*>(job.marks)[index] =
        changed & inEachByte(bitOf(isOverwritten ? Touch::Write : Touch::Update));
}

__device__ void listPointer(const MarkJob& job, uint64_t index) {
    const uint64_t word = reinterpret_cast<const uint64_t*>(job.bytes)[index];
    const auto* ranges = reinterpret_cast<const MarkJob::Range*>(job.other);
    if (word < ranges[0].start || word >= ranges[job.rows - 1].end)
        return;
    uint64_t first = 0;
    for (uint64_t end = job.rows; end - first > 1;) {
        const uint64_t middle = (first + end) / 2;
        if (ranges[middle].start <= word)
            first = middle;
        else
            end = middle;
    }
    if (word < ranges[first].end)
        reinterpret_cast<uint8_t*>(job.marks)[first] = 1;
}

__device__ uint64_t unitsOf(const MarkJob& job) {
    if (job.step == MarkStep::MarkRows || job.step == MarkStep::FindConflict)
        return job.size;
    if (job.step == MarkStep::Digest)
        return (job.size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    const bool takesPointers = job.step == MarkStep::FindPointer || job.step == MarkStep::ListPointers;
    return job.size / (takesPointers ? sizeof(uint64_t) : sizeof(uint32_t));
}

} // namespace

extern "C" __global__ void __launch_bounds__(Inspection::threads, Inspection::blocksOnMultiprocessor)
    warplight_inspect(const __grid_constant__ Inspection inspection) {
    const InspectedBuffer buffer = inspection.buffers[blockIdx.y];
    const uint32_t blocks = Inspection::blocksFor(buffer);
    if (blockIdx.x >= blocks)
        return;
    const uint64_t slot = (inspection.firstTicket + blockIdx.y) % summaryCount;
    BufferSummary& sum = reinterpret_cast<BufferSummary*>(inspection.sums)[slot];
    if (blockIdx.x == 0 && (buffer.steps & ChecksPattern))
        checkPattern(buffer, sum);
    if (buffer.steps & (ReadsNumbers | ClearsGarbage))
        addExtremes(takeNumbersOfAnyType(buffer, sum), sum);
    if (buffer.steps & TakesFingerprint)
        addFingerprint(fingerprintOfAnyType(buffer), sum.print);
    __syncthreads();
    if (threadIdx.x >= warpSize)
        return;
    __threadfence();
    const uint32_t endedBlocks = threadIdx.x == 0 ? atomicAdd(&sum.isDone, 1) + 1 : 0;
    if (__any_sync(~0U, endedBlocks == blocks))
        handOver(sum, reinterpret_cast<BufferSummary*>(inspection.results)[slot]);
}

extern "C" __global__ void warplight_mark(const __grid_constant__ MarkJob job) {
    const uint64_t count = unitsOf(job);
    const uint64_t stride = uint64_t(gridDim.x) * blockDim.x;
    uint64_t digest = 0;
    for (uint64_t index = uint64_t(blockIdx.x) * blockDim.x + threadIdx.x; index < count; index += stride) {
        switch (job.step) {
        case MarkStep::MarkRows:
            markRows(job, index);
            break;
        case MarkStep::FindConflict:
            findConflict(job, index);
            break;
        case MarkStep::FindPointer:
            findPointer(job, index);
            break;
        case MarkStep::Perturb:
            perturb(job, index);
            break;
        case MarkStep::MarkWrites:
            markWrites(job, index);
            break;
        case MarkStep::Blank:
            reinterpret_cast<uint32_t*>(job.bytes)[index] &= ~writtenBytesAt(job, index);
            break;
        case MarkStep::Digest:
            digest += checksumTerm(wordAt(job.bytes, job.size, index), index);
            break;
        case MarkStep::ListPointers:
            listPointer(job, index);
            break;
        }
    }
    if (digest != 0)
        atomicAdd(reinterpret_cast<Word*>(job.result), digest);
}
