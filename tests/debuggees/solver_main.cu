// With solver_steps.cu, a program of several files. Usage: solver [ROUNDS [ELEMENTS]]
#include <cstdio>
#include <cstdlib>

void relax(float* values, int count, float gain);

__global__ void churn(float* values, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    float x = float(i % 8);
    for (int k = 0; k < 2000; ++k)
        x = fmaf(x, 0.5f, 0.5f * float(i % 8));
    values[i] = x;
}

#ifdef RELOCATABLE
__device__ float shift(float value) {
    const float shifted = value + 1;
    return shifted; // SHIFT
}
#endif

int main(int argc, char** argv) {
    const int rounds = argc > 1 ? atoi(argv[1]) : 1;
    const int count = argc > 2 ? atoi(argv[2]) : 1024;
    float* values = nullptr;
    cudaMalloc(&values, count * sizeof(float));
    cudaEvent_t start;
    cudaEvent_t end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    churn<<<(count + 255) / 256, 256>>>(values, count);
    cudaEventRecord(start);
    for (int round = 0; round < rounds; ++round)
        churn<<<(count + 255) / 256, 256>>>(values, count);
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, end);
    printf("others %f\n", milliseconds);
    relax(values, count, 2);
    relax(values, count, 2);
    float fifth = 0;
    cudaMemcpy(&fifth, values + 5, sizeof fifth, cudaMemcpyDeviceToHost);
    printf("fifth %g\n", fifth);
}
