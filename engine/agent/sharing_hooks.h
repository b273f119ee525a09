#pragma once

#include "engine/agent/checked_memory.h"
#include "engine/agent/history.h"
#include "engine/agent/other_threads.h"
#include "engine/agent/sharing.h"

// The hooks of the calls that share GPU memory with another process or API.
namespace warplight::agent::hooks {

template <typename Handle>
std::string_view bytesOf(const Handle& handle) {
    return {reinterpret_cast<const char*>(&handle), sizeof handle};
}

inline CUresult share(const std::function<CUresult()>& call, const std::function<void()>& note) {
    const CallInFlight inFlight;
    const CUresult status = call();
    if (status != CUDA_SUCCESS)
        return status;
    note();
    markAllWritten();
    return status;
}

template <typename Handle>
CUresult exportByHandle(Call call, Handle* handle, CUdeviceptr address) {
    return share([&] { return call(handle, address); }, [&] { noteExport(address, bytesOf(*handle)); });
}

inline CUresult importByHandle(Call call, CUdeviceptr* address, CUipcMemHandle handle, unsigned flags) {
    return share([&] { return call(address, handle, flags); }, [&] { noteImport(*address, bytesOf(handle)); });
}

inline CUresult importFromPool(Call call, CUdeviceptr* address, CUmemoryPool pool, CUmemPoolPtrExportData* handle) {
    return share([&] { return call(address, pool, handle); }, [&] { noteImport(*address, bytesOf(*handle)); });
}

// The memory stays for as long as it has been opened more often than closed.
inline CUresult closeHandle(Call call, CUdeviceptr address) {
    const CallInFlight inFlight;
    const CUresult status = call(address);
    if (status == CUDA_SUCCESS && !asAgent([address] { return driverHasMemoryAt(address); }))
        recordFree(address);
    return status;
}

template <typename... Arguments>
CUresult shareByDescriptor(Call call, Arguments... arguments) {
    return share([&] { return call(arguments...); }, noteSharingByDescriptor);
}

template <typename... Arguments>
CUresult shareWithGraphics(Call call, Arguments... arguments) {
    return share([&] { return call(arguments...); }, [] { noteUntrackedSharing(Saving::Graphics); });
}

// clang-format off
#define WARPLIGHT_SHARING_HOOKS(HOOK)                                                                                  \
    HOOK(cuIpcGetMemHandle, exportByHandle<CUipcMemHandle>)                                                            \
    HOOK(cuMemPoolExportPointer, exportByHandle<CUmemPoolPtrExportData>)                                               \
    HOOK(cuIpcOpenMemHandle_v2, importByHandle)                                                                        \
    HOOK(cuMemPoolImportPointer, importFromPool)                                                                       \
    HOOK(cuIpcCloseMemHandle, closeHandle)                                                                             \
    HOOK(cuMemExportToShareableHandle,                                                                                 \
         shareByDescriptor<void*, CUmemGenericAllocationHandle, CUmemAllocationHandleType, unsigned long long>)        \
    HOOK(cuMemImportFromShareableHandle,                                                                               \
         shareByDescriptor<CUmemGenericAllocationHandle*, void*, CUmemAllocationHandleType>)                           \
    HOOK(cuGraphicsResourceGetMappedPointer_v2, shareWithGraphics<CUdeviceptr*, size_t*, CUgraphicsResource>)          \
    HOOK(cuExternalMemoryGetMappedBuffer, shareWithGraphics<CUdeviceptr*, CUexternalMemory, const void*>)
// clang-format on

} // namespace warplight::agent::hooks
