// One fault a mode, each by one known thread. Usage: faults MODE
// The faults-*.cudacore.xz files in tests/dumps are dumps of this file, so its lines must not move.
#include "faults.cuh"
#include <cstdio>
#include <string>

__global__ void scatter(float* out, size_t stray) {
    int block = blockIdx.x + 2 * (blockIdx.y + 2 * blockIdx.z);
    int thread = threadIdx.x + 4 * (threadIdx.y + 4 * threadIdx.z);
    size_t to = block == 5 && thread == 27 ? stray : block * 64 + thread;
    out[to] = thread; // SCATTER
    __syncthreads();
    out[block] += out[block + 1];
}

__global__ void skew(char* bytes) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int offset = i * 4 + (i == 41);
    *reinterpret_cast<int*>(bytes + offset) = i; // SKEW
    __syncthreads();
    bytes[i] += bytes[i + 1];
}

__global__ void spill(int* out) {
    __shared__ int cache[64];
    int slot = threadIdx.x == 9 ? 1 << 20 : threadIdx.x;
    cache[slot] = 1; // SPILL
    __syncthreads();
    out[threadIdx.x] = cache[63 - threadIdx.x];
}

int main(int, char** argv) {
    const std::string mode = argv[1];
    const size_t large = 4 << 20;
    float *in, *out;
    cudaMalloc(&in, large);
    cudaMalloc(&out, large); // ALLOCATE
    if (mode == "load")
        gather<<<4, 64>>>(in, out);
    if (mode == "store")
        scatter<<<dim3(2, 2, 2), dim3(4, 4, 4)>>>(out, size_t(1) << 35);
    if (mode == "misaligned")
        skew<<<2, 64>>>(reinterpret_cast<char*>(out));
    if (mode == "shared")
        spill<<<1, 64>>>(reinterpret_cast<int*>(out));
    if (mode == "freed") {
        cudaFree(in); // FREE
        scatter<<<dim3(2, 2, 2), dim3(4, 4, 4)>>>(out, in - out + 2);
    }
    if (mode == "past")
        scatter<<<dim3(2, 2, 2), dim3(4, 4, 4)>>>(out, (in > out ? in - out : 0) + large / 4 + 2);
    if (mode == "huge-block")
        spill<<<1, 4096>>>(reinterpret_cast<int*>(out)); // HUGE BLOCK
    if (mode == "huge-shared")
        spill<<<1, 64, 1 << 20>>>(reinterpret_cast<int*>(out)); // HUGE SHARED
    if (mode == "huge-allocation")
        cudaMalloc(&in, size_t(1) << 44); // HUGE ALLOCATION
    if (mode == "probe") {
        spill<<<1, 9>>>(reinterpret_cast<int*>(out));
        while (cudaStreamQuery(nullptr) == cudaErrorNotReady) {
        }
        cudaFuncAttributes attributes;
        cudaFuncGetAttributes(&attributes, skew);
    }
    if (mode == "host")
        scatter<<<1, dim3(4, 4, 4)>>>(new float[64], 0);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
