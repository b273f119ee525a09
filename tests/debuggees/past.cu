// Kernels with a past worth walking through. Usage: past MODE [BLOCKS [ROUNDS]]
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

constexpr int threads = 64;

struct Pair {
    int count;
    float mass;
};

__device__ int twice(int number) {
    int doubled = 2 * number; // TWICE
    return doubled;
}

__device__ float peek(const float* cells, int index) {
    float seen = cells[index];
    return seen; // PEEKED
}

__global__ void mingle(const float* in, float* out, int* tally) {
    __shared__ float tile[threads];
    int t = threadIdx.x; // BEGIN
    int i = blockIdx.x * threads + t;
    float total = in[i];
    Pair pair{0, 0}; // READ
    for (int round = 0; round < 3; ++round) {
        tile[t] = total; // SHARE
        __syncthreads();
        if ((t + round) % 2 == 0) // BRANCH
            total += peek(tile, threads - 1 - t);
        else
            total -= twice(round); // ODD
        pair.count += 1;           // COUNTED
        __syncthreads();
    }
    atomicAdd(tally, 1); // TALLY
    out[i] = total;      // STORE
    pair.mass = total;   // END
}

__global__ void grind(float* out, int rounds) {
    int sum = 0;
    for (int k = 0; k < rounds; ++k) {
        sum += k % 7; // GRIND
    }
    out[threadIdx.x] = sum; // GROUND
}

// Takes another path in each pass.
__global__ void waver(float* out) {
    int spins = clock64() / 64 % 1000;
    int sum = 0;
    while (spins > 0) {
        spins -= 1;
        sum += 1;
    }
    out[threadIdx.x] = sum; // WAVERED
}

__global__ void spoil(float* out, int victim) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float factor = i == victim ? 0.0f / 0.0f : 1;
    out[i] = out[i] * factor; // SPOIL
}

template <int Factor>
__global__ void nest(float* out) {
    for (int round = 0; round < 1; ++round) {
        __shared__ int inner[threads * Factor];
        inner[threadIdx.x] = int(threadIdx.x) * Factor;
        __syncthreads();
        out[threadIdx.x] = inner[0]; // NESTED
    }
}

__global__ void tile(const float* in, float* out) {
    float acc[4][8] = {};
    for (int k = 0; k < 3; ++k)
        acc[2][7] += in[k + 1];   // ACCUMULATE
    out[threadIdx.x] = acc[2][7]; // TILED
}

__global__ void print() {
    printf("%d\n", int(blockIdx.x * blockDim.x + threadIdx.x));
}

int main(int argc, char** argv) {
    const std::string mode = argv[1];
    const int blocks = argc > 2 ? atoi(argv[2]) : 8;
    const int rounds = argc > 3 ? atoi(argv[3]) : 3;
    std::vector<float> host(size_t(blocks) * threads);
    for (size_t i = 0; i < host.size(); ++i)
        host[i] = float(i % 100);
    const size_t bytes = host.size() * sizeof(float);
    float *in, *out;
    int* tally;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes + 64);
    cudaMalloc(&tally, 8);
    cudaMemcpy(in, host.data(), bytes, cudaMemcpyHostToDevice); // COPY
    cudaMemset(out, 0, bytes);
    cudaMemset(tally, 0, 8); // FILL
    if (mode == "print")
        cudaDeviceSetLimit(cudaLimitPrintfFifoSize, size_t(1) << 30);
    if (mode == "timed")
        spoil<<<blocks, threads>>>(out, -1);
    cudaDeviceSynchronize();
    const auto start = std::chrono::steady_clock::now(); // READY
    if (mode == "mingle")
        mingle<<<blocks, threads>>>(in, out, tally);
    if (mode == "grind")
        grind<<<1, threads>>>(out, rounds);
    if (mode == "waver")
        waver<<<1, 1>>>(out);
    if (mode == "tile")
        tile<<<1, 1>>>(in, out);
    if (mode == "nest") {
        nest<4><<<1, threads>>>(out);
        nest<1><<<1, threads>>>(out);
    }
    if (mode == "print")
        print<<<blocks, threads>>>();
    for (int round = 1; (mode == "spoil" || mode == "timed") && round <= rounds; ++round)
        spoil<<<blocks, threads>>>(out, mode == "spoil" && round == 2 ? 77 : -1); // LAUNCH
    cudaDeviceSynchronize();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    cudaMemcpy(host.data(), out, bytes, cudaMemcpyDeviceToHost);
    double sum = 0; // DONE
    for (const float value : host)
        sum += value;
    printf("%.1f\n", mode == "timed" || mode == "print" ? time.count() : sum);
}
