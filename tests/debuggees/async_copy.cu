// `early` reads shared memory before its copy is waited for. `mmio` is right.
#include <cstdio>
#include <cuda_pipeline.h>
__global__ void early(const int* in, int* out) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4); // WRITE
    __pipeline_commit();                                              // __pipeline_wait_prior(0) is missing.
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x]; // READ
}
__global__ void mmio(int* flag, int* out) {
    asm volatile("st.mmio.relaxed.sys.global.u32 [%0], 1;" : : "l"(__cvta_generic_to_global(flag)) : "memory");
    *out = *flag;
}
int main() {
    int *in, *out, *flag;
    cudaMalloc(&in, 256);
    cudaMemset(in, 1, 256);
    cudaMalloc(&out, 256);
    cudaMalloc(&flag, 4);
    early<<<1, 64>>>(in, out);
    mmio<<<1, 1>>>(flag, out);
    printf("%d\n", cudaDeviceSynchronize());
}
