// A kernel adds 1 to memory that a replay must not put back, or must not add to twice.
#include <chrono>
#include <cstdio>
#include <cuda.h>
#include <string>
#include <thread>

__global__ void add(int* value) {
    *value += 1; // ADD
}

int* variableOfAnotherModule() {
    CUmodule module = nullptr;
    CUdeviceptr address = 0;
    size_t size = 0;
    cuModuleLoadData(&module, ".version 7.0\n.target sm_70\n.address_size 64\n.visible .global .u32 total;\n");
    cuModuleGetGlobal(&address, &size, module, "total");
    return reinterpret_cast<int*>(address);
}

int main(int, char** arguments) {
    const std::string mode = arguments[1];
    int* value = nullptr;
    cudaFree(nullptr);
    if (mode == "variable")
        value = variableOfAnotherModule();
    else if (mode == "rdma")
        cudaMalloc(&value, 64);
    else
        cudaMallocManaged(&value, 64);
    cudaMemset(value, 0, sizeof(int));
    cudaDeviceSynchronize();
    const unsigned isOn = 1;
    if (mode == "rdma")
        cuPointerSetAttribute(&isOn, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, reinterpret_cast<CUdeviceptr>(value));
    if (mode == "thread")
        std::thread([value] {
            for (volatile int* counter = value + 8;; std::this_thread::sleep_for(std::chrono::milliseconds(1)))
                *counter = *counter + 1;
        }).detach();
    add<<<1, 1>>>(value);
    int result = 0;
    cudaMemcpy(&result, value, sizeof result, cudaMemcpyDefault);
    printf("%d\n", result);
}
