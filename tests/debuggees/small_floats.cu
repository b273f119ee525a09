// Each thread has one number in each of the small formats. Thread 5 has -1.5, and thread 6 a NaN.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

// As PyTorch lays them out.
namespace c10 {
struct Half {
    unsigned short x;
};
struct BFloat16 {
    unsigned short x;
};
struct Float8_e4m3fn {
    unsigned char x;
};
struct Float8_e5m2 {
    unsigned char x;
};
} // namespace c10

// No number, whatever its name.
struct Half {
    unsigned short count;
};

__global__ void narrow(c10::BFloat16* out) {
    const float number = threadIdx.x == 5 ? -1.5f : threadIdx.x == 6 ? NAN : threadIdx.x / 512.0f;
    __half half = number;
    __nv_bfloat16 brain = number;
    __nv_fp8_e4m3 fine(number);
    __nv_fp8_e5m2 wide(number);
    c10::Half torchHalf{__half_as_ushort(half)};
    c10::BFloat16 torchBrain{__bfloat16_as_ushort(brain)};
    c10::Float8_e4m3fn torchFine{fine.__x};
    c10::Float8_e5m2 torchWide{wide.__x};
    Half own{7};
    out[threadIdx.x] = torchBrain;
    out[threadIdx.x + 32].x = torchHalf.x + torchFine.x + torchWide.x + own.count; // NARROWED
}

int main() {
    c10::Half torchHalf{0xbe00};
    c10::BFloat16 torchBrain{0xbfc0};
    c10::Float8_e4m3fn torchFine{0xbc};
    c10::Float8_e5m2 torchWide{0xbe};
    Half own{7};
    c10::BFloat16* out = nullptr; // HOST
    cudaMalloc(&out, 100 * sizeof *out);
    narrow<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    return torchHalf.x + torchBrain.x + torchFine.x + torchWide.x + own.count == 0;
}
