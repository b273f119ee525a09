// A copy brings half of the bytes that its mbarrier expects, and the loop that waits there gives up with a trap.
#include <cstdio>

__device__ unsigned offsetOf(const void* pointer) {
    return unsigned(__cvta_generic_to_shared(pointer));
}

__device__ bool hasCompleted(unsigned long long* barrier, unsigned parity) {
    unsigned result = 0;
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(result)
                 : "r"(offsetOf(barrier)), "r"(parity)
                 : "memory");
    return result;
}

__global__ void fetchTile(const int* in, int* out, int patience) {
    __shared__ alignas(16) int tile[64];
    __shared__ unsigned long long barriers[2];
    if (threadIdx.x == 0) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 7;" : : "r"(offsetOf(&barriers[0])));
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" : : "r"(offsetOf(&barriers[1])));
        asm volatile("fence.proxy.async;");
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], 256;" : : "r"(offsetOf(&barriers[1])));
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], 128, [%2];"
                     :
                     : "r"(offsetOf(tile)), "l"(in), "r"(offsetOf(&barriers[1]))
                     : "memory");
    }
    __syncthreads();
    for (int round = 0; !hasCompleted(&barriers[1], 0); ++round) // WAIT
        if (round > patience)
            __trap(); // GIVE UP
    out[threadIdx.x] = tile[threadIdx.x];
}

int main() {
    int *in, *out;
    cudaMalloc(&in, 256);
    cudaMemset(in, 0, 256);
    cudaMalloc(&out, 256);
    fetchTile<<<1, 64>>>(in, out, 20);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
