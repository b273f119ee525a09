// A tree reduction in shared memory. This one is correct.
// Step the whole block and watch the sums fold towards partial[0].
#include <cstdio>
#include <vector>

constexpr int threads = 128;

__global__ void reduce(const float* in, float* total, int n) {
    __shared__ float partial[threads];
    int t = threadIdx.x;
    int i = blockIdx.x * threads + t;
    partial[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int stride = threads / 2; stride > 0; stride /= 2) {
        if (t < stride)
            partial[t] += partial[t + stride]; // The demo stops here.
        __syncthreads();
    }
    if (t == 0)
        atomicAdd(total, partial[0]);
}

int main() {
    const int n = 3000;
    std::vector<float> host(n);
    for (int i = 0; i < n; ++i)
        host[i] = i % 100;
    float *in, *total;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&total, sizeof(float));
    cudaMemcpy(in, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemset(total, 0, sizeof(float));
    reduce<<<(n + threads - 1) / threads, threads>>>(in, total, n);
    float sum = 0;
    cudaMemcpy(&sum, total, sizeof(float), cudaMemcpyDeviceToHost);
    printf("sum = %.0f, expected 148500\n", sum);
}
