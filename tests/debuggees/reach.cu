// Each kind of memory and of access that the `memory` check covers. "reach right" stays within bounds, and "reach
// wrong" leaves them once in each case. A second argument runs one case alone.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <map>
#include <mma.h>
#include <string>

int wrong = 0;

template <typename T>
T* zeroed(size_t count) {
    T* buffer = nullptr;
    cudaMalloc(&buffer, count * sizeof(T)); // ALLOCATE
    cudaMemset(buffer, 0, count * sizeof(T));
    return buffer;
}

void show(const void* buffer) {
    unsigned first = 0;
    cudaMemcpy(&first, buffer, sizeof first, cudaMemcpyDefault);
    printf("%u ", first);
}

__device__ unsigned offsetOf(const void* pointer) {
    return unsigned(__cvta_generic_to_shared(pointer));
}

__global__ void gather(const int* table, long first, int* out) {
    out[threadIdx.x] = table[first + (blockIdx.x * 64 + threadIdx.x) * 4099L * (first != 0)] + 1; // FAR
}

void far() {
    int* out = zeroed<int>(64);
    gather<<<512, 64>>>(zeroed<int>(64), wrong ? -(1L << 31) : 0, out);
    show(out);
}

// So that each case has a line of its own in the report.
#define FILLER(NAME)                                                                                                   \
    __global__ void NAME(int* values, int first) {                                                                     \
        values[first + threadIdx.x] = 7;                                                                               \
    }
FILLER(fillPooled)     // POOLED
FILLER(fillLarge)      // LARGE
FILLER(fillPinned)     // PINNED
FILLER(fillRegistered) // REGISTERED
FILLER(fillMapped)     // MAPPED
FILLER(fillSymbol)     // SYMBOL
FILLER(fillInStream)   // GREEN STREAM
FILLER(fillInContext)  // GREEN CONTEXT

void afterAsyncFree(void (*fill)(int*, int), size_t size) {
    int *kept, *freed, *next;
    cudaMallocAsync(&kept, 1024, 0);
    cudaMallocAsync(&freed, size, 0);
    cudaFreeAsync(freed, 0);
    cudaMallocAsync(&next, size, 0);
    fill<<<1, 32>>>(wrong ? freed : next, 0);
    cudaFreeAsync(next, 0);
}

void pooled() {
    afterAsyncFree(fillPooled, 1024);
    afterAsyncFree(fillLarge, 600 << 20);
}

void pinned() {
    int* values = nullptr;
    cudaMallocHost(&values, 1024);
    fillPinned<<<1, 32>>>(values, 224 + wrong);
    show(values + 230);
    values = static_cast<int*>(malloc(8192)) + 12;
    cudaHostRegister(values, 1000, 0);
    fillRegistered<<<1, 32>>>(values, 218 + wrong);
    show(values + 230);
}

void mapped() {
    constexpr size_t page = 2 << 20;
    CUmemAllocationProp properties{CU_MEM_ALLOCATION_TYPE_PINNED};
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUdeviceptr start = 0;
    CUmemGenericAllocationHandle memory = 0;
    cuMemAddressReserve(&start, 4 * page, 0, 0, 0);
    cuMemCreate(&memory, page, &properties, 0);
    cuMemMap(start, page, 0, memory, 0);
    cuMemSetAccess(start, page, &access, 1);
    for (const int first : {0, int(page / sizeof(int)) - 32 + wrong})
        fillMapped<<<1, 32>>>(reinterpret_cast<int*>(start), first);
    show(reinterpret_cast<int*>(start));
}

__device__ int counts[64];
__device__ int neighbours[40];
__constant__ int weights[8];

__global__ void weigh(int last) {
    const int weight = weights[threadIdx.x % (8 + last)];    // CONSTANT
    counts[threadIdx.x + last] = weight + neighbours[0] + 1; // VARIABLE
}

void variables() {
    int* address = nullptr;
    cudaGetSymbolAddress(reinterpret_cast<void**>(&address), neighbours);
    weigh<<<1, 64>>>(wrong);
    fillSymbol<<<1, 32>>>(address, 8 + wrong);
    show(address + 20);
}

