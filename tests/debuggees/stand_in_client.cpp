// Launches on the stand-in driver. Usage: stand_in_client PTX MODE
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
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
int cuMemMap(int* address, size_t size, size_t offset, unsigned long long memory, unsigned long long flags);
int cuMemImportFromShareableHandle(void* handle, void* shared, int type);
int cuGraphicsResourceGetMappedPointer_v2(void* address, void* size, void* resource);
int cuMemHostAlloc(int** address, size_t size, unsigned flags);
int cuMemcpyDtoH_v2(void* to, int* from, size_t size);
int cuMemGetInfo_v2(size_t* free, size_t* total);
int cuMemCreate(void* handle, size_t size, const void* properties, unsigned long long flags);
int cuArrayCreate_v2(void* array, const size_t* widthAndHeight);
int cuDevicePrimaryCtxRelease_v2(int device);
int cuMemGetAddressRange_v2(int** start, size_t* size, int* address);
const char* standInLog();
bool standInIsCopyWaiting();
void standInSetDevice(int device);
}

std::string mode;
void* kernel = nullptr;
int* cell = nullptr;
int* spare = nullptr;
std::thread other;
int sharedBytes = 0;
// As the driver reserves the GPU's addresses.
const int& reserved = *static_cast<int*>(mmap(nullptr, 4 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));

void allocateMore() {
    int* more = nullptr;
    cuMemAlloc_v2(&more, sizeof(int));
}

void addOne() {
    static int passes = 0;
    ++passes;
    *cell += mode == "racy" ? passes : 1;
    if (mode == "disturbed") // ADDED
        std::thread(allocateMore).join();
    if (mode == "pinned" || mode == "writes-large")
        ++*spare;
    if (mode == "neighbour" && passes == 1) {
        other = std::thread(cuMemsetD8Async, spare, 7, 1, nullptr);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
}

void launch() {
    void* argument[2] = {reinterpret_cast<void*>(&addOne), getenv("HIDES_SPARE") ? nullptr : spare};
    void* parameter = argument;
    if (cuLaunchKernel(kernel, 4, 1, 1, 256, 1, 1, sharedBytes, nullptr, &parameter, nullptr) != 0) // LAUNCH
        printf("refused ");
    if (mode != "ahead")
        cuStreamSynchronize(nullptr);
}

void launchTimes(int count) {
    for (; count > 0; --count)
        launch();
}

// Their frames are alike, so the stacks differ in one return address only.
void first() {
    launch();
}
void second() {
    launch();
}

// The ways of asking for all the memory that is free at the start.
void takeAllMemory() {
    size_t before = 0;
    size_t after = 0;
    size_t total = 0;
    cuMemGetInfo_v2(&before, &total);
    launch();
    printf("%d ", cuMemCreate(nullptr, before, nullptr, 0));
    launch();
    const size_t shape[3] = {before, 0};
    printf("%d ", cuArrayCreate_v2(nullptr, shape));
    launch();
    cuMemGetInfo_v2(&after, &total);
    printf("%zu ", before - after);
}

// By a function that the program looks up, as MPI and NCCL do.
void letDeviceWrite(const char* name) {
    using Register = size_t(void*, void*, size_t, long, long);
    auto* function = reinterpret_cast<Register*>(dlsym(dlopen("libibverbs.so.1", RTLD_NOW), name));
    if (function(nullptr, cell, sizeof *cell, 0, 0) != sizeof *cell)
        abort();
}

void prepareReplay() {
    if (mode == "ibv_reg_mr" || mode == "cuFileRead") {
        spare = cell;
        letDeviceWrite(mode.c_str());
    }
    if (mode == "pageable")
        spare = new int(0);
    if (mode == "descriptor") {
        alignas(16) static int mapped = 0;
        spare = &mapped;
        cuMemImportFromShareableHandle(nullptr, nullptr, 1);
        cuMemMap(spare, sizeof mapped, 0, 0, 0);
    }
    if (mode == "graphics")
        cuGraphicsResourceGetMappedPointer_v2(nullptr, nullptr, nullptr);
    if (mode == "pinned")
        cuMemHostAlloc(&spare, sizeof(int), 0); // PINNED
    if (mode == "neighbour")
        cuMemAlloc_v2(&spare, sizeof(int));
    if (mode == "pinned" && getenv("HAS_THREAD"))
        std::thread(pause).detach();
    if (mode == "large" || mode == "writes-large")
        cuMemAlloc_v2(&spare, 8 << 20); // LARGE
    if (mode == "greedy")
        takeAllMemory();
    if (mode == "rival")
        other = std::thread(launchTimes, 3);
    if (mode == "stuck")
        other = std::thread(cuMemcpyDtoH_v2, nullptr, cell, 0);
    while (mode == "stuck" && !standInIsCopyWaiting())
        std::this_thread::yield();
    if (mode == "ahead")
        launchTimes(119);
}

void prepare() {
    prepareReplay();
    if (mode == "two-devices") {
        standInSetDevice(1);
        allocateMore();
        standInSetDevice(0);
    }
    if (mode == "freed")
        cuMemFree_v2(cell);
    if (size_t size = 0; mode == "measured" && cuMemGetAddressRange_v2(&cell, &size, cell) == 0)
        printf("%zu ", size);
    if (mode == "filled")
        for (const size_t count : {sizeof(int) + 1, sizeof(int)})
            printf("%d ", cuMemsetD8Async(cell, 0, count, nullptr));
    if (mode == "shared") {
        constexpr int maxDynamicSharedAttribute = 8;
        sharedBytes = 64 << 10;
        launch();
        cuFuncSetAttribute(kernel, maxDynamicSharedAttribute, sharedBytes);
    }
    const auto hasLoadedTwoCopies = [] { return strchr(standInLog(), 'L') != strrchr(standInLog(), 'L'); };
    while (mode == "until-replaced" && !hasLoadedTwoCopies())
        launch();
    if (mode == "thrice" || mode == "rival")
        launchTimes(2);
    if (mode == "lookup")
        for (const char* name : {"nvrtcCreateProgram", "nvvmCompileProgram", "cuMemUnmap", "cuLaunchKernel"})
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
    cuMemAlloc_v2(&cell, sizeof(int)); // CELL
    if (mode == "namesake") {
        launch();
        cuModuleLoadData(&module, std::string(ptx).insert(ptx.rfind("ret;"), "membar.gl; teleport;").c_str());
        cuModuleGetFunction(&kernel, module, "_Z4fillPf");
    }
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
    cuStreamSynchronize(nullptr);
    if (other.joinable())
        other.join();
    if (mode == "neighbour" || mode == "pinned" || mode == "writes-large")
        printf("%d ", *spare);
    if (mode == "brkpt")
        raise(SIGTRAP);
    if (mode == "released")
        cuDevicePrimaryCtxRelease_v2(0);
    if (getenv("PRINTS_LOG"))
        printf("%s ", standInLog());
    printf("%g", mode == "timed" ? time.count() / launches : *cell);
}
