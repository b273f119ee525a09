#include "engine/agent/order/workbench.h"

#include "engine/agent/memory/shadow_memory.h"

#include <map>

namespace warplight::agent {

Workbench* Workbench::ofCurrentContext() {
    Workbench& bench = neverDestroyed<std::map<uint64_t, Workbench>>()[currentContextId()];
    if (!bench.stream_)
        DRIVER(cuStreamCreate)(&bench.stream_, CU_STREAM_NON_BLOCKING);
    if (!bench.kernel_)
        bench.kernel_ = ownKernels().mark;
    if (!bench.stream_ || !bench.kernel_)
        return nullptr;
    if (!bench.memory_) {
        bench.memory_ = allocateForChecks(sizeof(DryRun) + sizeof(uint64_t), bench.stream_);
        bench.finish();
    }
    return bench.memory_ && DRIVER(cuStreamQuery)(bench.stream_) == CUDA_SUCCESS ? &bench : nullptr;
}

CUdeviceptr Workbench::blankMarks(size_t side, uint64_t size) {
    if (!marks_)
        marks_ = allocateForChecks(2 * longestWindow, stream_);
    if (!marks_)
        return 0;
    DRIVER(cuMemsetD8Async)(marks_ + side * longestWindow, 0, size, stream_);
    return marks_ + side * longestWindow;
}

bool Workbench::finish() const {
    using namespace std::chrono_literals;
    return poll([this] { return DRIVER(cuStreamQuery)(stream_); }, [] { return Clock::duration(10s); }) == CUDA_SUCCESS;
}

std::optional<uint64_t> Workbench::run(MarkJob job) const {
    constexpr unsigned threads = 256;
    constexpr uint64_t bytesForABlock = 4096;
    constexpr uint64_t mostBlocks = 1024;
    job.result = memory_ + sizeof(DryRun);
    void* parameter = &job;
    const auto blocks = unsigned(std::min(job.size / bytesForABlock + 1, mostBlocks));
    DRIVER(cuMemsetD8Async)(job.result, 0, sizeof(uint64_t), stream_);
    const CUresult status =
        DRIVER(cuLaunchKernel)(kernel_, blocks, 1U, 1U, threads, 1U, 1U, 0U, stream_, &parameter, nullptr);
    uint64_t result = 0;
    const bool isRead = status == CUDA_SUCCESS && finish() ? readFromGpu(&result, job.result, 1, stream_) : false;
    return isRead ? std::optional(result) : std::nullopt;
}

bool awaitProgramsWork() {
    return !isCapturing() && awaitCurrentContext(std::chrono::seconds(defaultHoldSeconds));
}

} // namespace warplight::agent
