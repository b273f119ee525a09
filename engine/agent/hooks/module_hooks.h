#pragma once

#include "engine/agent/driver/contexts.h"
#include "engine/agent/hooks/call.h"
#include "engine/agent/late/failed_calls.h"
#include "engine/agent/late/late_debugger.h"
#include "engine/agent/process/family.h"
#include "engine/agent/process/loaded_files.h"
#include "engine/agent/replay/saved_set.h"

// The hooks that tell what the program's handles of contexts, modules and kernels stand for.
namespace warplight::agent::hooks {

// Afterwards, since cuda-gdb 13.2 waits for a driver that has not started. No module can have been loaded yet.
inline CUresult initialise(Call call, unsigned flags) {
    approachDriver();
    return afterSuccess(startDriver([&] { return call(flags); }), [] { announceProcess(Reason::Cuda); });
}

inline CUresult getExportTable(Call call, const void** table, const CUuuid* id) {
    const auto isCupti = [](std::string_view file) { return file.find("/libcupti") != file.npos; };
    approachDriver();
    if (isDebuggerAbsent() && isCalledFrom(isCupti))
        awaitDebugger();
    return afterSuccess(call(table, id), [&] { *table = watchedExportTable(*table, *id); });
}

inline CUresult createGreenContext(Call call, CUgreenCtx* green, void* resources, CUdevice device, unsigned flags) {
    const CUresult status = call(green, resources, device, flags);
    if (status == CUDA_SUCCESS && mailbox())
        asAgent([&] { noteGreenContext(*green, device); });
    return status;
}

template <typename Context>
CUresult endContext(Call call, Context context) {
    return call.as(ContextEnd{argumentOfType<CUcontext>(context)}, context);
}

enum class Owner { Module, Library };

template <Owner Kind, typename... Rest>
CUresult loadImage(Call call, void** loaded, const void* data, Rest... rest) {
    return afterSuccess(call(loaded, data, rest...), [&] { addImage(*loaded, Kind == Owner::Library, data); });
}

template <Owner Kind, typename... Rest>
CUresult loadImageFile(Call call, void** loaded, const char* path, Rest... rest) {
    return afterSuccess(call(loaded, path, rest...), [&] { addImageFile(*loaded, Kind == Owner::Library, path); });
}

inline CUresult unloadImage(Call call, void* handle) {
    removeImage(handle);
    return call.as(ModuleUnload{handle}, handle);
}

template <Owner Kind>
CUresult getKernel(Call call, void** kernel, void* owner, const char* name) {
    return afterSuccess(call(kernel, owner, name), [&] { addKernel(*kernel, Kind == Owner::Library, owner, name); });
}

inline CUresult getAlias(Call call, void** alias, void* known) {
    return afterSuccess(call(alias, known), [&] { addAlias(*alias, known); });
}

// The program may now pass the variable's address to any kernel.
inline CUresult getVariable(Call call, CUdeviceptr* address, size_t* size, void* owner, const char* name) {
    const CUresult status = call(address, size, owner, name);
    if (status == CUDA_SUCCESS && address && mailbox())
        noteExposedVariable(*address);
    return status;
}

// The hooks for NVRTC and NVVM. Their results are small numbers, as the driver's are.
CUresult createProgram(Call call, void** program, const char* source, const char* name, int headerCount,
                       const char* const* headers, const char* const* headerNames);
CUresult compileProgram(Call call, void* program, int count, const char* const* options);
CUresult compileIr(Call call, void* program, int count, const char* const* options);

} // namespace warplight::agent::hooks
