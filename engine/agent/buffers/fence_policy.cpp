#include "engine/agent/buffers/fence_policy.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/process/loaded_files.h"
#include "engine/protocol/family.h"

#include <algorithm>
#include <dlfcn.h>

namespace warplight::agent {
namespace {

bool isAloneOnOneGpu() {
    int gpus = 0;
    int hasMappings = 0;
    DRIVER(cuDeviceGetCount)(&gpus);
    DRIVER(cuDeviceGetAttribute)(&hasMappings, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0);
    return gpus == 1 && hasMappings != 0 && !ownRank();
}

bool mayExportMemory(const LoadedFile& file) {
    const std::string_view name = std::string_view(file.path).substr(file.path.rfind('/') + 1);
    if (isMathLibrary(name) || name.starts_with("libcuda") || name.starts_with("libnv") ||
        name.starts_with("libwarplight"))
        return name.starts_with("libnvshmem");
    const SymbolTable symbols(file);
    if (!symbols.mentions("IpcGetMemHandle"))
        return false;
    // The CUDA runtime is mostly linked in whole, so that having the function means nothing.
    const std::optional<uint64_t> linkedIn = symbols.addressOf("cudaIpcGetMemHandle");
    return !linkedIn || symbols.calls(*linkedIn) || symbols.imports("cuIpcGetMemHandle");
}

bool hasClosedKernelsAndSharesNothing() {
    const std::vector<LoadedFile> files = loadedFiles();
    // An interpreter may load anything later, and its frameworks allocate only their pools.
    const bool isPython = dlsym(RTLD_DEFAULT, "Py_GetVersion") != nullptr;
    dlerror();
    return !isPython && std::ranges::any_of(files, isMathLibrary, &LoadedFile::path) &&
           std::ranges::none_of(files, mayExportMemory);
}

} // namespace

bool mayFenceTensors() {
    // A pool may ask before the driver has started, which could not yet count the GPUs.
    if (shared()->journal.allocationCount == 0 && !asAgent(currentContext))
        return false;
    static const bool may = asAgent(isAloneOnOneGpu);
    return may;
}

bool mayFenceAllocations() {
    static const bool may = mayFenceTensors() && hasClosedKernelsAndSharesNothing();
    return may;
}

} // namespace warplight::agent
