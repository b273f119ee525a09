// Compiled twice with -rdc=true: with PART_LIBRARY into a static library, and without as the program that uses it.
#include <cstdio>

static __device__ int own;

// Both parts have an instance, and the linker keeps one.
template <typename T>
__device__ T doubled(T value) {
    T result = value + value;
    return result; // DOUBLED
}

#ifdef PART_LIBRARY
__device__ int shift = 100;
__constant__ int factor = 3;

__device__ int transform(int value) {
    int scaled = doubled(value) * factor + own;
    return scaled + shift; // TRANSFORM
}

__global__ void prepare() {
    own = 7;
}
#else
extern __device__ int shift;
__device__ int transform(int value);
__global__ void prepare();

__global__ void apply(int* out) {
    int i = threadIdx.x;
    out[i] = transform(i) + doubled(own) + shift; // APPLY
    if (i == 0)
        printf("applied ");
}

int main() {
    int* out;
    cudaMallocManaged(&out, 32 * sizeof(int));
    prepare<<<1, 1>>>();
    apply<<<1, 32>>>(out);
    const cudaError_t status = cudaDeviceSynchronize();
    printf("%s %d\n", cudaGetErrorName(status), status == cudaSuccess ? out[5] : 0);
}
#endif