void green() {
    int* values = zeroed<int>(32);
    CUdevResource all, part;
    CUdevResourceDesc description;
    CUgreenCtx green;
    CUstream stream;
    CUcontext primary, context;
    unsigned groups = 1;
    cuCtxGetCurrent(&primary);
    cuDeviceGetDevResource(0, &all, CU_DEV_RESOURCE_TYPE_SM);
    cuDevSmResourceSplitByCount(&part, &groups, &all, nullptr, 0, 16);
    cuDevResourceGenerateDesc(&description, &part, 1);
    cuGreenCtxCreate(&green, description, 0, CU_GREEN_CTX_DEFAULT_STREAM);
    cuGreenCtxStreamCreate(&stream, green, CU_STREAM_NON_BLOCKING, 0);
    cudaDeviceSynchronize();
    fillInStream<<<1, 32, 0, stream>>>(values, wrong);
    cuCtxFromGreenCtx(&context, green);
    cuCtxSetCurrent(context);
    fillInContext<<<1, 32, 0, stream>>>(values, wrong);
    cudaStreamSynchronize(stream);
    cuCtxSetCurrent(primary);
    show(values + 5);
}

// Each warp reads the rows that the other has written.
__global__ void swapRows(unsigned* out, int waits) {
    __shared__ alignas(16) unsigned tile[64];
    const unsigned own = offsetOf(&tile[threadIdx.x / 32 * 32 + threadIdx.x % 8 * 4]);
    asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" ::"r"(own), "r"(threadIdx.x)); // ROWS
    if (waits)
        __syncthreads();
    const unsigned other = offsetOf(&tile[(threadIdx.x < 32 ? 32 : 0) + threadIdx.x % 8 * 4]);
    unsigned value = 0;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(value) : "r"(other) : "memory");
    out[threadIdx.x] = waits ? value : 0;
}

__global__ void multiply(const half* in, float* out, int inStride) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 1.f);
    load_matrix_sync(left, in, 16);
    load_matrix_sync(right, in, inStride); // FRAGMENT IN
    mma_sync(sum, left, right, sum);
    store_matrix_sync(out, sum, 16, mem_row_major); // FRAGMENT OUT
}

__global__ void stage(float* out) {
    using namespace nvcuda::wmma;
    __shared__ alignas(32) float staged[16 * 16];
    fragment<accumulator, 16, 16, 16, float> ones;
    fill_fragment(ones, 1.f);
    store_matrix_sync(staged, ones, 16, mem_col_major);
    out[threadIdx.x] = staged[255 - threadIdx.x];
}

__global__ void sumUp(float* values) {
    values[0] += values[100]; // SUM
}

void matrices() {
    unsigned* rows = zeroed<unsigned>(64);
    swapRows<<<1, 64>>>(rows, !wrong);
    show(rows);
    float* product = nullptr;
    cudaMalloc(&product, (wrong ? 8 : 16) * 16 * sizeof(float));
    multiply<<<1, 32>>>(zeroed<half>(256), product, wrong ? 24 : 16);
    stage<<<1, 32>>>(product);
    if (!wrong)
        sumUp<<<1, 1>>>(product);
    show(product);
}

__device__ void expectBytes(unsigned barrier, int bytes) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(barrier));
    asm volatile("fence.proxy.async;");
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "r"(bytes));
}

__device__ void await(unsigned barrier) {
    for (unsigned isDone = 0; !isDone;)
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                     : "=r"(isDone)
                     : "r"(barrier)
                     : "memory");
}

#define BULK_LOAD "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], 256, [%2];"
#define BULK_STORE "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
#define BOX_LOAD "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {0, 4}], [%2];"
#define BOX_STORE "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {0, 0}], [%1];"

__global__ void relay(const int* in, int* out, int bytes) {
    __shared__ alignas(16) int tile[64];
    __shared__ unsigned long long word;
    const unsigned barrier = offsetOf(&word);
    const auto staged = unsigned(__cvta_generic_to_shared(tile));
    expectBytes(barrier, 256);
    asm volatile(BULK_LOAD ::"r"(staged), "l"(in), "r"(barrier) : "memory"); // BULK IN
    await(barrier);
    asm volatile(BULK_STORE ::"l"(out), "r"(staged), "r"(bytes) : "memory"); // BULK OUT
    asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::: "memory");
}

__global__ void relayBox(const __grid_constant__ CUtensorMap map, int shift) {
    __shared__ alignas(128) int box[4 * 16];
    __shared__ unsigned long long word;
    const unsigned barrier = offsetOf(&word);
    const auto staged = unsigned(__cvta_generic_to_shared(box));
    expectBytes(barrier, sizeof box);
    asm volatile(BOX_LOAD ::"r"(staged), "l"(&map), "r"(barrier) : "memory"); // BOX IN
    await(barrier);
    asm volatile(BOX_STORE ::"l"(&map), "r"(staged + shift) : "memory"); // BOX OUT
    asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::: "memory");
}

