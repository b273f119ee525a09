// Two kernels that never end: a 3D grid of 40-thread blocks with divergent warps, and a small one beside it.
// tests/dumps/shapes.cudacore.xz is a dump of this file, so its lines must not move.
#include <cmath>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>

__constant__ float weights[4] = {0.5f, 1.5f, 2.5f, 3.5f};
__device__ int generation = 7;

struct Sample {
    float3 position;
    __half2 pair;
    const float* source;
};

__global__ void survey(const float* in, volatile int* release) {
    __shared__ int squares[40];
    extern __shared__ float doubled[];
    int block = blockIdx.x + 3 * (blockIdx.y + 2 * blockIdx.z);
    int thread = threadIdx.x + 5 * (threadIdx.y + 4 * threadIdx.z);
    int id = block * 40 + thread;
    float value = in[id] * weights[thread % 4];
    int history[3] = {id, id + generation, -id};
    __half small = __float2half(0.5f * thread);
    __nv_bfloat16 brain = __float2bfloat16(2.0f * thread);
    Sample sample{{1.0f * id, 2, 3}, __floats2half2_rn(thread, -1.5f), in + id};
    squares[thread] = thread * thread + block;
    doubled[thread] = 2.0f * id;
    __syncthreads();
    // clang-format off
    if (thread % 2) {
        while (!*release) {} // ODD
    } else {
        while (*release <= 0) {} // EVEN
    }
    // clang-format on
    release[1] = value + history[thread % 3] + float(small) + float(brain) + *sample.source + id + block;
}

__global__ void bystander(volatile int* release) {
    int mine = 1000 + blockIdx.x * 32 + threadIdx.x;
    // clang-format off
    while (!*release) {} // BESIDE
    // clang-format on
    release[2] = mine;
}

int main() {
    std::vector<float> host(480);
    for (int i = 0; i < 480; ++i)
        host[i] = i == 203 ? NAN : i;
    float* in;
    int* release;
    cudaMalloc(&in, 480 * sizeof(float));
    cudaMalloc(&release, 3 * sizeof(int));
    cudaMemcpy(in, host.data(), 480 * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemset(release, 0, 3 * sizeof(int));
    // Loading a kernel lazily waits for running ones, so load both first.
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, survey);
    cudaFuncGetAttributes(&attributes, bystander);
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    survey<<<dim3(3, 2, 2), dim3(5, 4, 2), 40 * sizeof(float), first>>>(in, release);
    bystander<<<2, 32, 0, second>>>(release);
    puts("ready");
    fflush(stdout);
    cudaDeviceSynchronize();
}
