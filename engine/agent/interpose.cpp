// A program reaches the driver by linking to it, by dlsym, or by cuGetProcAddress. All three lead here.
#include "engine/agent/agent.h"

#include <array>
#include <atomic>
#include <dlfcn.h>

namespace warplight::agent {
namespace {

using Lookup = void* (*)(void*, const char*);

Lookup realDlsym() {
    static const auto function = reinterpret_cast<Lookup>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
    return function;
}

struct LaunchConfiguration {
    std::array<unsigned, 6> gridAndBlock;
    unsigned sharedBytes;
    Handle stream;
};

void* wrapped(std::string_view name, void* real, bool perThread);

// Each hook gets the driver's function, and whether stream 0 means the calling thread's own.
struct Call {
    void* real;
    bool perThread;

    template <typename... Arguments>
    Status operator()(Arguments... arguments) const {
        constexpr Status notInitialized = 3;
        return real ? reinterpret_cast<Status (*)(Arguments...)>(real)(arguments...) : notInitialized;
    }
    Handle streamOf(Handle stream) const { return !stream && perThread ? reinterpret_cast<Handle>(2) : stream; }
};

template <typename... Rest>
Status getProcAddress(Call call, const char* name, void** function, int version, uint64_t flags, Rest... rest) {
    constexpr uint64_t perThreadFlag = 2;
    const Status status = call(name, function, version, flags, rest...);
    // The plain name stands for whichever version of a function the caller was built against.
    const bool second =
        (name == std::string_view("cuGetProcAddress") && version >= 12000) || name == std::string_view("cuMemAlloc");
    if (status == 0 && *function)
        *function = wrapped(std::string(name) + (second ? "_v2" : ""), *function, flags & perThreadFlag);
    return status;
}

template <typename... Rest>
Status launch(Call call, Handle kernel, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
              unsigned blockY, unsigned blockZ, unsigned sharedBytes, Handle stream, Rest... rest) {
    return redirect(kernel, call.streamOf(stream), sharedBytes, [&](Handle chosen) {
        return call(chosen, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, rest...);
    });
}

Status launchEx(Call call, const LaunchConfiguration* configuration, Handle kernel, void** parameters, void** extra) {
    const auto launchChosen = [&](Handle chosen) { return call(configuration, chosen, parameters, extra); };
    return configuration
               ? redirect(kernel, call.streamOf(configuration->stream), configuration->sharedBytes, launchChosen)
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

template <typename... Rest>
Status allocate(Call call, uint64_t* address, size_t size, Rest... rest) {
    const Status status = call(address, size, rest...);
    if (status == 0 && mailbox())
        ++std::atomic_ref(mailbox()->allocations);
    return status;
}

// A function with the driver's signature. `Id` gives each hooked name storage of its own.
template <int Id, bool PerThread, auto Hook>
struct Wrapper;
template <int Id, bool PerThread, typename... Arguments, Status (*Hook)(Call, Arguments...)>
struct Wrapper<Id, PerThread, Hook> {
    static inline std::atomic<void*> real;
    static Status function(Arguments... arguments) { return Hook({real, PerThread}, arguments...); }
    static void* bind(void* driver) {
        real = driver;
        return reinterpret_cast<void*>(&function);
    }
};

template <int Id, auto Hook>
void* bindHook(void* real, bool perThread) {
    if (!real)
        return reinterpret_cast<void*>(Hook);
    return perThread ? Wrapper<Id, true, Hook>::bind(real) : Wrapper<Id, false, Hook>::bind(real);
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
    HOOK(cuMemAlloc_v2, allocate<>)                                                                           \
    HOOK(cuMemAllocManaged, allocate<unsigned>)                                                               \
    HOOK(cuMemAllocAsync, allocate<Handle>)
// clang-format on

// With a null `real`, only says whether the name is hooked.
void* hookFor(std::string_view name, void* real, bool perThread) {
    if (name.ends_with("_ptsz")) {
        name.remove_suffix(5);
        perThread = true;
    }
#define WARPLIGHT_BIND(NAME, ...)                                                                                      \
    if (name == #NAME)                                                                                                 \
        return bindHook<__COUNTER__, __VA_ARGS__>(real, perThread);
    WARPLIGHT_HOOKS(WARPLIGHT_BIND)
    return nullptr;
}

void* wrapped(std::string_view name, void* real, bool perThread) {
    Dl_info owner{};
    // Anything else is already a wrapper, ours or another tool's, and wrapping that could loop.
    const bool isDriver =
        dladdr(real, &owner) != 0 && std::string_view(owner.dli_fname).find("libcuda.so") != std::string_view::npos;
    void* hook = isDriver ? hookFor(name, real, perThread) : nullptr;
    return hook ? hook : real;
}

void* wrappingDlsym(void* library, const char* name) {
    void* found = realDlsym()(library, name);
    return found ? wrapped(name, found, false) : found;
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
    const bool isOurs =
        library != RTLD_NEXT && library != RTLD_DEFAULT && name && name[0] == 'c' && hookFor(name, nullptr, false);
    return isOurs ? wrappingDlsym : realDlsym();
}

// Whom a directly linked call jumps to.
extern "C" [[gnu::used]] void* warplightChooseHook(const char* name, std::atomic<void*>* cache) {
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
        WARPLIGHT_EXPORT(cuLaunchCooperativeKernel_ptsz) WARPLIGHT_EXPORT(cuGraphLaunch_ptsz));
