// Right programs that look wrong to a careless check. With "used", the undefined values do have an effect.
#include <cooperative_groups.h>
#include <cstdio>
#include <cstring>
#include <cuda.h>
#include <cuda/atomic>

template <typename T>
T* allocated(size_t count, bool isZeroed = true) {
    T* buffer = nullptr;
    cudaMalloc(&buffer, count * sizeof(T));
    if (isZeroed)
        cudaMemset(buffer, 0, count * sizeof(T));
    return buffer;
}

template <typename T>
void show(const T* value) {
    T copy{};
    cudaMemcpy(&copy, value, sizeof copy, cudaMemcpyDefault);
    printf("%g ", double(copy));
}

// Its blocks all wait for each other.
__global__ void meet(unsigned* arrived, int* out) {
    __shared__ int tile[256];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1);
        while (*static_cast<volatile unsigned*>(arrived) < gridDim.x) {
        }
    }
    __syncthreads();
    out[blockIdx.x * 256 + threadIdx.x] = tile[255 - threadIdx.x];
}

void fillTheGpu() {
    int perProcessor = 0, processors = 0;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perProcessor, meet, 256, 0);
    int* out = allocated<int>(perProcessor * processors * 256);
    meet<<<perProcessor * processors, 256>>>(allocated<unsigned>(1), out);
    show(out);
}

__global__ void count(unsigned short* bins) {
    cuda::atomic_ref<unsigned short, cuda::thread_scope_device>(bins[threadIdx.x % 3]).fetch_add(1);
}

template <typename T>
__global__ void sumOfSome(T* out, int length, int limit) {
    const int lane = threadIdx.x;
    const unsigned mask = __ballot_sync(~0u, lane < length);
    if (lane >= length)
        return;
    T sum = 1;
    for (int step = 16; step > 0; step /= 2) {
        const T other = __shfl_down_sync(mask, sum, step); // SHUFFLE
        if (lane + step < limit)
            sum += other;
    }
    if (lane == 0)
        *out = sum;
}

// The scan runs over the padding too, and only with `used` is any of that read in the end.
__global__ void scan(int* out, int length, int shown) {
    __shared__ int sums[64];
    if (threadIdx.x < length)
        sums[threadIdx.x] = 1;
    for (int width = 1; width < 64; width *= 2) {
        __syncthreads();
        if (threadIdx.x & width)
            sums[threadIdx.x] += sums[threadIdx.x / width * width - 1]; // SCAN
    }
    __syncthreads();
    if (threadIdx.x == 0)
        *out = sums[shown - 1]; // SHOW
}

// Only the first lanes have a value, and none of them reads a later lane.
__global__ void scanLanes(int* out) {
    __shared__ int sums[32];
    if (threadIdx.x < 4)
        sums[threadIdx.x] = 2;
    int sum = sums[threadIdx.x]; // LANES
    for (int step = 1; step < 32; step *= 2) {
        const int other = __shfl_up_sync(~0u, sum, step);
        if (threadIdx.x >= step)
            sum += other;
    }
    sums[threadIdx.x] = sum;
    __syncwarp();
    if (threadIdx.x == 0)
        *out = sums[3];
}

// As a radix sort ranks its keys. Only a group's last lane counts, so the warp comes to the next votes divided.
__global__ void rankKeys(int* out) {
    __shared__ int counts[256];
    for (int digit = threadIdx.x; digit < 256; digit += 32)
        counts[digit] = 0;
    __syncwarp();
    int ranks = 0;
#pragma unroll
    for (int round = 0; round < 4; ++round) {
        const unsigned digit = (threadIdx.x % 5 * 64 + round * threadIdx.x % 3) % 256;
        unsigned equals = ~0u;
#pragma unroll
        for (int bit = 0; bit < 8; ++bit) {
            unsigned same = 0;
            asm("{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0;"
                "vote.ballot.sync.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                : "=r"(same)
                : "r"(digit), "r"(1 << bit));
            equals &= same;
        }
        const int last = 31 - __clz(equals);
        const int before = threadIdx.x == last ? atomicAdd(&counts[digit], __popc(equals)) : 0;
        ranks += __shfl_sync(~0u, before, last) + __popc(equals);
    }
    atomicAdd(out, ranks);
}

__global__ void blend(float* out, const volatile float* old, float weight) {
    const float before = *old; // BLEND
    *out = weight == 0 ? 5 : before * weight;
}

