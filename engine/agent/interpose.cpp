// A program reaches the driver by linking to it, by dlsym, or by cuGetProcAddress. All three lead here.
#include "engine/agent/agent.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <dlfcn.h>

namespace warplight::agent {
namespace {

using Lookup = void* (*)(void*, const char*);

Lookup realDlsym() {
    static const auto function = reinterpret_cast<Lookup>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
    return function;
}

void* wrapped(std::string_view name, void* real, bool perThread);

template <typename... Rest>
Status getProcAddress(Call call, const char* name, void** function, int version, uint64_t flags, Rest... rest) {
    constexpr uint64_t perThreadFlag = 2;
    const Status status = call(name, function, version, flags, rest...);
    // The plain name stands for whichever version of a function the caller was built against.
    constexpr std::array<std::string_view, 8> revised{
        "cuStreamBeginCapture", "cuMemAlloc",   "cuMemAllocPitch",        "cuMemAllocHost", "cuMemFree",
        "cuMemHostRegister",    "cuCtxDestroy", "cuDevicePrimaryCtxReset"};
    const bool second =
        (name == std::string_view("cuGetProcAddress") && version >= 12000) || std::ranges::count(revised, name) > 0;
    if (status == 0 && *function)
        *function = wrapped(std::string(name) + (second ? "_v2" : ""), *function, flags & perThreadFlag);
    return status;
}

template <typename... Rest>
Status launch(Call call, Handle kernel, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
              unsigned blockY, unsigned blockZ, unsigned sharedBytes, Handle stream, Rest... rest) {
    return redirect(kernel, {{gridX, gridY, gridZ, blockX, blockY, blockZ}, sharedBytes, call.streamOf(stream)},
                    [&](Handle chosen) {
                        return call(chosen, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, rest...);
                    });
}

Status launchEx(Call call, const LaunchConfiguration* configuration, Handle kernel, void** parameters, void** extra) {
    const auto launchChosen = [&](Handle chosen) { return call(configuration, chosen, parameters, extra); };
    return configuration ? redirect(kernel,
                                    {configuration->gridAndBlock, configuration->sharedBytes,
                                     call.streamOf(configuration->stream)},
                                    launchChosen)
                         : launchChosen(kernel);
}

Status launchGraph(Call call, Handle graph, Handle stream) {
    noteGraphLaunch();
    return call(graph, stream);
}

template <bool IsLibrary, typename Source, typename... Rest>
Status loadImage(Call call, Handle* loaded, const Source* source, Rest... rest) {
    const Status status = call(loaded, source, rest...);
    if constexpr (std::is_same_v<Source, char>)
        status == 0 ? addImageFile(*loaded, IsLibrary, source) : void();
    else
        status == 0 ? addImage(*loaded, IsLibrary, source) : void();
    return status;
}

Status unloadImage(Call call, Handle handle) {
    removeImage(handle);
    return call(handle);
}

Status getKernel(Call call, Handle* kernel, Handle owner, const char* name) {
    const Status status = call(kernel, owner, name);
    if (status == 0)
        addKernel(*kernel, owner, name);
    return status;
}

Status getAlias(Call call, Handle* alias, Handle known) {
    const Status status = call(alias, known);
    if (status == 0)
        addAlias(*alias, known);
    return status;
}

template <MemoryKind Kind, typename... Rest>
Status allocate(Call call, uint64_t* address, size_t size, Rest... rest) {
    makeRoomFor(size);
    const Status status = call(address, size, rest...);
    if (status == 0)
        recordAllocation(Kind, *address, size);
    return status;
}

Status allocatePitched(Call call, uint64_t* address, size_t* pitch, size_t width, size_t height, unsigned element) {
    makeRoomFor(width * height);
    const Status status = call(address, pitch, width, height, element);
    if (status == 0)
        recordAllocation(MemoryKind::Pitched, *address, *pitch * height, *pitch);
    return status;
}

template <MemoryKind Kind, typename... Rest>
Status mapRange(Call call, uint64_t address, size_t size, Rest... rest) {
    const Status status = call(address, size, rest...);
    if (status == 0)
        recordAllocation(Kind, address, size);
    return status;
}

// Recorded first, since another thread may be given the same address at once.
template <typename... Rest>
Status release(Call call, uint64_t address, Rest... rest) {
    recordFree(address);
    return call(address, rest...);
}

Status unmapRange(Call call, uint64_t address, size_t size) {
    recordFree(address, size);
    return call(address, size);
}

template <typename Owner>
Status endContext(Call call, Owner owner) {
    dropSavedMemory();
    const Status status = call(owner);
    if (status == 0)
        warplight_agent_work([] { return recordContextEnd(), true; });
    return status;
}

template <int Change, typename... Rest>
Status capture(Call call, Handle stream, Rest... rest) {
    const Status status = call(stream, rest...);
    // A capture that has failed is over too.
    if (status == 0 || Change < 0)
        noteCapture(Change);
    return status;
}

// A function with the driver's signature. `Id` gives each hooked name storage of its own.
template <int Id, bool PerThread, auto Hook>
struct Wrapper;
template <int Id, bool PerThread, typename... Arguments, Status (*Hook)(Call, Arguments...)>
struct Wrapper<Id, PerThread, Hook> {
    static inline std::atomic<void*> real;
    static Status function(Arguments... arguments) { return Hook({real, PerThread}, arguments...); }
    static void* bind(void* driver, bool isCompiler) {
        // A process may hold several releases of a compiler, and a call must not end in the wrong one.
        if (void* earlier = nullptr; isCompiler && !real.compare_exchange_strong(earlier, driver) && earlier != driver)
            return driver;
        real = driver;
        return reinterpret_cast<void*>(&function);
    }
};

template <int Id, auto Hook>
void* bindHook(void* real, bool perThread, bool isCompiler) {
    if (!real)
        return reinterpret_cast<void*>(Hook);
    return perThread ? Wrapper<Id, true, Hook>::bind(real, isCompiler)
                     : Wrapper<Id, false, Hook>::bind(real, isCompiler);
}

// clang-format off
#define WARPLIGHT_HOOKS(HOOK)                                                                                 \
    HOOK(cuGetProcAddress, getProcAddress<>)                                                                  \
    HOOK(cuGetProcAddress_v2, getProcAddress<void*>)                                                          \
    HOOK(cuLaunchKernel, launch<void**, void**>)                                                              \
    HOOK(cuLaunchCooperativeKernel, launch<void**>)                                                           \
    HOOK(cuLaunchKernelEx, launchEx)                                                                          \
    HOOK(cuGraphLaunch, launchGraph)                                                                          \
    HOOK(cuLibraryLoadData, loadImage<true, void, void*, void*, unsigned, void*, void*, unsigned>)            \
    HOOK(cuLibraryLoadFromFile, loadImage<true, char, void*, void*, unsigned, void*, void*, unsigned>)        \
    HOOK(cuModuleLoad, loadImage<false, char>)                                                                \
    HOOK(cuModuleLoadData, loadImage<false, void>)                                                            \
    HOOK(cuModuleLoadFatBinary, loadImage<false, void>)                                                       \
    HOOK(cuModuleLoadDataEx, loadImage<false, void, unsigned, void*, void*>)                                  \
    HOOK(cuLibraryUnload, unloadImage)                                                                        \
    HOOK(cuModuleUnload, unloadImage)                                                                         \
    HOOK(cuLibraryGetKernel, getKernel)                                                                       \
    HOOK(cuModuleGetFunction, getKernel)                                                                      \
    HOOK(cuKernelGetFunction, getAlias)                                                                       \
    HOOK(cuLibraryGetModule, getAlias)                                                                        \
    HOOK(cuMemAlloc_v2, allocate<MemoryKind::Device>)                                                         \
    HOOK(cuMemAllocPitch_v2, allocatePitched)                                                                 \
    HOOK(cuMemAllocManaged, allocate<MemoryKind::Managed, unsigned>)                                          \
    HOOK(cuMemAllocAsync, allocate<MemoryKind::StreamOrdered, Handle>)                                        \
    HOOK(cuMemAllocFromPoolAsync, allocate<MemoryKind::StreamOrdered, Handle, Handle>)                        \
    HOOK(cuMemAllocHost_v2, allocate<MemoryKind::PinnedHost>)                                                 \
    HOOK(cuMemHostAlloc, allocate<MemoryKind::PinnedHost, unsigned>)                                          \
    HOOK(cuMemHostRegister_v2, mapRange<MemoryKind::PinnedHost, unsigned>)                                    \
    HOOK(cuMemMap, mapRange<MemoryKind::Mapped, size_t, uint64_t, uint64_t>)                                  \
    HOOK(cuMemFree_v2, release<>)                                                                             \
    HOOK(cuMemFreeAsync, release<Handle>)                                                                     \
    HOOK(cuMemFreeHost, release<>)                                                                            \
    HOOK(cuMemHostUnregister, release<>)                                                                      \
    HOOK(cuMemUnmap, unmapRange)                                                                              \
    HOOK(cuCtxDestroy_v2, endContext<Handle>)                                                                 \
    HOOK(cuDevicePrimaryCtxReset_v2, endContext<int>)                                                         \
    HOOK(cuStreamBeginCapture_v2, capture<1, int>)                                                            \
    HOOK(cuStreamBeginCaptureToGraph, capture<1, Handle, void*, void*, size_t, int>)                          \
    HOOK(cuStreamEndCapture, capture<-1, Handle*>)                                                            \
    HOOK(nvrtcCreateProgram, createProgram)                                                                   \
    HOOK(nvrtcCompileProgram, compileProgram)                                                                 \
    HOOK(nvvmCompileProgram, compileIr)
// clang-format on

// With a null `real`, only says whether the name is hooked.
void* hookFor(std::string_view name, void* real, bool perThread) {
    if (name.ends_with("_ptsz")) {
        name.remove_suffix(5);
        perThread = true;
    }
#define WARPLIGHT_BIND(NAME, ...)                                                                                      \
    if (name == #NAME)                                                                                                 \
        return bindHook<__COUNTER__, __VA_ARGS__>(real, perThread, name.starts_with("nv"));
    WARPLIGHT_HOOKS(WARPLIGHT_BIND)
    return nullptr;
}

void* wrapped(std::string_view name, void* real, bool perThread) {
    Dl_info owner{};
    // Anything else is already a wrapper, ours or another tool's, and wrapping that could loop.
    const bool isNvidias =
        dladdr(real, &owner) != 0 && (strstr(owner.dli_fname, "libcuda.so") || strstr(owner.dli_fname, "libnvrtc") ||
                                      strstr(owner.dli_fname, "libnvvm"));
    void* hook = isNvidias ? hookFor(name, real, perThread) : nullptr;
    return hook ? hook : real;
}

void* wrappingDlsym(void* library, const char* name) {
    void* found = realDlsym()(library, name);
    return found ? wrapped(name, found, false) : found;
}

// What the caller would have been bound to without the agent.
void* linkedFunction(const char* name, void* caller) {
    if (void* global = realDlsym()(RTLD_NEXT, name))
        return global;
    Dl_info owner{};
    void* library = dladdr(caller, &owner) != 0 ? dlopen(owner.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    void* found = library ? realDlsym()(library, name) : nullptr;
    if (library)
        dlclose(library);
    return found;
}

} // namespace

void* driverFunction(const char* name) {
    static std::atomic<void*> driver;
    if (!driver)
        driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    return driver ? realDlsym()(driver, name) : nullptr;
}

// Whom dlsym() jumps to.
extern "C" [[gnu::used]] Lookup warplightChooseLookup(void* library, const char* name) {
    const bool isOurs = library != RTLD_NEXT && library != RTLD_DEFAULT && name && (name[0] == 'c' || name[0] == 'n') &&
                        hookFor(name, nullptr, false);
    return isOurs ? wrappingDlsym : realDlsym();
}

// Whom a directly linked call jumps to.
extern "C" [[gnu::used]] void* warplightChooseHook(const char* name, std::atomic<void*>* cache, void* caller) {
    if (void* real = name[0] == 'n' ? linkedFunction(name, caller) : nullptr)
        return wrapped(name, real, false);
    if (!*cache)
        if (void* real = driverFunction(name))
            *cache = hookFor(name, real, false);
    return *cache ? cache->load() : reinterpret_cast<void*>(+[] { return Call{}(); });
}

} // namespace warplight::agent

// dlsym() finds out who is asking from its return address, so it has to be reached by a jump.
asm(R"(
    .text
    .globl dlsym
    .type dlsym, @function
dlsym:
    .cfi_startproc
    push %rdi; push %rsi; push %rdx
    .cfi_adjust_cfa_offset 24
    call warplightChooseLookup
    pop %rdx; pop %rsi; pop %rdi
    .cfi_adjust_cfa_offset -24
    jmp *%rax
    .cfi_endproc
    .size dlsym, . - dlsym

    .macro warplight_export name
    .lcomm cache_\name, 8
    .section .rodata
text_\name: .asciz "\name"
    .text
    .globl \name
    .type \name, @function
\name:
    .cfi_startproc
    push %rdi; push %rsi; push %rdx; push %rcx; push %r8; push %r9; push %r9
    .cfi_adjust_cfa_offset 56
    lea text_\name(%rip), %rdi
    lea cache_\name(%rip), %rsi
    mov 56(%rsp), %rdx
    call warplightChooseHook
    pop %r9; pop %r9; pop %r8; pop %rcx; pop %rdx; pop %rsi; pop %rdi
    .cfi_adjust_cfa_offset -56
    jmp *%rax
    .cfi_endproc
    .size \name, . - \name
    .endm
)"
#define WARPLIGHT_EXPORT(NAME, ...) "warplight_export " #NAME "\n"
    WARPLIGHT_HOOKS(WARPLIGHT_EXPORT) WARPLIGHT_EXPORT(cuLaunchKernel_ptsz) WARPLIGHT_EXPORT(cuLaunchKernelEx_ptsz)
        WARPLIGHT_EXPORT(cuLaunchCooperativeKernel_ptsz) WARPLIGHT_EXPORT(cuGraphLaunch_ptsz)
            WARPLIGHT_EXPORT(cuMemAllocAsync_ptsz) WARPLIGHT_EXPORT(cuMemAllocFromPoolAsync_ptsz)
                WARPLIGHT_EXPORT(cuMemFreeAsync_ptsz) WARPLIGHT_EXPORT(cuStreamBeginCapture_v2_ptsz)
                    WARPLIGHT_EXPORT(cuStreamEndCapture_ptsz));
