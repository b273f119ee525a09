// Each warp counts its rounds in global memory, so that a test can see who has moved.

#include <cstdio>

constexpr int blocks = 4;
constexpr int warps = 2;
constexpr int rounds = 50;

__device__ __noinline__ int next(int count) {
    return count + 1; // NEXT
}

__global__ void advance(volatile int* counts) {
    int own = blockIdx.x * warps + threadIdx.x / 32; // BEGIN
    for (int round = 0; round < rounds; ++round) {
        int count = next(round); // CALL
        counts[own] = count;     // COUNT
    }
    __syncthreads();    // MEET
    counts[own] = 1000; // MET
    counts[own] = 2000; // LAST
}

int main() {
    int* counts = nullptr;
    int result[blocks * warps] = {};
    cudaMalloc(&counts, sizeof result);
    cudaMemset(counts, 0, sizeof result);
    advance<<<blocks, warps * 32>>>(counts);
    cudaMemcpy(result, counts, sizeof result, cudaMemcpyDeviceToHost);
    int sum = 0;
    for (const int count : result)
        sum += count;
    printf("SUM %d\n", sum);
}
