#pragma once

#include "engine/agent/hooks/call.h"
#include "engine/agent/memory/addresses.h"
#include "engine/agent/replay/other_threads.h"

// The hooks of the calls that share GPU memory with another process, API or device.
namespace warplight::agent::hooks {

template <typename Handle>
std::string_view bytesOf(const Handle* handle) {
    return {reinterpret_cast<const char*>(handle), handle ? sizeof *handle : 0};
}

template <typename Handle>
CUresult exportByHandle(Call call, Handle* handle, CUdeviceptr address) {
    return call.as(Sharing{Sharing::Kind::Export, address, bytesOf(handle)}, handle, address);
}

inline void announceImport(uint64_t address, std::string_view handle) {
    if (const uint64_t size = asAgent([address] { return bytesFrom(address); }))
        announce({Allocation{MemoryKind::Mapped, Allocation::Source::Existing, size, address}});
    announce({Sharing{Sharing::Kind::Import, address, handle}});
}

inline CUresult importByHandle(Call call, CUdeviceptr* address, CUipcMemHandle handle, unsigned flags) {
    const CallInFlight inFlight;
    return afterSuccess(call(address, handle, flags), [&] { announceImport(*address, bytesOf(&handle)); });
}

inline CUresult importFromPool(Call call, CUdeviceptr* address, CUmemoryPool pool, CUmemPoolPtrExportData* handle) {
    const CallInFlight inFlight;
    return afterSuccess(call(address, pool, handle), [&] { announceImport(*address, bytesOf(handle)); });
}

// The memory stays for as long as it has been opened more often than closed.
inline CUresult closeHandle(Call call, CUdeviceptr address) {
    const CallInFlight inFlight;
    const CUresult status = call(address);
    if (status == CUDA_SUCCESS && !asAgent([address] { return driverHasMemoryAt(address); }))
        announce({Release{address}});
    return status;
}

template <Sharing::Kind Kind, typename... Arguments>
CUresult shareUnknownMemory(Call call, Arguments... arguments) {
    return call.as(Sharing{Kind}, arguments...);
}

// NVIDIA's manual tells whoever gives memory to a network card to set this attribute first.
inline CUresult setPointerAttribute(Call call, const void* value, CUpointer_attribute attribute, CUdeviceptr address) {
    const CUresult status = call(value, attribute, address);
    if (status == CUDA_SUCCESS && attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS && *static_cast<const unsigned*>(value))
        announce({Sharing{Sharing::Kind::Device, address}});
    return status;
}

// For a call whose second argument is memory that a network card or a drive will write.
template <typename... Rest>
Word giveToDevice(Call call, Word first, Word address, Rest... rest) {
    const CallInFlight inFlight;
    if (address != 0)
        announce({Sharing{Sharing::Kind::Device, address}});
    return call.returning<Word>(first, address, rest...);
}

inline Word readFilesInBatch(Call call, Word batch, Word count, Word reads, Word flags) {
    const CallInFlight inFlight;
    announce({Sharing{Sharing::Kind::Device}});
    return call.returning<Word>(batch, count, reads, flags);
}

} // namespace warplight::agent::hooks
