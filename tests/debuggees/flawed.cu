// A bug of each kind that the checks find, none of which faults, and two faults.
// Usage: flawed NAME|all|right|recursion|trap
// Each kernel is right when `bug` is 0. The program prints a digest of what the kernels have computed.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <functional>
#include <string>
#include <vector>

constexpr int tileSize = 64;
constexpr int columns = 32;
constexpr unsigned allLanes = ~0U;

__global__ void halve(float* speeds, int count, int bug) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count || bug)
        speeds[i] = 0.5f * i; // OVERRUN
}

__global__ void shift(const float* in, float* out, int bug) {
    int i = threadIdx.x;
    out[i] = in[i - bug]; // UNDERRUN
}

__global__ void peek(const float* in, float* out) {
    out[threadIdx.x] = in[threadIdx.x]; // FREED
}

__global__ void widen(const float* in, float4* out, int bug) {
    out[threadIdx.x] = *reinterpret_cast<const float4*>(in + 4 * threadIdx.x + bug); // MISALIGNED
}

__global__ void count(int* bins, int bug) {
    atomicAdd(&bins[threadIdx.x % 10 + bug], 1); // ATOMIC
}

__global__ void stage(const float* in, float* out, int bug) {
    __shared__ float staged[tileSize];
    __pipeline_memcpy_async(&staged[threadIdx.x], &in[threadIdx.x + 37 * bug], sizeof(float)); // ASYNC
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    out[threadIdx.x] = bug ? 0 : staged[tileSize - 1 - threadIdx.x];
}

