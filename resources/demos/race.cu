// A moving average that is nearly always right. Run with Checks stops in the thread that races.
// The notice names both lines. A __syncthreads() after the read would end the race.
#include <cstdio>
#include <vector>

constexpr int threads = 128;

__global__ void smooth(const float* in, float* out, int n) {
    __shared__ float window[threads];
    int t = threadIdx.x;
    for (int start = 0; start < n; start += threads) {
        window[t] = in[start + t];
        __syncthreads();
        float next = window[(t + 32) % threads];
        out[start + t] = (window[t] + next) / 2;
    }
}

int main() {
    const int n = 8 * threads;
    std::vector<float> host(n);
    for (int i = 0; i < n; ++i)
        host[i] = i;
    float *in, *out;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    cudaMemcpy(in, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    smooth<<<1, threads>>>(in, out, n);
    cudaMemcpy(host.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost);
    printf("out[0] = %g, expected 16\n", host[0]);
}
