// What the quick forms of the `memory` and `init` checks could get wrong. Usage: bounded right|wrong|index
// Each kernel runs many times without a flaw, so that the agent comes to trust its buffers. In the mode "wrong", the
// last launch then has one.
#include <cstdio>
#include <cstring>
#include <vector>

constexpr int count = 101;
constexpr int rounds = 20;
constexpr int block = 128;
constexpr unsigned poison = 0x0a5d0b3f; // As in engine/protocol/checks.h.

struct View {
    int length;
    const unsigned* values;
};

__global__ void number(unsigned* out, int length) {
    if (threadIdx.x < length)
        out[threadIdx.x] = threadIdx.x;
}

__global__ void add(View in, unsigned* out) {
    if (threadIdx.x < in.length)
        out[threadIdx.x] += in.values[threadIdx.x]; // VIEW
}

__global__ void __launch_bounds__(block) addFreed(const unsigned* in, unsigned* out) {
    out[threadIdx.x] += in[threadIdx.x % count]; // FREED
}

// The address seems to come from `one`, and lies in either buffer.
__global__ void addEither(const unsigned* one, long long distance, unsigned* out, int length) {
    if (threadIdx.x < length)
        out[threadIdx.x] += one[threadIdx.x + threadIdx.x % 2 * distance]; // EITHER
}

// As Triton compiles a load with a mask.
__global__ void addMasked(const unsigned* in, unsigned* out, int length) {
    unsigned value = 0;
    asm("{ .reg .pred %inside; setp.lt.s32 %inside, %2, %3; @%inside ld.global.u32 %0, [%1]; }"
        : "+r"(value)
        : "l"(in + threadIdx.x), "r"(threadIdx.x), "r"(length)); // MASKED
    out[threadIdx.x] += value;
}

// The second read is in the stretch of the first, and is tested only for the threads that make it.
__global__ void addPairs(const unsigned* in, unsigned* out, int length) {
    unsigned sum = in[threadIdx.x % count];
    if (threadIdx.x + 50 < length)
        sum += in[threadIdx.x + 50]; // PAIRED
    out[threadIdx.x] += sum;
}

__global__ void relay(const uint4* in, unsigned* out, int writers) {
    __shared__ uint4 vectors[block];
    extern __shared__ unsigned long long wides[];
    vectors[threadIdx.x] = in[threadIdx.x];
    if (threadIdx.x < writers)
        wides[threadIdx.x] = reinterpret_cast<const unsigned long long*>(in)[threadIdx.x];
    __syncthreads();
    const uint4 vector = vectors[block - 1 - threadIdx.x];
    const unsigned long long wide = wides[block - 1 - threadIdx.x]; // RELAYED
    out[threadIdx.x] += vector.x + vector.y + vector.z + vector.w + unsigned(wide >> 7);
}

// An index that has not been written must be found before it is used.
__global__ void gather(const unsigned* in, unsigned* out, int writers) {
    __shared__ unsigned indices[block];
    __shared__ unsigned values[block];
    values[threadIdx.x] = in[threadIdx.x % count];
    if (threadIdx.x < writers)
        indices[threadIdx.x] = threadIdx.x / 2;
    __syncthreads();
    const unsigned index = indices[block - 1 - threadIdx.x]; // INDEX
    out[threadIdx.x] += values[index];
}

unsigned* allocated(int length) {
    unsigned* buffer = nullptr;
    cudaMalloc(&buffer, length * sizeof *buffer);
    return buffer;
}

unsigned* numbered(int written) {
    unsigned* buffer = allocated(count);
    number<<<1, block>>>(buffer, written);
    return buffer;
}

int main(int, char** argv) {
    unsigned* out = allocated(block);
    cudaMemset(out, 0, block * sizeof *out);
    unsigned* most = numbered(count - 1);
    unsigned* one = numbered(count);
    unsigned* other = numbered(count);
    unsigned* doomed = numbered(count);
    std::vector<unsigned> words(4 * block, poison);
    unsigned* poisoned = allocated(4 * block);
    cudaMemcpy(poisoned, words.data(), words.size() * sizeof poison, cudaMemcpyHostToDevice);
    for (int round = 1; round <= rounds; ++round) {
        const int bug = round == rounds && strcmp(argv[1], "wrong") == 0;
        if (bug)
            cudaFree(doomed);
        add<<<1, block>>>({count - 1 + bug, most}, out);
        addFreed<<<1, block>>>(doomed, out);
        addEither<<<1, block>>>(one, other - one, out, count + bug);
        addMasked<<<1, block>>>(one, out, count + bug);
        addPairs<<<1, block>>>(one, out, count + bug);
        relay<<<1, block, block * sizeof(long long)>>>(reinterpret_cast<uint4*>(poisoned), out, block - bug);
    }
    gather<<<1, block>>>(one, out, strcmp(argv[1], "index") == 0 ? block - 1 : block);
    cudaMemcpy(words.data(), out, block * sizeof *out, cudaMemcpyDeviceToHost);
    unsigned digest = 0;
    for (const unsigned word : words)
        digest = digest * 31 + word;
    printf("%s %08x\n", cudaGetErrorName(cudaGetLastError()), digest);
}
