// Prints the milliseconds that each of three kernels takes. Usage: timed ROUNDS [saxpy|stencil|product]
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>

constexpr int side = 32;

__global__ void saxpy(const float* x, const float* y, float* z, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        z[i] = 2 * x[i] + y[i];
}

__global__ void stencil(const float* x, const float*, float* z, int n) {
    int column = blockIdx.x * side + threadIdx.x;
    int row = blockIdx.y * side + threadIdx.y;
    int i = row * n + column;
    if (row > 0 && column > 0 && row < n - 1 && column < n - 1)
        z[i] = x[i - 1] + x[i + 1] + x[i - n] + x[i + n] - 4 * x[i];
}

__global__ void product(const float* a, const float* b, float* c, int n) {
    __shared__ float tileA[side][side];
    __shared__ float tileB[side][side];
    int x = threadIdx.x;
    int y = threadIdx.y;
    int row = blockIdx.y * side + y;
    int column = blockIdx.x * side + x;
    float sum = 0;
    for (int start = 0; start < n; start += side) {
        tileA[y][x] = a[row * n + start + x];
        tileB[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < side; ++k)
            sum += tileA[y][k] * tileB[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

int main(int argc, char** argv) {
    constexpr int count = 1 << 24;
    const int rounds = atoi(argv[1]);
    float* buffers[3];
    for (float*& buffer : buffers) {
        cudaMalloc(&buffer, count * sizeof(float));
        cudaMemset(buffer, 0, count * sizeof(float));
    }
    const auto time = [&](const std::string& name, auto kernel, dim3 grid, dim3 block, int n) {
        if (argc > 2 && name != argv[2])
            return;
        std::chrono::steady_clock::time_point start;
        // The first round loads the kernel, and is not counted.
        for (int round = 0; round <= rounds; ++round) {
            if (round == 1)
                start = std::chrono::steady_clock::now();
            kernel<<<grid, block>>>(buffers[0], buffers[1], buffers[2], n);
            cudaDeviceSynchronize();
        }
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        printf("%s %f\n", name.c_str(), taken.count() / rounds);
    };
    time("saxpy", saxpy, count / 256, 256, count);
    time("stencil", stencil, {4096 / side, 4096 / side}, {side, side}, 4096);
    time("product", product, {512 / side, 512 / side}, {side, side}, 512);
}