void copies() {
    int* out = zeroed<int>(128);
    relay<<<1, 1>>>(zeroed<int>(wrong ? 60 : 64), out, wrong ? 272 : 256);
    show(out);
    // The last two rows of the box lie outside the tensor, which is allowed.
    const cuuint64_t extent[] = {16, 6};
    const cuuint64_t stride = 16 * sizeof(int);
    const cuuint32_t box[] = {16, 4};
    const cuuint32_t steps[] = {1, 1};
    CUtensorMap map;
    cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_INT32, 2, zeroed<int>((wrong ? 5 : 6) * 16), extent, &stride,
                           box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
                           CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    relayBox<<<1, 1>>>(map, wrong ? 128 : 0);
}

#define MEET asm volatile("barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;" ::: "memory")
#define SEND "st.async.shared::cluster.mbarrier::complete_tx::bytes.u32 [%0], 5, [%1];"

__global__ void __cluster_dims__(2) exchange(int* out, int extra) {
    __shared__ alignas(16) int slots[32];
    __shared__ alignas(16) int inbox[3];
    __shared__ unsigned long long word;
    const unsigned other = 1 - blockIdx.x % 2;
    slots[threadIdx.x] = blockIdx.x + 1;
    if (threadIdx.x == 0)
        expectBytes(offsetOf(&word), 4);
    MEET;
    int* theirs = nullptr;
    asm("mapa.u64 %0, %1, %2;" : "=l"(theirs) : "l"(slots), "r"(other));
    const int value = theirs[threadIdx.x + extra]; // REMOTE
    unsigned target = 0, barrier = 0;
    asm("mapa.shared::cluster.u32 %0, %1, %2;"
        : "=r"(target)
        : "r"(unsigned(__cvta_generic_to_shared(inbox))), "r"(other));
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(barrier) : "r"(offsetOf(&word)), "r"(other));
    if (extra)
        asm volatile("st.shared::cluster.u32 [%0], 1;" ::"r"(target + (4 << 24)) : "memory"); // RANK
    if (threadIdx.x == 0) {
        asm volatile(SEND ::"r"(target + 8 + 4 * extra), "r"(barrier) : "memory"); // SEND
        await(offsetOf(&word));
    }
    MEET;
    out[blockIdx.x * 32 + threadIdx.x] = extra ? 0 : value + inbox[2];
}

void cluster() {
    int* out = zeroed<int>(64);
    exchange<<<2, 32>>>(out, wrong);
    show(out);
}

// It outlasts the host's patience, since it looks like a kernel that waits for the host.
__global__ void dawdle(unsigned* values, int index) {
    const long long start = clock64();
    while (atomicAdd(values, 0) == 0 && clock64() - start < 8'000'000'000) {
    }
    values[index] = 1; // LATE
}

void late() {
    dawdle<<<1, 1>>>(zeroed<unsigned>(8), 7 + wrong);
}

// The first race that the read meets is with a line that the user has chosen to ignore.
__global__ void collide(int* out) {
    __shared__ volatile int cells[2];
    if (threadIdx.x == 0)
        cells[0] = 1; // TOLERATED
    if (threadIdx.x == 1)
        cells[1] = 2; // REAL
    if (threadIdx.x != 32)
        return;
#pragma unroll 1
    for (int cell = 0; cell < 2; ++cell) {
        __nanosleep(500'000);
        out[cell] = cells[cell];
    }
}

void ignored() {
    collide<<<1, 64>>>(zeroed<int>(2));
}

void graph() {
    unsigned* rows = zeroed<unsigned>(64);
    cudaStream_t stream;
    cudaGraph_t captured;
    cudaGraphExec_t executable;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    swapRows<<<1, 64, 0, stream>>>(rows, 1);
    cudaStreamEndCapture(stream, &captured);
    cudaGraphInstantiate(&executable, captured);
    cudaGraphLaunch(executable, stream);
}

int main(int count, char** arguments) {
    wrong = count > 1 && strcmp(arguments[1], "wrong") == 0;
    const std::map<std::string, void (*)()> apart{
        {"far", far}, {"matrices", matrices}, {"late", late}, {"ignored", ignored}, {"graph", graph}};
    cudaFree(nullptr);
    if (count > 2)
        apart.at(arguments[2])();
    else
        for (const auto run : {far, pooled, pinned, mapped, variables, green, matrices, copies, cluster})
            run();
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
