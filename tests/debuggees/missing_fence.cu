// The block that finishes last adds up all blocks' sums, but no fence makes those sums visible to it.
#include <cstdio>
#include <vector>
constexpr int BLOCKS = 64, CHUNK = 1024, ROUNDS = 50;
struct Slot {
    float weight, sum;
};

__global__ void weighted_mean(const float* x, Slot* slots, unsigned* finished, float* mean) {
    float weights = 0, sum = 0, all = 0;
    for (int b = 0; b < gridDim.x; ++b)
        weights += slots[b].weight;
    for (int i = threadIdx.x; i < CHUNK; i += 32)
        sum += x[blockIdx.x * CHUNK + i];
    for (int d = 16; d; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    if (threadIdx.x != 0)
        return;
    slots[blockIdx.x].sum = sum * slots[blockIdx.x].weight / weights; // WRITE
    unsigned ticket = atomicAdd(finished, 1);
    if (ticket != gridDim.x - 1)
        return;
    for (int b = 0; b < gridDim.x; ++b)
        all += slots[b].sum; // READ
    *mean = all / CHUNK;
}

int main() {
    std::vector<float> ones(BLOCKS * CHUNK, 1);
    std::vector<Slot> fresh(BLOCKS, Slot{1, 0});
    float *x, *mean, result = 0;
    Slot* slots;
    unsigned* finished;
    cudaMalloc(&x, ones.size() * sizeof(float));
    cudaMalloc(&slots, BLOCKS * sizeof(Slot));
    cudaMalloc(&finished, sizeof(unsigned));
    cudaMalloc(&mean, sizeof(float));
    cudaMemcpy(x, ones.data(), ones.size() * sizeof(float), cudaMemcpyHostToDevice);
    int bad = 0;
    for (int round = 0; round < ROUNDS; ++round) {
        cudaMemcpy(slots, fresh.data(), BLOCKS * sizeof(Slot), cudaMemcpyHostToDevice);
        cudaMemset(finished, 0, sizeof(unsigned));
        weighted_mean<<<BLOCKS, 32>>>(x, slots, finished, mean);
        if (cudaMemcpy(&result, mean, sizeof(float), cudaMemcpyDeviceToHost))
            return puts("CUDA error"), 2;
        bad += result != 1;
    }
    printf("%s: %d of %d means are not 1; the last is %g\n", bad ? "WRONG" : "right", bad, ROUNDS, result);
}
