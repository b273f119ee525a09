// Bulk and tensor copies write the first half of some fresh memory. With "whole", all of it is read afterwards.
#include "planted_races.cuh"

#include <cstring>

constexpr int box = rowLength * rowsInBox;

__global__ void copyHalf(PARAMETERS, int count) {
    __shared__ alignas(128) float tile[2 * box];
    __shared__ unsigned long long full;
    const long long patience = 0;
    if (threadIdx.x == 0) {
        INIT(&full, 1);
        PROXY_FENCE();
        EXPECT(&full, box * 4);
        TENSOR_LOAD(tile, 0, &full);
    }
    __syncthreads();
    WAIT(&full, 0);
    if (threadIdx.x < count)
        flags[threadIdx.x] = tile[threadIdx.x]; // SHARED
    if (threadIdx.x != 0)
        return;
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(work), "r"(SHARED(tile)),
                 "r"(box * 4));
    TENSOR_STORE(tile, 0);
    WAIT_FOR_STORES();
}

__global__ void add(const float* out, const float* work, unsigned* sums) {
    const float first = out[threadIdx.x];   // TENSOR
    const float second = work[threadIdx.x]; // BULK
    sums[threadIdx.x] = first + second;
}

int main(int, char** words) {
    const int count = std::strcmp(words[1], "whole") == 0 ? 2 * box : box;
    float* in = newBuffer(std::vector<float>(elements, 1));
    float* out = nullptr;
    float* work = nullptr;
    unsigned* sums = nullptr;
    cudaMalloc(&out, elements * sizeof(float));
    cudaMalloc(&work, elements * sizeof(float));
    cudaMalloc(&sums, elements * sizeof(unsigned));
    copyHalf<<<1, 2 * box>>>(in, out, work, sums, {mapOf(in), mapOf(out)}, count);
    add<<<1, count>>>(out, work, sums);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
