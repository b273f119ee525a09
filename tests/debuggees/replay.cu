// Launches that can be replayed, and one for each reason why one cannot. Usage: replay MODE [NUMBER...]
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

__device__ int visits;

__global__ void increment(int* values, bool talks) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (talks && i % 1000000 == 0)
        printf("hello\n");
    values[i] += 1; // INCREMENT
    if (threadIdx.x == 0)
        atomicAdd(&visits, 1);
}

__global__ void weave(float* out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    float total = x + 0.5f * y - 8 * z; // DECLARE
    for (int k = 0; k < (x + y + z) % 4; ++k)
        total += k + 1; // LOOP
    out[0] = total;     // WOVEN
}

__global__ void announce() {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    printf("%f\n", float(i));
}

__global__ void await(volatile int* flag) {
    long long start = clock64(); // AWAIT
    while (!*flag && clock64() - start < 20000000000LL) {
    }
}

__global__ void linger(volatile int* flag) {
    for (long long start = clock64(); !*flag && clock64() - start < 20000000000LL;) {
    }
}

__global__ void poke(int* values) {
    values[threadIdx.x] += 1; // POKE
}

__global__ void scatter(int* const* table) {
    int* values = table[0];
    values[threadIdx.x] += 1; // SCATTER
}

__global__ void stamp(int* values) {
    values[(1 << 20) + threadIdx.x] = int(clock64()); // STAMP
}

void doNothing(void*) {}

__global__ void borrow(int* values) {
    int* heap = static_cast<int*>(malloc(4));
    values[0] = heap != nullptr; // BORROW
    free(heap);
}

int main(int argc, char** argv) {
    const std::string mode = argv[1];
    const auto number = [&](int index, int otherwise) { return index < argc ? atoi(argv[index]) : otherwise; };
    const size_t count = size_t(mode == "inplace" ? number(2, 4) : 4) * 256;
    std::vector<int> host(count);
    for (size_t i = 0; i < count; ++i)
        host[i] = int(i % 1000);
    int *values, *extra;
    cudaMalloc(&values, count * 4);
    cudaMalloc(&extra, size_t(mode == "inplace"                       ? number(3, 1)
                              : mode == "indirect" || mode == "clock" ? number(2, 1)
                                                                      : 1)
                           << 20);
    cudaMemcpy(values, host.data(), count * 4, cudaMemcpyHostToDevice);
    cudaMemset(extra, 0, 1024);
    cudaStream_t one, other;
    cudaStreamCreateWithFlags(&one, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    cudaDeviceSynchronize();
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    int* pinned;
    if (mode == "shape")
        weave<<<dim3(number(2, 1), number(3, 1), number(4, 1)), dim3(number(5, 1), number(6, 1), number(7, 1))>>>(
            reinterpret_cast<float*>(extra));
    if (mode == "print") {
        cudaDeviceSetLimit(cudaLimitPrintfFifoSize, size_t(1) << 30);
        announce<<<number(2, 1), 256>>>();
    }
    cudaHostAlloc(&pinned, 4096, cudaHostAllocMapped);
    if (mode == "busy") {
        cudaFuncAttributes loaded;
        cudaFuncGetAttributes(&loaded, poke);
        linger<<<1, 1, 0, other>>>(extra);
    }
    pinned[3] = 0;
    const bool isInGraph = mode == "graph" || mode == "callback";
    if (mode == "capturing" || isInGraph)
        cudaStreamBeginCapture(isInGraph ? one : other, cudaStreamCaptureModeRelaxed);
    if (isInGraph) {
        cudaMemsetAsync(values, 0, 8, one);
        poke<<<1, 32, 0, one>>>(values);
    }
    if (mode == "callback")
        cudaLaunchHostFunc(one, doNothing, nullptr);
    int* more = nullptr;
    if (mode == "pooled" || mode == "indirect") {
        cudaMallocAsync(&more, 4096, one);
        cudaMemsetAsync(more, 0, 4096, one);
        cudaMemcpyAsync(more, &extra, sizeof extra, cudaMemcpyHostToDevice, one);
    }
    if (mode == "thread")
        std::thread([] {
            for (void* scratch;; usleep(200))
                cudaMallocAsync(&scratch, 4, cudaStreamPerThread);
        }).detach();
    for (int round = mode == "often" ? 3000 : 0; round > 0; --round)
        increment<<<4, 256, 0, one>>>(values, false);
    if (mode == "waits")
        await<<<1, 1, 0, one>>>(extra);
    else if (mode == "busy" || mode == "pinned")
        poke<<<1, 32, 0, one>>>(mode == "busy" ? values : pinned);
    else if (mode == "pooled")
        poke<<<1, 32, 0, one>>>(more);
    else if (mode == "indirect")
        scatter<<<1, 32, 0, one>>>(reinterpret_cast<int**>(more));
    else if (mode == "clock")
        stamp<<<1, 32, 0, one>>>(extra);
    else if (mode == "heap")
        borrow<<<1, 1, 0, one>>>(extra);
    else if (mode != "shape" && mode != "print")
        increment<<<count / 256, 256, 0, one>>>(mode == "fault" ? nullptr : values, mode == "inplace");
    if (isInGraph)
        poke<<<1, 32, 0, one>>>(values);
    if (mode == "capturing" || isInGraph) {
        cudaStreamEndCapture(isInGraph ? one : other, &graph);
        cudaGraphInstantiate(&runnable, graph);
        cudaGraphLaunch(runnable, one);
    }
    const int set = 1;
    cudaMemcpyAsync(extra, &set, 4, cudaMemcpyHostToDevice, mode == "busy" ? one : other);
    const cudaError_t status = cudaDeviceSynchronize();
    cudaMemcpy(host.data(), values, count * 4, cudaMemcpyDeviceToHost); // AFTER
    long sum = pinned[3];
    int blocks = 0;
    for (int value : host)
        sum += value;
    cudaMemcpyFromSymbol(&blocks, visits, 4);
    printf("%s sum=%ld blocks=%d\n", cudaGetErrorName(status), sum, blocks);
}
