// Products on tensor cores. With "overflow" their sums outgrow a half, and with "given" an operand is NaN already.
#include <cstdio>
#include <cstring>
#include <mma.h>

using namespace nvcuda;

__global__ void withWmma(float value, float first, half* out) {
    __shared__ alignas(32) half tile[16 * 16];
    for (int index = threadIdx.x; index < 16 * 16; index += blockDim.x)
        tile[index] = index == 0 ? first : value;
    __syncthreads();
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, half> sums;
    wmma::fill_fragment(sums, 0);
    wmma::load_matrix_sync(a, tile, 16);
    wmma::load_matrix_sync(b, tile, 16);
    wmma::mma_sync(sums, a, b, sums); // WMMA
    wmma::store_matrix_sync(out, sums, 16, wmma::mem_row_major);
}

#define MMA(sums, a, b)                                                                                                \
    asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %2}, {%3}, {%0, %1};"                         \
        : "+r"(sums.x), "+r"(sums.y)                                                                                   \
        : "r"(a), "r"(b))

__global__ void withMma(float value, float first, uint2* out) {
    const unsigned a = __half_as_ushort(threadIdx.x == 0 ? first : value) * 0x10001U;
    const unsigned b = __half_as_ushort(value) * 0x10001U;
    uint2 sums{};
    for (int step = 0; step < 2; ++step)
        MMA(sums, a, b); // PLAIN MMA
    out[threadIdx.x] = sums;
}

#define WGMMA(sums, matrix)                                                                                            \
    asm volatile("fence.proxy.async; wgmma.fence.sync.aligned;"                                                        \
                 "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {%0, %1}, %2, %2, 1, 1, 1, 0, 0;"                  \
                 "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"                                   \
                 : "+r"(sums.x), "+r"(sums.y)                                                                          \
                 : "l"((__cvta_generic_to_shared(matrix) & 0x3ffff) >> 4 | 8ULL << 16 | 16ULL << 32)                   \
                 : "memory")

__global__ void withWgmma(float value, float first, uint2* out) {
    __shared__ alignas(128) half tile[64 * 16];
    for (int index = threadIdx.x; index < 64 * 16; index += blockDim.x)
        tile[index] = index == 0 ? first : value;
    asm volatile("fence.proxy.async;");
    __syncthreads();
    uint2 sums{};
    WGMMA(sums, tile); // WARPGROUP
    out[threadIdx.x] = sums;
}

int main(int, char** words) {
    const float value = std::strcmp(words[1], "overflow") == 0 ? 100 : 3;
    const float first = std::strcmp(words[1], "given") == 0 ? NAN : value;
    uint2* out = nullptr;
    cudaMallocManaged(&out, 3 * 128 * sizeof(uint2));
    withWmma<<<1, 32>>>(value, first, reinterpret_cast<half*>(out));
    withMma<<<1, 32>>>(value, first, out + 128);
    withWgmma<<<1, 128>>>(value, first, out + 256);
    const cudaError_t status = cudaDeviceSynchronize();
    printf("%s %x %x %x\n", cudaGetErrorName(status), out[31].x, out[128 + 31].x, out[256 + 127].y);
}
