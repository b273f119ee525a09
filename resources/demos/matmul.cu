// A tiled matrix multiply, C = A x B, with an indexing bug.
// B is the identity, so C should equal A. It does not: find out why.
// Hint: in block (5,0,0), view tileB as a buffer. That tile of the identity
// should have ones on its diagonal only.
#include <cstdio>
#include <vector>

constexpr int tile = 16;

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float tileA[tile][tile];
    __shared__ float tileB[tile][tile];
    int x = threadIdx.x;
    int y = threadIdx.y;
    int row = blockIdx.y * tile + y;
    int col = blockIdx.x * tile + x;
    float sum = 0;
    for (int base = 0; base < n; base += tile) {
        tileA[y][x] = a[row * n + base + x];
        tileB[y][x] = b[(base + x) * n + col];
        __syncthreads();
        for (int k = 0; k < tile; ++k)
            sum += tileA[y][k] * tileB[k][x];
        __syncthreads();
    }
    c[row * n + col] = sum; // The demo stops here.
}

int main() {
    const int n = 96;
    const size_t bytes = n * n * sizeof(float);
    std::vector<float> hostA(n * n), hostB(n * n), hostC(n * n);
    for (int i = 0; i < n * n; ++i) {
        hostA[i] = i / n + 0.25f * (i % n);
        hostB[i] = i / n == i % n;
    }
    float *a, *b, *c;
    cudaMalloc(&a, bytes);
    cudaMalloc(&b, bytes);
    cudaMalloc(&c, bytes);
    cudaMemcpy(a, hostA.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(b, hostB.data(), bytes, cudaMemcpyHostToDevice);
    matmul<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(a, b, c, n);
    cudaMemcpy(hostC.data(), c, bytes, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < n * n; ++i)
        wrong += hostC[i] != hostA[i];
    printf("%d of %d elements are wrong\n", wrong, n * n);
}
