#include "engine/agent/driver/contexts.h"

#include "engine/agent/driver/graph_memory.h"

#include <map>
#include <set>
#include <unistd.h>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;

struct UsedContexts {
    std::mutex lock;
    std::set<CUcontext> all;
    std::atomic<CUcontext> latest;
    std::map<uint64_t, uint64_t> primaryByGreen; // Their ids.
    std::atomic<bool> hasGreen;
};

constexpr auto usedContexts = neverDestroyed<UsedContexts>;

std::atomic<int> openCaptures;

// Null stands for the current one.
uint64_t idOf(CUcontext context) {
    unsigned long long id = 0;
    return DRIVER(cuCtxGetId)(context, &id) == CUDA_SUCCESS ? id : 0;
}

uint64_t sharedIdOf(CUcontext context) {
    const uint64_t own = idOf(context);
    if (!usedContexts().hasGreen)
        return own;
    const std::lock_guard locked(usedContexts().lock);
    const auto found = usedContexts().primaryByGreen.find(own);
    return found == usedContexts().primaryByGreen.end() ? own : found->second;
}

} // namespace

CUresult poll(const std::function<CUresult()>& query, const std::function<Clock::duration()>& limit) {
    constexpr Clock::duration spinning = 1ms;
    constexpr Clock::duration longestTurn = 5ms; // A longer one was spent in the debugger.
    constexpr useconds_t nap = 100;
    Clock::duration waited{};
    uint32_t stops = mailbox()->replay.stops;
    while (true) {
        const Clock::time_point start = Clock::now();
        const CUresult status = query();
        if (status != CUDA_ERROR_NOT_READY || waited > limit())
            return status;
        if (waited > spinning)
            usleep(nap);
        waited += std::min(Clock::now() - start, longestTurn);
        if (stops != mailbox()->replay.stops) {
            stops = mailbox()->replay.stops;
            waited = {};
        }
    }
}

bool comesTrue(const std::function<bool()>& condition, const std::function<Clock::duration()>& limit) {
    return poll([&] { return condition() ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY; }, limit) == CUDA_SUCCESS;
}

CUcontext currentContext() {
    CUcontext context = nullptr;
    DRIVER(cuCtxGetCurrent)(&context);
    return context;
}

uint64_t currentContextId() {
    return sharedIdOf(nullptr);
}

uint64_t contextIdOf(CUstream stream) {
    CUcontext context = nullptr;
    DRIVER(cuStreamGetCtx)(stream, &context);
    return context ? sharedIdOf(context) : 0;
}

bool isAlive(CUcontext context, uint64_t id) {
    return sharedIdOf(context) == id;
}

// The green context keeps the primary one alive.
void noteGreenContext(CUgreenCtx green, CUdevice device) {
    CUcontext context = nullptr;
    CUcontext primary = nullptr;
    if (DRIVER(cuCtxFromGreenCtx)(&context, green) != CUDA_SUCCESS ||
        DRIVER(cuDevicePrimaryCtxRetain)(&primary, device) != CUDA_SUCCESS)
        return;
    const std::lock_guard locked(usedContexts().lock);
    usedContexts().primaryByGreen[idOf(context)] = idOf(primary);
    usedContexts().hasGreen = true;
    DRIVER(cuDevicePrimaryCtxRelease)(device);
}

CUdevice currentDevice() {
    CUdevice device = 0;
    DRIVER(cuCtxGetDevice)(&device);
    return device;
}

int currentArchitecture() {
    return 10 * deviceAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
           deviceAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

int deviceAttribute(CUdevice_attribute attribute) {
    int value = 0;
    DRIVER(cuDeviceGetAttribute)(&value, attribute, currentDevice());
    return value;
}

// Unlike its singular form, this call does not fail on an address that the driver does not know.
bool driverHasMemoryAt(uint64_t address) {
    if (isRetainedGraphMemory(address))
        return true;
    CUpointer_attribute attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
    unsigned type = 0;
    void* answer = &type;
    return DRIVER(cuPointerGetAttributes)(1U, &attribute, &answer, address) != CUDA_SUCCESS || type != 0;
}

bool hostMayWrite(uint64_t address) {
    std::array attributes{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED};
    unsigned type = 0;
    unsigned isManaged = 0;
    std::array<void*, 2> answers{&type, &isManaged};
    DRIVER(cuPointerGetAttributes)(unsigned(attributes.size()), attributes.data(), answers.data(), address);
    return type == CU_MEMORYTYPE_HOST || isManaged != 0;
}

CUevent eventAfter(CUstream stream) {
    CUevent event = nullptr;
    if (DRIVER(cuEventCreate)(&event, CU_EVENT_DISABLE_TIMING) != CUDA_SUCCESS)
        return nullptr;
    if (DRIVER(cuEventRecord)(event, stream) == CUDA_SUCCESS)
        return event;
    DRIVER(cuEventDestroy)(event);
    return nullptr;
}

void noteCurrentContext() {
    CUcontext context = currentContext();
    if (!context || context == usedContexts().latest)
        return;
    const std::lock_guard locked(usedContexts().lock);
    usedContexts().all.insert(context);
    usedContexts().latest = context;
}

void forgetContext(CUcontext context) {
    const std::lock_guard locked(usedContexts().lock);
    usedContexts().all.erase(context);
    usedContexts().latest = nullptr;
}

bool awaitCurrentContext(Clock::duration limit) {
    CUevent event = nullptr;
    if (DRIVER(cuEventCreate)(&event, CU_EVENT_DISABLE_TIMING) != CUDA_SUCCESS)
        return false;
    CUresult status = DRIVER(cuCtxRecordEvent)(currentContext(), event);
    if (status == CUDA_SUCCESS)
        status = poll([event] { return DRIVER(cuEventQuery)(event); }, [limit] { return limit; });
    DRIVER(cuEventDestroy)(event);
    return status == CUDA_SUCCESS;
}

bool awaitOtherContexts(Clock::duration limit) {
    std::unique_lock locked(usedContexts().lock);
    std::set<CUcontext> others = usedContexts().all;
    locked.unlock();
    others.erase(currentContext());
    for (CUcontext context : others) {
        // A primary context keeps its handle when it is reset or released.
        if (idOf(context) == 0) {
            forgetContext(context);
            continue;
        }
        if (DRIVER(cuCtxPushCurrent)(context) != CUDA_SUCCESS)
            return false;
        const bool isIdle = awaitCurrentContext(limit);
        DRIVER(cuCtxPopCurrent)(&context);
        if (!isIdle)
            return false;
    }
    return true;
}

void noteCaptureBegun() {
    ++openCaptures;
}

void noteCaptureEnded() {
    openCaptures = std::max(0, openCaptures - 1);
}

bool isCapturing() {
    return openCaptures > 0;
}

bool isCaptured(CUstream stream) {
    CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
    return DRIVER(cuStreamIsCapturing)(stream, &capture) != CUDA_SUCCESS || capture != CU_STREAM_CAPTURE_STATUS_NONE;
}

uint32_t driverVersion() {
    int version = 0;
    DRIVER(cuDriverGetVersion)(&version);
    return uint32_t(version);
}

} // namespace warplight::agent
