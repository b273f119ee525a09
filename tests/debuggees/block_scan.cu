// A prefix sum with CUB, whose kernel is hundreds of small functions when it is built with -G.

#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>

constexpr int threads = 128;
constexpr int items = 4;
constexpr int blocks = 256;

__global__ void scanTiles(int* values) {
    using Load = cub::BlockLoad<int, threads, items, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Scan = cub::BlockScan<int, threads>;
    using Store = cub::BlockStore<int, threads, items, cub::BLOCK_STORE_WARP_TRANSPOSE>;
    __shared__ union {
        Load::TempStorage load;
        Scan::TempStorage scan;
        Store::TempStorage store;
    } scratch;
    int* tile = values + blockIdx.x * threads * items; // TILE
    int own[items];
    Load(scratch.load).Load(tile, own);
    __syncthreads();
    int total = 0;
    Scan(scratch.scan).ExclusiveSum(own, own, total);
    __syncthreads();
    Store(scratch.store).Store(tile, own); // STORE
}

int main() {
    int* values = nullptr;
    cudaMalloc(&values, blocks * threads * items * sizeof(int));
    cudaMemset(values, 1, blocks * threads * items * sizeof(int));
    scanTiles<<<blocks, threads>>>(values);
    return cudaDeviceSynchronize();
}
