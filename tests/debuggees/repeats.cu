// Each kernel is launched many times, and races only in its last launch. Usage: repeats [right]
#include <cstdio>

constexpr int blocks = 8;
constexpr int threads = 64;
constexpr int count = blocks * threads;

__global__ void byArgument(int* out, int step, int period) {
    int i = blockIdx.x * threads + threadIdx.x;
    out[i % period] = i + step;
}

__global__ void byShape(int* out) {
    int i = blockIdx.x * threads + threadIdx.x;
    out[i % count] = i;
}

__global__ void byIndices(int* out, const int* indices) {
    int i = blockIdx.x * threads + threadIdx.x;
    out[indices[i]] = i;
}

__global__ void byCondition(int* out, const int* flags) {
    int i = blockIdx.x * threads + threadIdx.x;
    if (flags[i])
        out[threadIdx.x] = i;
}

__global__ void byValues(int* out, const int* values) {
    out[threadIdx.x] = values[blockIdx.x];
}

__global__ void bySharedValues(int* out, const int* values) {
    __shared__ int last;
    last = values[threadIdx.x];
    __syncthreads();
    out[blockIdx.x * threads + threadIdx.x] = last;
}

int main(int argc, char**) {
    constexpr int rounds = 20;
    int* buffers[3];
    for (int*& buffer : buffers)
        cudaMalloc(&buffer, count * sizeof(int));
    auto [out, indices, data] = buffers;
    int rising[count];
    for (int i = 0; i < count; ++i)
        rising[i] = i;
    cudaMemcpy(indices, rising, sizeof rising, cudaMemcpyHostToDevice);
    cudaMemset(data, 0, sizeof rising);
    long sum = 0;
    for (int round = 1; round <= rounds; ++round) {
        const bool races = round == rounds && argc == 1;
        if (races) {
            cudaMemset(indices, 0, sizeof rising);
            cudaMemcpy(data, rising, sizeof rising, cudaMemcpyHostToDevice);
        }
        byShape<<<races ? blocks + 1 : blocks, threads>>>(out);
        byIndices<<<blocks, threads>>>(out, indices);
        byCondition<<<blocks, threads>>>(out, data);
        byValues<<<blocks, threads>>>(out, data);
        bySharedValues<<<blocks, threads>>>(out, data);
        byArgument<<<blocks, threads>>>(out, round, races ? count / 2 : count);
        int last = 0;
        cudaMemcpy(&last, out + count - 1, sizeof last, cudaMemcpyDeviceToHost);
        sum += last;
    }
    printf("%s %ld\n", cudaGetErrorName(cudaDeviceSynchronize()), sum);
}
