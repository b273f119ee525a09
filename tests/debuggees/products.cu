// Calls cuBLAS, whose kernels have no PTX: "past" reads a column too many, "freed" a freed matrix, and "stream" one
// that another stream is still writing. "full" then takes all of the GPU's memory, and anything else is right.
#include <cstdio>
#include <cublas_v2.h>
#include <string>
#include <vector>

constexpr int side = 128;
constexpr size_t bytes = side * side * sizeof(float);

int main(int /*count*/, char** arguments) {
    const std::string mode = arguments[1];
    float* a = nullptr;
    float* b = nullptr;
    float* c = nullptr;
    float* d = nullptr;
    cudaMalloc(&a, bytes);
    cudaMalloc(&b, bytes); // ALLOCATE
    cudaMalloc(&c, 2 * bytes);
    cudaMalloc(&d, bytes);
    std::vector<float> values(side * side, 0.5f);
    for (float* matrix : {a, b})
        cudaMemcpy(matrix, values.data(), bytes, cudaMemcpyHostToDevice);
    cublasHandle_t first = nullptr;
    cublasHandle_t second = nullptr;
    cudaStream_t stream = nullptr;
    cublasCreate(&first);
    cublasCreate(&second);
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cublasSetStream(second, stream);
    const float one = 1;
    const float zero = 0;
    const auto plain = CUBLAS_OP_N;
    if (mode == "freed")
        cudaFree(b);
    const int columns = mode == "past" ? side + 1 : side;
    cublasSgemm(first, plain, plain, side, columns, side, &one, a, side, b, side, &zero, c, side); // PRODUCT
    if (mode == "past" || mode == "freed")
        return cudaDeviceSynchronize();
    const float* factor = mode == "stream" ? c : b;
    cublasSgemm(second, plain, plain, side, side, side, &one, a, side, factor, side, &zero, d, side); // SECOND
    cudaError_t status = cudaDeviceSynchronize();
    if (mode == "full") {
        std::vector<float*> small(500);
        for (float*& each : small)
            cudaMalloc(&each, 512);
        size_t free = 0;
        size_t total = 0;
        cudaMemGetInfo(&free, &total);
        float* rest = nullptr;
        status = cudaMalloc(&rest, free - (100 << 20));
    }
    cudaMemcpy(values.data(), d, bytes, cudaMemcpyDeviceToHost);
    printf("%s %g\n", cudaGetErrorName(status), values[0]);
}
