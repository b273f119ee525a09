// Launches on the stand-in driver. Usage: stand_in_client PTX MODE
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <fstream>
#include <string>
#include <sys/mman.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

extern "C" {
int cuModuleLoadData(void** module, const void* image);
int cuModuleGetFunction(void** function, void* module, const char* name);
int cuLaunchKernel(void* function, int, int, int, int, int, int, int, void* stream, void** parameters, void** extra);
int cuMemAlloc_v2(int** address, size_t size);
int cuMemFree_v2(int* address);
int cuMemsetD8Async(int* address, unsigned char value, size_t count, void* stream);
int cuStreamSynchronize(void* stream);
int cuFuncSetAttribute(void* function, int attribute, int value);
int cuIpcGetMemHandle(void* handle, int* address);
int cuDevicePrimaryCtxRelease_v2(int device);
const char* standInLog();
void standInSetDevice(int device);
}

std::string mode;
void* kernel = nullptr;
int* cell = nullptr;
int sharedBytes = 0;
// As the driver reserves the GPU's addresses.
const int& reserved = *static_cast<int*>(mmap(nullptr, 4 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));

void allocateMore() {
    int* more = nullptr;
    cuMemAlloc_v2(&more, sizeof(int));
}

void addOne() {
    ++*cell;
    if (mode == "disturbed") // ADDED
        std::thread(allocateMore).join();
}

void launch() {
    void* parameter = reinterpret_cast<void*>(&addOne);
    if (cuLaunchKernel(kernel, 4, 1, 1, 256, 1, 1, sharedBytes, nullptr, &parameter, nullptr) != 0) // LAUNCH
        printf("refused ");
    cuStreamSynchronize(nullptr);
}

// Their frames are alike, so the stacks differ in one return address only.
void first() {
    launch();
}
void second() {
    launch();
}

void prepare() {
    if (mode == "two-devices") {
        standInSetDevice(1);
        allocateMore();
        standInSetDevice(0);
    }
    if (mode == "freed")
        cuMemFree_v2(cell);
    if (mode == "filled")
        for (const size_t count : {sizeof(int) + 1, sizeof(int)})
            printf("%d ", cuMemsetD8Async(cell, 0, count, nullptr));
    if (mode == "exported")
        cuIpcGetMemHandle(nullptr, cell);
    if (mode == "shared") {
        constexpr int maxDynamicSharedAttribute = 8;
        sharedBytes = 64 << 10;
        launch();
        cuFuncSetAttribute(kernel, maxDynamicSharedAttribute, sharedBytes);
    }
    if (mode == "thrice") {
        launch();
        launch();
    }
    if (mode == "lookup")
        for (const char* name : {"nvrtcCreateProgram", "nvvmCompileProgram", "cuGraphLaunch", "cuLaunchKernel"})
            printf("%d%d ", dlsym(RTLD_DEFAULT, name) != nullptr, dlsym(dlopen(nullptr, RTLD_NOW), name) != nullptr);
}

int main(int, char** argv) {
    std::ifstream file(argv[1]);
    const std::string ptx(std::istreambuf_iterator<char>(file), {});
    mode = argv[2];
    standInSetDevice(getenv("DEVICE") ? atoi(getenv("DEVICE")) : 0);
    void* module = nullptr;
    cuModuleLoadData(&module, ptx.c_str());
    cuModuleGetFunction(&kernel, module, "_Z4fillPf");
    cuMemAlloc_v2(&cell, sizeof(int));
    prepare();
    for (int count = mode == "scattered" ? 1 << 14 : 0; count > 0; --count)
        allocateMore();
    if (mode == "fork" && fork() == 0) {
        launch();
        _exit(0);
    }
    wait(nullptr);
    for (int round = mode == "callers" ? 3 : 0; round > 0; --round)
        for (const auto caller : {first, second, second})
            caller();
    const int launches = mode == "timed" ? 200000 : 1;
    const auto start = std::chrono::steady_clock::now();
    for (int round = 0; round < launches; ++round)
        launch();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    if (mode == "brkpt")
        raise(SIGTRAP);
    if (mode == "released")
        cuDevicePrimaryCtxRelease_v2(0);
    if (getenv("PRINTS_LOG"))
        printf("%s ", standInLog());
    printf("%g", mode == "timed" ? time.count() / launches : *cell);
}
