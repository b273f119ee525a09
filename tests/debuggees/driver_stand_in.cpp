// Under the driver's name, it makes a process look as if it used CUDA, and has as much of the driver as the agent
// calls. Its GPU memory is the host's, and a launch's first parameter is a host function, which runs once it is waited
// for.
#include <cstdlib>
#include <cstring>
#include <thread>
#include <unistd.h>
#include <utility>

namespace {

void (*queued)() = nullptr;

int drain() {
    if (queued)
        std::exchange(queued, nullptr)();
    return 0;
}

template <typename T>
int answer(T* place, T value) {
    *place = value;
    return 0;
}

[[gnu::constructor]] void startThread() {
    std::thread(pause).detach();
}

} // namespace

extern "C" {

int cuModuleLoadData(const void** module, const void* image) {
    return answer(module, image);
}
int cuModuleGetFunction(const char** function, void*, const char* name) {
    return answer(function, name);
}
int cuLaunchKernel(void*, int, int, int, int, int, int, int, void*, void** parameters, void**) {
    return answer(&queued, reinterpret_cast<void (*)()>(parameters[0]));
}
int cuMemAlloc_v2(void** address, size_t size) {
    return answer(address, calloc(size, 1));
}
int cuMemFree_v2(void* address) {
    free(address);
    return 0;
}
int cuMemGetInfo_v2(size_t* unused, size_t*) {
    return answer(unused, size_t(1) << 40);
}
int cuMemcpyAsync(void* to, const void* from, size_t size, void*) {
    std::memcpy(to, from, size);
    return getenv("COPIES_FAIL") ? 1 : 0;
}
int cuDeviceGetAttribute(int* value, int attribute, int) {
    constexpr int major = 75;
    return answer(value, attribute == major ? 9 : 0);
}
int cuStreamQuery() {
    return drain();
}
int cuStreamSynchronize() {
    return drain();
}

#define SUCCEEDS(NAME)                                                                                                 \
    int NAME() {                                                                                                       \
        return 0;                                                                                                      \
    }
SUCCEEDS(cuCtxGetCurrent)
SUCCEEDS(cuCtxGetId)
SUCCEEDS(cuCtxRecordEvent)
SUCCEEDS(cuEventCreate)
SUCCEEDS(cuEventQuery)
SUCCEEDS(cuStreamIsCapturing)
}
