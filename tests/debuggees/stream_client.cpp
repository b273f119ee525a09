// Copies and fills in several streams of the stand-in driver. Its argument names one of the functions below.
#include "tests/debuggees/random_streams.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <string>
#include <sys/resource.h>

namespace {

constexpr size_t bytes = 1 << 16;

CUstream newStream() {
    CUstream stream = nullptr;
    cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING);
    return stream;
}

struct Buffers {
    Buffers() {
        cuMemAlloc(&onGpu, bytes); // ALLOCATE
        cuMemAllocHost(reinterpret_cast<void**>(&pinned), bytes);
    }

    CUdeviceptr onGpu = 0;
    char* pinned = nullptr;
    CUstream first = newStream();
    CUstream second = newStream();
};

void launchNothing() {
    cuLaunchKernel(nullptr, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr);
}

void race(Buffers& own) {
    CUevent uploaded = nullptr;
    cuEventCreate(&uploaded, 0);
    CUstream third = newStream();
    cuMemcpyHtoDAsync(own.onGpu, own.pinned, 102, third);
    cuEventRecord(uploaded, third);
    cuStreamWaitEvent(own.first, uploaded, 0);
    cuMemsetD8Async(own.onGpu + 100, 0, 8, own.first);                   // FILL
    cuMemcpyDtoDAsync(own.onGpu + 1000, own.onGpu + 104, 8, own.second); // COPY
    cuCtxSynchronize();
}

void copyColumns(Buffers& own, size_t firstColumn, CUstream stream) {
    constexpr size_t pitch = 256;
    static std::array<char, bytes> pageable;
    CUDA_MEMCPY2D copy{.srcMemoryType = CU_MEMORYTYPE_HOST, .srcHost = pageable.data(), .srcPitch = pitch};
    copy.dstXInBytes = firstColumn;
    copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    copy.dstDevice = own.onGpu;
    copy.dstPitch = pitch;
    copy.WidthInBytes = pitch / 2;
    copy.Height = bytes / pitch;
    cuMemcpy2DAsync(&copy, stream); // COLUMNS
}

void right(Buffers& own) {
    copyColumns(own, 0, own.first);
    copyColumns(own, 128, own.second);
    cuCtxSynchronize();
    cuMemcpyHtoDAsync(own.onGpu, own.pinned, bytes / 2, own.first);
    own.pinned[bytes - 1] = own.pinned[0];
    cuMemcpyDtoH(own.pinned + bytes / 2, own.onGpu + bytes / 2, 1);
    cuMemcpyDtoHAsync(own.pinned, own.onGpu, bytes, own.first);
    const CUhostFn use = [](void* pinned) { static_cast<char*>(pinned)[1] = 1; };
    cuLaunchHostFunc(own.first, use, own.pinned);
    cuStreamSynchronize(own.first);
    cuMemcpyDtoHAsync(own.pinned, own.onGpu, bytes, own.second);
    cuStreamSynchronize(own.second);
    printf("%d\n", own.pinned[1]);
}

void earlyRead(Buffers& own) {
    cuMemcpyDtoHAsync(own.pinned, own.onGpu, bytes, own.first); // DOWNLOAD
    const char early = own.pinned[5000];                        // EARLY READ
    printf("%d\n", early);
}

void earlyRefill(Buffers& own) {
    cuMemcpyHtoDAsync(own.onGpu, own.pinned, bytes, own.first); // UPLOAD
    std::memset(own.pinned, 1, bytes);                          // REFILL
}

void crash(Buffers& own) {
    std::signal(SIGSEGV, [](int) { _exit(7); });
    cuMemcpyDtoHAsync(own.pinned, own.onGpu, bytes, own.first);
    void* closed = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *static_cast<volatile char*>(closed) = 1;
}

void earlyFree(Buffers& own) {
    cuMemsetD8Async(own.onGpu, 0, bytes, own.first); // LAST USE
    cuMemFreeAsync(own.onGpu, own.second);           // EARLY FREE
}

void waitForValue(Buffers& own) {
    cuStreamWaitValue32(own.second, own.onGpu, 1, 0);
    race(own);
}

// As a pool would, it gives the block of an array that another stream still reads to the next one.
void reuse(Buffers& own) {
    using AddBlock = uint64_t(uint64_t, uint64_t, uint64_t, CUstream, uint32_t, uint32_t, const uint32_t*, uint32_t);
    auto* addBlock = reinterpret_cast<AddBlock*>(dlsym(RTLD_DEFAULT, "warplight_agent_add_block"));
    auto* freeBlock = reinterpret_cast<void (*)(uint64_t)>(dlsym(RTLD_DEFAULT, "warplight_agent_free_block"));
    const std::array<uint32_t, 2> shape{4, 64};
    const auto kind = uint32_t(warplight::agent::NumberKind::Float);
    addBlock(own.onGpu, 2048, 1024, own.first, kind, sizeof(float), shape.data(), 2); // OLD BLOCK
    cuMemcpyDtoHAsync(own.pinned, own.onGpu, 1024, own.second);                       // OFFLOAD
    freeBlock(own.onGpu);                                                             // FREE BLOCK
    addBlock(own.onGpu, 2048, 1024, own.first, kind, sizeof(float), shape.data(), 2);
    cuMemsetD8Async(own.onGpu, 0, 1024, own.first); // NEW BLOCK
}

void leak(Buffers& /*own*/) {
    std::array<CUdeviceptr, 10> weights{};
    for (CUdeviceptr& layer : weights) {
        cuMemAlloc(&layer, 1024);
        launchNothing();
    }
    for (int step = 0; step < 20; ++step) {
        CUdeviceptr lost = 0;
        const CUresult status = cuMemAlloc(&lost, 1 << 20); // LEAK
        if (status != CUDA_SUCCESS)
            abort();
        cuMemsetD8Async(lost, 0, 1, nullptr);
        for (const CUdeviceptr layer : weights)
            cuMemsetD8Async(layer, 0, 1, nullptr);
        launchNothing();
    }
}

// Prints how many KiB the process has grown by in the later part.
void many(Buffers& own) {
    const auto peak = [] {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return usage.ru_maxrss;
    };
    long warm = 0;
    for (int step = 0; step < 1'000'000; ++step) {
        if (step == 100'000)
            warm = peak();
        CUevent event = nullptr;
        cuEventCreate(&event, 0);
        cuMemsetD8Async(own.onGpu + step % bytes, 0, 1, own.first);
        cuEventRecord(event, own.first);
        if (step % 100 != 0)
            continue;
        CUstream stream = newStream();
        cuStreamWaitEvent(stream, event, 0);
        cuMemsetD8Async(own.onGpu, 0, 1, stream);
        cuStreamSynchronize(stream);
    }
    printf("%ld\n", peak() - warm);
}

} // namespace

int main(int /*count*/, char** arguments) {
    const std::map<std::string, void (*)(Buffers&)> modes{
        {"race", race},
        {"right", right},
        {"columns",
         [](Buffers& own) {
             copyColumns(own, 0, own.first);
             copyColumns(own, 127, own.second);
         }},
        {"read", earlyRead},
        {"refill", earlyRefill},
        {"crash", crash},
        {"free", earlyFree},
        {"value", waitForValue},
        {"reuse", reuse},
        {"leak", leak},
        {"many", many},
        {"random", [](Buffers&) { random_streams::runPrograms(300, nullptr); }}};
    Buffers own;
    modes.at(arguments[1])(own);
}
