// A 4096 x 4096 buffer, and a kernel that fills the GPU. For the benchmarks.
#include <cstdio>

__global__ void ramp(float* image) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int row = i / 4096;
    int column = i % 4096;
    float value = row + 0.5f * column;
    __syncthreads();
    value += 1; // FULL
    value += 1;
    value += 1;
    value += 1;
    value += 1;
    value += 1;
    value += 1;
    value += 1;
    value += 1;
    value += 1;
    value += 1;
    value += 1;
    image[i] = value;
}

int main() {
    float* image;
    cudaMalloc(&image, 4096 * 4096 * sizeof(float));
    ramp<<<65536, 256>>>(image);
    cudaDeviceSynchronize();
    puts("done"); // DONE
}
