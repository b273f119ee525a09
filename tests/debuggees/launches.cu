// Prints the milliseconds that some launches of one kernel take. Usage: launches BLOCKS COUNT
#include <chrono>
#include <cstdio>
#include <cstdlib>

__global__ void fill(float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 0.5f * i + out[i]; // FILL
}

int main(int, char** argv) {
    const int blocks = atoi(argv[1]);
    float* out;
    cudaMalloc(&out, sizeof(float) * blocks * 256);
    fill<<<blocks, 256>>>(out); // FIRST
    cudaDeviceSynchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int round = atoi(argv[2]); round > 0; --round)
        fill<<<blocks, 256>>>(out);
    cudaDeviceSynchronize();
    printf("%f", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}
