// Kernels that wait at an mbarrier for ever. Usage: waiting arrivals|bytes|library
#include <cuda/barrier>
#include <string>

// The barrier completes its first phase, and then waits for `missing` more threads and for `bytes` that nobody copies.
__global__ void pipeline(int missing, int bytes) {
#if __CUDA_ARCH__ >= 900
    __shared__ unsigned long long barriers[2];
    const unsigned full = __cvta_generic_to_shared(&barriers[1]);
    if (threadIdx.x == 0) {
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(full), "r"(blockDim.x + missing));
        asm volatile("mbarrier.arrive.shared.b64 _, [%0], %1;" ::"r"(full), "r"(blockDim.x + missing));
        asm volatile("mbarrier.expect_tx.shared.b64 [%0], %1;" ::"r"(full), "r"(bytes));
    }
    __syncthreads();
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(full));
    asm volatile("{ .reg .pred p; W: mbarrier.try_wait.parity.shared.b64 p, [%0], 1; @!p bra W; }" ::"r"(full)); // WAIT
#endif
}

__global__ void gather() {
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> ready;
    if (threadIdx.x == 0)
        init(&ready, blockDim.x + 3);
    __syncthreads();
    ready.arrive_and_wait(); // LIBRARY
}

int main(int, char** argv) {
    const std::string mode = argv[1];
    if (mode == "library")
        gather<<<2, 64>>>();
    else
        pipeline<<<2, 64>>>(mode == "arrivals" ? 5 : 0, mode == "bytes" ? 4096 : 0);
    puts("ready");
    fflush(stdout);
    cudaDeviceSynchronize();
}
