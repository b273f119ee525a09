// A reduction that trusts the lanes of a warp to keep step. It is right with -G, and wrong when it is optimised.
#include <cstdio>
#include <vector>

constexpr int threads = 64;
constexpr int blocks = 256;

__global__ void total(const float* in, float* sums, float* thirds) {
    __shared__ float part[threads];
    const int t = threadIdx.x;
    const float own = in[blockIdx.x * threads + t];
    thirds[blockIdx.x * threads + t] = own * 0.3f + own * 0.033f + 0.1f;
    part[t] = own;
    __syncthreads();
    if (t < 32) {
        part[t] += part[t + 32];
        part[t] += part[t + 16];
        part[t] += part[t + 8];
        part[t] += part[t + 4];
        part[t] += part[t + 2];
        part[t] += part[t + 1];
    }
    if (t == 0)
        sums[blockIdx.x] = part[0]; // STORE
}

int main() {
    std::vector<float> host(blocks * threads);
    for (size_t i = 0; i < host.size(); ++i)
        host[i] = float(i % threads + 1);
    float* in = nullptr;
    float* sums = nullptr;
    float* thirds = nullptr;
    cudaMalloc(&in, host.size() * sizeof(float));
    cudaMalloc(&thirds, host.size() * sizeof(float));
    cudaMalloc(&sums, blocks * sizeof(float));
    cudaMemcpy(in, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);
    total<<<blocks, threads>>>(in, sums, thirds);
    cudaMemcpy(host.data(), sums, sizeof(float), cudaMemcpyDeviceToHost);
    printf("sum %g\n", host[0]);
}
