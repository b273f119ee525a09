#include "engine/agent/driver/contexts.h"

#include "engine/protocol/inspection.h"

#include <map>

namespace warplight::agent {
namespace {

struct LoadedKernels {
    std::mutex lock;
    std::map<uint64_t, OwnKernels> byContext;
};

constexpr auto loadedKernels = neverDestroyed<LoadedKernels>;

} // namespace

OwnKernels ownKernels() {
    const std::lock_guard locked(loadedKernels().lock);
    const auto [entry, isNew] = loadedKernels().byContext.try_emplace(currentContextId());
    CUmodule module = nullptr;
    const CUresult status = isNew ? DRIVER(cuModuleLoad)(&module, pathOf(buffersFile).c_str()) : CUDA_ERROR_NOT_READY;
    if (status == CUDA_SUCCESS) {
        DRIVER(cuModuleGetFunction)(&entry->second.inspect, module, inspectSymbol);
        DRIVER(cuModuleGetFunction)(&entry->second.mark, module, markSymbol);
    }
    return entry->second;
}

} // namespace warplight::agent