__global__ void neighbours(float* out, int bug) {
    __shared__ float left[tileSize];
    __shared__ float right[tileSize];
    left[threadIdx.x] = threadIdx.x;
    right[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = left[threadIdx.x + bug] + right[0]; // STATIC
}

__global__ void mirror(double* values) {
    extern __shared__ double mirrored[];
    mirrored[threadIdx.x] = threadIdx.x; // DYNAMIC
    __syncthreads();
    if (threadIdx.x < 100)
        values[threadIdx.x] = mirrored[99 - threadIdx.x];
}

__global__ void lookUp(float* out, int last) {
    float table[8];
    for (int k = 0; k < 8; ++k)
        table[k] = k * threadIdx.x;
    out[threadIdx.x] = table[last]; // LOCAL
}

__global__ void sumTiles(const float* in, float* out, int bug) {
    __shared__ float tile[tileSize];
    float total = 0;
    for (int round = 0; round < 2; ++round) {
        tile[threadIdx.x] = in[threadIdx.x] + round; // TILE WRITE
        __syncthreads();
        float seen = tile[tileSize - 1 - threadIdx.x]; // TILE READ
        total += seen;
        if (!bug)
            __syncthreads();
    }
    out[threadIdx.x] = total;
}

__global__ void passOn(float* out, int bug) {
    __shared__ volatile char letters[columns];
    letters[threadIdx.x] = threadIdx.x;
    if (!bug)
        __syncwarp();
    out[threadIdx.x] = letters[threadIdx.x ^ 4]; // LANES
}

__global__ void total(const float* in, float* sum, int bug) {
    if (threadIdx.x == 0)
        sum[bug ? 0 : blockIdx.x] += in[blockIdx.x]; // LOST
}

__global__ void accumulate(const float* fresh, float* out) {
    out[threadIdx.x] = fresh[threadIdx.x] + 1; // UNWRITTEN
}

__global__ void halfFilled(float* out, int bug) {
    __shared__ float partial[tileSize];
    if (threadIdx.x < columns || !bug)
        partial[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = partial[tileSize - 1 - threadIdx.x]; // UNFILLED
}

__global__ void normalise(float* shares, float peak) {
    float score = blockIdx.x == 2 && threadIdx.x == 5 ? peak : threadIdx.x == 7 ? -INFINITY : 0;
    float weight = expf(score); // OVERFLOW
    float sum = weight;
    for (int partner = 1; partner < columns; partner *= 2)
        sum += __shfl_xor_sync(allLanes, sum, partner);
    float share = weight / sum; // NAN
    shares[blockIdx.x * columns + threadIdx.x] = share;
}

__global__ void narrow(__half* small, __nv_bfloat16* coarse, double* wide, float value) {
    *small = __float2half(value);                                // HALF
    *coarse = __float2bfloat16(value) * __float2bfloat16(1e35f); // BFLOAT
    *wide = sqrt(100.0 - value);                                 // DOUBLE
}

// None of these is a finding.
__global__ void tame(float* out) {
    float x = threadIdx.x;
    float ratio = 0;
    if (x > 0)
        ratio = sinf(x) / x;
    float sigmoid = 1 / (1 + expf(10 * x));
    out[threadIdx.x] = ratio + sigmoid + fmaxf(logf(x), -50) + powf(x - 8, 2);
}

__global__ void swap(float* out, int bug) {
    if (threadIdx.x < 16)
        out[threadIdx.x] = __shfl_down_sync(0xffff, threadIdx.x, 8, bug ? columns : 16); // MASK
}

__global__ void partly(float* out, int limit) {
    if (threadIdx.x >= 90)
        return;
    if (threadIdx.x < limit)
        __syncthreads(); // BARRIER
    out[threadIdx.x] = limit;
}

__global__ void fenced(int* flag) {
    __shared__ int relay;
    if (threadIdx.x == 0)
        relay = 1;
    __threadfence();
    __syncthreads();
    *flag = relay;
}

__device__ int depthOf(int node) {
    return node == 0 ? 0 : 1 + depthOf(node - 1) * depthOf(0); // RECURSE
}

__global__ void measure(float* out) {
    out[threadIdx.x] = depthOf(threadIdx.x == 41 ? 5000 : 2);
}

__global__ void giveUp(float* out) {
    if (threadIdx.x == 37)
        __trap(); // TRAP
    __syncthreads();
    out[threadIdx.x] = 1;
}

template <typename T = float>
T* filled(int count) {
    T* buffer = nullptr;
    cudaMalloc(&buffer, count * sizeof(T)); // ALLOCATE
    cudaMemset(buffer, 0, count * sizeof(T));
    return buffer;
}

void useAfterFree(float* out, int bug) {
    float* old = filled(columns);
    if (bug)
        cudaFree(old); // RELEASE
    filled(columns);
    peek<<<1, columns>>>(old, out);
}

void readFresh(float* out, int bug) {
    float* fresh = nullptr;
    const float some[columns] = {};
    cudaMalloc(&fresh, sizeof some);
    cudaMemcpy(fresh, some, sizeof some - bug * sizeof(float), cudaMemcpyHostToDevice);
    accumulate<<<1, columns>>>(fresh, out);
}

void overrunInGraph(int bug) {
    float* speeds = filled(100);
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    halve<<<1, 256, 0, stream>>>(speeds, 100, bug);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, stream);
}

int main(int, char** argv) {
    const std::string mode = argv[1];
    const int bug = mode != "right";
    float* in = filled(100);
    float* out = filled(256);
    const std::vector<std::pair<std::string, std::function<void()>>> launches{
        {"overrun", [&] { halve<<<1, 256>>>(in, 100, bug); }},
        {"underrun", [&] { shift<<<1, columns>>>(in, out, bug); }},
        {"freed", [&] { useAfterFree(out, bug); }},
        {"misaligned", [&] { widen<<<1, 8>>>(in, reinterpret_cast<float4*>(out), bug); }},
        {"atomic", [&] { count<<<2, tileSize>>>(filled<int>(10), bug); }},
        {"async", [&] { stage<<<1, tileSize>>>(in, out, bug); }},
        {"static", [&] { neighbours<<<3, tileSize>>>(out, bug); }},
        {"dynamic", [&] { mirror<<<1, 1024, bug ? 1024 : 8192>>>(filled<double>(100)); }},
        {"local", [&] { lookUp<<<1, columns>>>(out, bug ? 40 : 7); }},
        {"tiles", [&] { sumTiles<<<1, tileSize>>>(in, out, bug); }},
        {"lanes", [&] { passOn<<<1, columns>>>(out, bug); }},
        {"lost", [&] { total<<<8, columns>>>(in, out, bug); }},
        {"unwritten", [&] { readFresh(out, bug); }},
        {"unfilled", [&] { halfFilled<<<1, tileSize>>>(out, bug); }},
        {"nan",
         [&] {
             for (const float peak : {1.f, 2.f, bug ? 88.75f : 3.f})
                 normalise<<<4, columns>>>(out, peak);
         }},
        {"formats",
         [&] { narrow<<<1, 1>>>(filled<__half>(1), filled<__nv_bfloat16>(1), filled<double>(1), bug ? 70000 : 7); }},
        {"tame", [&] { tame<<<1, columns>>>(out); }},
        {"mask", [&] { swap<<<1, columns>>>(out, bug); }},
        {"barrier", [&] { partly<<<1, 128>>>(out, bug ? columns : 128); }},
        {"fenced", [&] { fenced<<<1, tileSize>>>(filled<int>(1)); }},
        {"graph", [&] { overrunInGraph(bug); }}};
    if (mode == "recursion")
        measure<<<1, tileSize>>>(out);
    if (mode == "trap")
        giveUp<<<1, tileSize>>>(out);
    cudaDeviceSynchronize();
    unsigned digest = 0;
    for (const auto& [name, launch] : launches) {
        if (mode != name && mode != "all" && mode != "right")
            continue;
        launch();
        cudaDeviceSynchronize();
        unsigned words[256];
        cudaMemcpy(words, out, sizeof words, cudaMemcpyDeviceToHost);
        for (const unsigned word : words)
            digest = digest * 31 + word;
    }
    printf("%s %08x\n", cudaGetErrorName(cudaGetLastError()), digest);
}
