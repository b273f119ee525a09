#include <cmath>

#define AT_PROBE out[i] += s + u + wide + huge + narrow + byte + odd + f + d + pair[k]

extern "C" __global__ void probe(const float* in, float* out, int n) {
#include "probe_body.h"
}

int main() {
    float host[64], *in, *out;
    for (int i = 0; i < 64; ++i)
        host[i] = i % 7 - 3;
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, sizeof host);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    probe<<<2, 32>>>(in, out, 40);
    cudaDeviceSynchronize();
}
