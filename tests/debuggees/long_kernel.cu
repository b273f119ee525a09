// With -G, one function of some 50,000 PTX statements, with branches and loops, and values that live across all of it.
#include <cstdio>

template <int Depth>
__device__ __forceinline__ void stir(unsigned& state, float& level, bool& isOdd) {
    if constexpr (Depth == 0) {
        for (unsigned turn = state % 3; turn > 0; --turn)
            state = state * 1664525 + 1013904223;
        if (isOdd)
            level = level * 0.99f + float(state % 7);
        isOdd = (state >> 9) % 2 == 1;
        state += 1;
    } else {
        stir<Depth - 1>(state, level, isOdd);
        stir<Depth - 1>(state, level, isOdd);
    }
}

struct Seeds {
    unsigned values[96];
};

__global__ void stirAll(float* out, Seeds seeds) {
    unsigned state = blockIdx.x * blockDim.x + threadIdx.x + seeds.values[threadIdx.x];
    float level = 0;
    bool isOdd = false;
    for (int round = 0; round < 2; ++round)
        stir<9>(state, level, isOdd);
    out[blockIdx.x * blockDim.x + threadIdx.x] = level; // STIRRED
}

int main() {
    constexpr int count = 256;
    float* out = nullptr;
    float host[count];
    cudaMalloc(&out, sizeof host);
    stirAll<<<count / 64, 64>>>(out, {{5, 7, 9}});
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (const float each : host)
        printf("%.9g\n", each);
}
