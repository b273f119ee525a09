// One warp fills shared memory with cp.async, and waits for it only after the barrier that releases the others.
#include <cstdio>
#include <cuda_pipeline.h>
#include <vector>
constexpr int BLOCKS = 2048, COLS = 32, ROWS = 8;

__global__ void outer_product(const float* scales, float* out) {
    __shared__ float scale[COLS];
    int col = threadIdx.x, row = threadIdx.y;
    if (row == 0)
        __pipeline_memcpy_async(&scale[col], &scales[blockIdx.x * COLS + col], sizeof(float)); // WRITE
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    out[(blockIdx.x * ROWS + row) * COLS + col] = scale[col] * (row + 1); // READ
}

int main() {
    std::vector<float> host(BLOCKS * COLS), result(BLOCKS * ROWS * COLS);
    for (size_t i = 0; i < host.size(); ++i)
        host[i] = i + 1;
    float *scales, *out;
    cudaMalloc(&scales, host.size() * sizeof(float));
    cudaMalloc(&out, result.size() * sizeof(float));
    cudaMemcpy(scales, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);
    outer_product<<<BLOCKS, dim3(COLS, ROWS)>>>(scales, out);
    if (cudaMemcpy(result.data(), out, result.size() * sizeof(float), cudaMemcpyDeviceToHost))
        return puts("CUDA error"), 2;
    int bad = 0;
    for (size_t i = 0; i < result.size(); ++i)
        bad += result[i] != host[i / (ROWS * COLS) * COLS + i % COLS] * (i / COLS % ROWS + 1);
    printf("%s: %d of %zu products differ\n", bad ? "WRONG" : "right", bad, result.size());
}
