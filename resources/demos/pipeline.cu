// Three kernels in a row: weigh the samples, smooth them, and scale the result.
// All samples are 1, so every result should be 10. One is not: find out why.
// Hint: view `result` as a buffer, right-click the odd cell, and ask who wrote it.
#include <cstdio>
#include <vector>

constexpr int count = 256;
constexpr int threads = 64;

__global__ void weigh(const float* samples, float* weighted, int last) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float weight = 0;
    if (i < last)
        weight = 2;
    float sample = samples[i];
    weighted[i] = weight * sample;
}

__global__ void smooth(const float* weighted, float* smoothed) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float own = weighted[i];
    smoothed[i] = 0.5f * own + 1;
}

__global__ void scale(const float* smoothed, float* result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float level = smoothed[i];
    result[i] = 5 * level;
}

int main() {
    const size_t bytes = count * sizeof(float);
    std::vector<float> host(count, 1);
    float *samples, *weighted, *smoothed, *result;
    cudaMalloc(&samples, bytes);
    cudaMalloc(&weighted, bytes);
    cudaMalloc(&smoothed, bytes);
    cudaMalloc(&result, bytes);
    cudaMemcpy(samples, host.data(), bytes, cudaMemcpyHostToDevice);
    weigh<<<count / threads, threads>>>(samples, weighted, count - 1);
    smooth<<<count / threads, threads>>>(weighted, smoothed);
    scale<<<count / threads, threads>>>(smoothed, result);
    cudaMemcpy(host.data(), result, bytes, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (const float value : host)
        wrong += value != 10;
    printf("%d of %d results are wrong\n", wrong, count); // The demo stops here.
}
