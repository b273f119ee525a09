#pragma once

#include "engine/agent/checked_memory.h"
#include "engine/agent/history.h"
#include "engine/agent/other_threads.h"
#include "engine/agent/sharing.h"

// The hooks of the calls that share GPU memory with another process, API or device.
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
    if (status == CUDA_SUCCESS && !asAgent([address] { return driverHasMemoryAt(address); })) {
        recordFree(address);
        markReleased(address);
    }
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

// NVIDIA's manual tells whoever gives memory to a network card to set this attribute first.
inline CUresult setPointerAttribute(Call call, const void* value, CUpointer_attribute attribute, CUdeviceptr address) {
    const CUresult status = call(value, attribute, address);
    if (status == CUDA_SUCCESS && attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS && *static_cast<const unsigned*>(value))
        noteWritesByDevice(address);
    return status;
}

// For a call whose second argument is memory that a network card or a drive will write. The others, and the result,
// are all passed in integer registers.
template <typename... Rest>
uintptr_t giveToDevice(Call call, uintptr_t first, uintptr_t address, Rest... rest) {
    const CallInFlight inFlight;
    noteWritesByDevice(address);
    return call.returning<uintptr_t>(first, address, rest...);
}

inline uintptr_t readFilesInBatch(Call call, uintptr_t batch, uintptr_t count, uintptr_t reads, uintptr_t flags) {
    const CallInFlight inFlight;
    noteUntrackedSharing(Saving::Rdma);
    markAllWritten();
    return call.returning<uintptr_t>(batch, count, reads, flags);
}

// clang-format off
#define WARPLIGHT_SHARING_HOOKS(HOOK)                                                                                  \
    HOOK(cuIpcGetMemHandle, exportByHandle<CUipcMemHandle>)                                                            \
    HOOK(cuMemPoolExportPointer, exportByHandle<CUmemPoolPtrExportData>)                                               \
    HOOK(cuIpcOpenMemHandle_v2, importByHandle)                                                                        \
    HOOK(cuMemPoolImportPointer, importFromPool)                                                                       \
    HOOK(cuIpcCloseMemHandle, closeHandle)                                                                             \
    HOOK(cuPointerSetAttribute, setPointerAttribute)                                                                   \
    HOOK(cuMemGetHandleForAddressRange, giveToDevice<uintptr_t, uintptr_t, uintptr_t>)                                 \
    HOOK(cuFileRead, giveToDevice<uintptr_t, uintptr_t, uintptr_t>)                                                    \
    HOOK(cuFileReadAsync, giveToDevice<uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t>)                         \
    HOOK(cuFileBatchIOSubmit, readFilesInBatch)                                                                        \
    HOOK(ibv_reg_mr, giveToDevice<uintptr_t, uintptr_t>)                                                               \
    HOOK(ibv_reg_mr_iova, giveToDevice<uintptr_t, uintptr_t, uintptr_t>)                                               \
    HOOK(ibv_reg_mr_iova2, giveToDevice<uintptr_t, uintptr_t, uintptr_t>)                                              \
    HOOK(cuMemExportToShareableHandle,                                                                                 \
         shareByDescriptor<void*, CUmemGenericAllocationHandle, CUmemAllocationHandleType, unsigned long long>)        \
    HOOK(cuMemImportFromShareableHandle,                                                                               \
         shareByDescriptor<CUmemGenericAllocationHandle*, void*, CUmemAllocationHandleType>)                           \
    HOOK(cuGraphicsResourceGetMappedPointer_v2, shareWithGraphics<CUdeviceptr*, size_t*, CUgraphicsResource>)          \
    HOOK(cuExternalMemoryGetMappedBuffer, shareWithGraphics<CUdeviceptr*, CUexternalMemory, const void*>)
// clang-format on

} // namespace warplight::agent::hooks
