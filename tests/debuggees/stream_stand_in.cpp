// Under the driver's name, it has streams, events and memory, and runs nothing.
// A stream is its number, and the odd ones do not block. GPU_MIB limits the memory.
#include <cstdint>
#include <cstdlib>
#include <map>
#include <sys/mman.h>

namespace {

constexpr int outOfMemory = 2;

std::map<uintptr_t, size_t> sizes;
size_t allocated = 0;
uintptr_t lastHandle = 16;

template <typename T>
int answer(T* place, T value) {
    *place = value;
    return 0;
}

int allocate(void** address, size_t size) {
    if (const char* limit = getenv("GPU_MIB"); limit && allocated + size > size_t(atoi(limit)) << 20)
        return outOfMemory;
    *address = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sizes[reinterpret_cast<uintptr_t>(*address)] = size;
    allocated += size;
    return 0;
}

} // namespace

extern "C" {

int cuStreamCreate(uintptr_t* stream, unsigned flags) {
    lastHandle += 2;
    return answer(stream, lastHandle + flags);
}
int cuStreamGetId(uintptr_t stream, unsigned long long* id) {
    return answer<unsigned long long>(id, stream == 0 ? 1 : stream);
}
int cuStreamGetFlags(uintptr_t stream, unsigned* flags) {
    return answer(flags, unsigned(stream % 2));
}
int cuStreamGetCtx(void*, uintptr_t* context) {
    return answer<uintptr_t>(context, 1);
}
int cuCtxGetId(void*, unsigned long long* id) {
    return answer(id, 1ULL);
}
int cuEventCreate(uintptr_t* event) {
    lastHandle += 2;
    return answer(event, lastHandle);
}
int cuMemAlloc_v2(void** address, size_t size) {
    return allocate(address, size);
}
int cuMemAllocHost_v2(void** address, size_t size) {
    return allocate(address, size);
}
// Only the first of them is answered, which is the kind of memory.
int cuPointerGetAttributes(unsigned, const int*, unsigned** values, uintptr_t address) {
    const auto next = sizes.upper_bound(address);
    return answer(values[0],
                  next != sizes.begin() && address - std::prev(next)->first < std::prev(next)->second ? 2U : 0U);
}
int cuLaunchHostFunc(void*, void (*function)(void*), void* data) {
    function(data);
    return 0;
}

// What is copied does not matter, and a GPU would not mind the pages that the agent has closed.
#define SUCCEEDS(NAME)                                                                                                 \
    int NAME() {                                                                                                       \
        return 0;                                                                                                      \
    }
SUCCEEDS(cuCtxSynchronize)
SUCCEEDS(cuEventRecord)
SUCCEEDS(cuEventSynchronize)
SUCCEEDS(cuLaunchKernel)
SUCCEEDS(cuMemcpy2DAsync_v2)
SUCCEEDS(cuMemcpyDtoDAsync_v2)
SUCCEEDS(cuMemcpyDtoHAsync_v2)
SUCCEEDS(cuMemcpyDtoH_v2)
SUCCEEDS(cuMemcpyHtoDAsync_v2)
SUCCEEDS(cuMemFree_v2)
SUCCEEDS(cuMemFreeAsync)
SUCCEEDS(cuMemsetD8Async)
SUCCEEDS(cuStreamSynchronize)
SUCCEEDS(cuStreamWaitEvent)
SUCCEEDS(cuStreamWaitValue32_v2)
}
