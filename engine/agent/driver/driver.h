#pragma once

#include <atomic>
#include <cuda.h>
#include <functional>

// Driver errors under this function are the agent's, and the engine passes over them.
extern "C" void warplight_agent_work(const std::function<void()>& work);

// Calls the driver's own function, past every wrapper: DRIVER(cuMemFree)(address). The agent does not link to the
// driver, so one that is missing gives CUDA_ERROR_NOT_FOUND. cuda.h turns the name into that of the current version.
#define DRIVER(NAME) WARPLIGHT_DRIVER_VERSION(NAME)
#define WARPLIGHT_DRIVER_VERSION(NAME) (::warplight::agent::callerOf<decltype(NAME)>([] { return #NAME; }))

namespace warplight::agent {

// Whether this thread is under warplight_agent_work().
bool isAgentWorking();

// Null if the driver is not loaded, or has none of this name.
void* driverFunction(const char* name);

template <typename Function>
struct DriverCaller;
template <typename... Arguments>
struct DriverCaller<CUresult(Arguments...)> {
    void* function;

    CUresult operator()(Arguments... arguments) const {
        return function ? reinterpret_cast<CUresult (*)(Arguments...)>(function)(arguments...) : CUDA_ERROR_NOT_FOUND;
    }
};

// Each use has a `Name` type of its own, and so its own cache.
template <typename Function, typename Name>
DriverCaller<Function> callerOf(Name name) {
    static std::atomic<void*> cached;
    if (!cached)
        cached = driverFunction(name());
    return {cached};
}

template <typename Work>
auto asAgent(Work work) {
    if constexpr (std::is_void_v<decltype(work())>) {
        warplight_agent_work(work);
    } else {
        decltype(work()) result{};
        warplight_agent_work([&] { result = work(); });
        return result;
    }
}

// These stick to the context, and all of them come from a kernel.
inline bool isFault(CUresult status) {
    return status == CUDA_ERROR_ILLEGAL_ADDRESS || status == CUDA_ERROR_ASSERT ||
           (status >= CUDA_ERROR_HARDWARE_STACK_ERROR && status <= CUDA_ERROR_LAUNCH_FAILED);
}

// For objects whose end undoes something.
struct NotCopyable {
    NotCopyable() = default;
    NotCopyable(const NotCopyable&) = delete;
    NotCopyable& operator=(const NotCopyable&) = delete;
};

// The agent's state outlives static objects, since the CUDA runtime unloads its modules after those are gone.
template <typename State>
State& neverDestroyed() {
    static auto* const instance = new State;
    return *instance;
}

// In the stream's order, and waits for it. Returns whether the values have come.
template <typename T>
bool readFromGpu(T* into, CUdeviceptr from, size_t count, CUstream stream) {
    return DRIVER(cuMemcpyDtoHAsync)(into, from, count * sizeof(T), stream) == CUDA_SUCCESS &&
           DRIVER(cuStreamSynchronize)(stream) == CUDA_SUCCESS;
}

} // namespace warplight::agent
