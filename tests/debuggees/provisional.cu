// A kernel that is large enough to get a provisional copy. It is launched until the file in the first argument exists,
// and prints a digest of its result whenever that changes. With a second argument, the first and the last launch write
// past the end of a buffer.
#include <cstdio>
#include <unistd.h>

constexpr int threads = 128;
constexpr int blocks = 8;
constexpr int count = blocks * threads;

__global__ void blend(const float* in, float* out, int* tally, int last) {
    __shared__ float tile[threads];
    const int own = blockIdx.x * threads + threadIdx.x;
    float real = in[own];
    float imaginary = 1;
    unsigned __int128 wide = own + 1;
#pragma unroll
    for (int round = 0; round < 48; ++round) {
        tile[threadIdx.x] = real;
        __syncthreads();
        const float product = imaginary * tile[(threadIdx.x + round) % threads];
        const float other = in[(own + 7 * round) % count];
        real = other - product;
        imaginary = __shfl_xor_sync(~0U, real, 1 + round % 31) * 0.37f;
        wide = wide * 0x9e3779b97f4a7c15ULL + __float_as_uint(real);
        __syncthreads();
    }
    out[own] = real + float(unsigned(wide >> 100));
    if (own == 0)
        tally[last] = 1; // OVERRUN
}

int main(int argc, char** argv) {
    float host[count];
    for (int index = 0; index < count; ++index)
        host[index] = 1.0f / float(index + 3);
    float* in = nullptr;
    float* out = nullptr;
    int* tally = nullptr;
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, sizeof host);
    cudaMalloc(&tally, sizeof(int));
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    unsigned printed = 0;
    bool isLast = false;
    for (int launch = 0; !isLast; ++launch) {
        isLast = launch > 0 && access(argv[1], F_OK) == 0;
        blend<<<blocks, threads>>>(in, out, tally, argc > 2 && (launch == 0 || isLast));
        unsigned words[count];
        if (cudaMemcpy(words, out, sizeof words, cudaMemcpyDeviceToHost) != cudaSuccess)
            return 1;
        unsigned digest = 0;
        for (const unsigned word : words)
            digest = digest * 31 + word;
        if (digest != printed)
            printf("%x\n", digest);
        printed = digest;
    }
}
