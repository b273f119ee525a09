// Launches for a while, says whether a debugger is there, and then goes wrong in the way that its argument names.
#include "is_traced.h"

#include <cassert>
#include <csignal>
#include <cstdio>
#include <cuda.h>
#include <string>
#include <thread>
#include <unistd.h>

constexpr size_t far = size_t(1) << 30;

__global__ void store(int* values, size_t offset) {
    values[threadIdx.x + (threadIdx.x == 3 ? offset : 0)] = 1; // STORE
}

__global__ void load(int* values, size_t offset) {
    const int value = values[threadIdx.x + (threadIdx.x == 3 ? offset : 0)]; // LOAD
    values[threadIdx.x] = value + 1;
}

__global__ void insist() {
    assert(threadIdx.x != 3); // ASSERT
}

void crash() {
    *static_cast<volatile int*>(nullptr) = 1; // CRASH
}

void interruptSoon() {
    usleep(100000);
    kill(getpid(), SIGTERM);
}

void failCall(const std::string& mode, int* values) {
    if (mode == "direction")
        cudaMemcpy(values, values + 1, sizeof(int), cudaMemcpyKind(77)); // DIRECTION
    if (mode == "block")
        store<<<1, 5000>>>(values, 0); // BLOCK
    if (mode == "driver")
        cuMemFree(CUdeviceptr(values + 1)); // DRIVER
    if (mode == "thread-call")
        std::thread([values] { printf("%d\n", cudaFree(values + 1)); }).join(); // FREE
}

void fault(const std::string& mode, int* values) {
    if (mode == "unheard")
        freopen("/dev/null", "w", stderr);
    if (mode == "store" || mode == "unheard")
        store<<<1, 32>>>(values, far);
    if (mode == "load")
        load<<<1, 32>>>(values, far);
    if (mode == "assert" || mode == "unawaited")
        insist<<<1, 32>>>();
    if (mode == "unawaited")
        sleep(1);
}

int main(int, char** arguments) {
    const std::string mode = arguments[1];
    int* values = nullptr;
    cudaMalloc(&values, 4096);
    for (int round = 0; round < 100; ++round) {
        store<<<1, 32>>>(values, 0); // LAUNCH
        cudaStreamQuery(nullptr);
    }
    cudaDeviceSynchronize();
    printf("%s\n", isTraced() ? "debugged" : "alone");
    failCall(mode, values);
    fault(mode, values);
    if (mode == "crash")
        crash();
    if (mode == "crash-in-driver")
        cudaMemcpy(values, reinterpret_cast<void*>(8), 4, cudaMemcpyHostToDevice); // BAD SOURCE
    if (mode == "busy" || mode == "interrupted")
        printf("ready\n");
    if (mode == "interrupted")
        std::thread(interruptSoon).detach();
    while (mode == "busy" || mode == "interrupted")
        store<<<1, 32>>>(values, 0);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    return 7;
}
