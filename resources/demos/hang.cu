// A kernel that never ends. Each block waits for its turn, then hands it on.
// Once it is stopped, see where every thread is and whose turn it is.
#include <cstdio>

__global__ void takeTurns(volatile int* turn, int* order) {
    int block = blockIdx.x;
    if (threadIdx.x == 0) {
        while (*turn != block) {
        }
        order[block] = *turn;
        *turn = (block + 1) % 16;
    }
    __syncthreads();
}

int main() {
    const int blocks = 48;
    int *turn, *order;
    cudaMalloc(&turn, sizeof(int));
    cudaMalloc(&order, blocks * sizeof(int));
    cudaMemset(turn, 0, sizeof(int));
    takeTurns<<<blocks, 128>>>(turn, order);
    puts("Waiting for the kernel. Press Pause.");
    fflush(stdout);
    cudaDeviceSynchronize();
}