__global__ void signal(int* flag, int* out) {
    asm volatile("st.mmio.relaxed.sys.global.u32 [%0], 3;" ::"l"(__cvta_generic_to_global(flag)) : "memory");
    *out = *flag;
}

struct Table {
    int values[64];
};

__noinline__ __device__ int lookUp(const int* values, int index) {
    return values[index];
}

// The driver does not tell of the memory that holds the arguments, nor of that in which blocks wait for each other.
__global__ void cooperate(const __grid_constant__ Table table, int* out) {
    out[1 + blockIdx.x] = lookUp(table.values, blockIdx.x);
    cooperative_groups::this_grid().sync();
    if (blockIdx.x == 0)
        *out = out[4];
}

__global__ void relay(const int* from, int* to) {
    *to = *from * 0 + 9;
}

void useAGraphsMemory(int* out) {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    int* scratch = nullptr;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&scratch, 1000, stream);
    relay<<<1, 1, 0, stream>>>(out, scratch);
    relay<<<1, 1, 0, stream>>>(scratch, out);
    cudaFreeAsync(scratch, stream);
    // With this node, the graph's launch waits for its end.
    static int pageable = 0;
    cudaMemcpyAsync(&pageable, out, sizeof pageable, cudaMemcpyDeviceToHost, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, stream);
    show(out);
}

__global__ void useTheHeap(int* out) {
    auto* own = static_cast<volatile int*>(malloc(64));
    own[3] = 11;
    *out = own[3];
    free(const_cast<int*>(own));
}

void askAboutAllocations() {
    const auto address = reinterpret_cast<CUdeviceptr>(allocated<char>(1024));
    CUdeviceptr start = 0;
    size_t size = 0, again = 0;
    cuMemGetAddressRange(&start, &size, address + 5);
    cuPointerGetAttribute(&again, CU_POINTER_ATTRIBUTE_RANGE_SIZE, address);
    printf("%zu %zu %d ", size, again, cuMemsetD8(start, 0, size));
    cuMemFree(address);
    printf("%d ", cuMemGetAddressRange(&start, &size, address));
    void *kept, *freed;
    cudaMemPool_t pool;
    cuuint64_t used = 0;
    cudaMallocAsync(&kept, 2048, 0);
    cudaMallocAsync(&freed, 4096, 0);
    cudaFreeAsync(freed, 0);
    cudaDeviceSynchronize();
    cudaDeviceGetDefaultMemPool(&pool, 0);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
    printf("%zu ", size_t(used));
}

int main(int argumentCount, char** arguments) {
    const bool isUsed = argumentCount > 1 && strcmp(arguments[1], "used") == 0;
    int* out = allocated<int>(8);
    float* real = allocated<float>(1);
    double* wide = allocated<double>(1);
    sumOfSome<<<1, 32>>>(out, 20, isUsed ? 32 : 20);
    sumOfSome<<<1, 32>>>(real, 20, 20);
    sumOfSome<<<1, 32>>>(wide, 20, 20);
    show(out);
    show(real);
    show(wide);
    scan<<<1, 64>>>(out, 37, isUsed ? 38 : 37);
    show(out);
    scanLanes<<<1, 32>>>(out);
    show(out);
    rankKeys<<<1, 32>>>(out);
    show(out);
    blend<<<1, 1>>>(real, allocated<float>(1, false), isUsed);
    show(real);
    signal<<<1, 1>>>(allocated<int>(1, false), out);
    show(out);

    // As a library does before it lets a network card write there.
    int* received = allocated<int>(4, false);
    const unsigned isOn = 1;
    cuPointerSetAttribute(&isOn, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, reinterpret_cast<CUdeviceptr>(received));
    count<<<1, 1>>>(reinterpret_cast<unsigned short*>(received));

    fillTheGpu();
    auto* bins = allocated<unsigned short>(3);
    count<<<1, 96>>>(bins);
    show(bins + 2);
    Table table{{1, 2, 3, 4}};
    void* given[] = {&table, &out};
    cudaLaunchCooperativeKernel(reinterpret_cast<void*>(cooperate), 4, 1, given);
    show(out);
    askAboutAllocations();
    useAGraphsMemory(out);
    useTheHeap<<<1, 1>>>(out);
    show(out);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
