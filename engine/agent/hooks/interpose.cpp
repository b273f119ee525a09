// A program reaches the driver by linking to it, by dlsym, or by cuGetProcAddress. All three lead here.
#include "engine/agent/hooks/graph_hooks.h"
#include "engine/agent/hooks/launch_hooks.h"
#include "engine/agent/hooks/memory_hooks.h"
#include "engine/agent/hooks/module_hooks.h"
#include "engine/agent/hooks/query_hooks.h"
#include "engine/agent/hooks/sharing_hooks.h"
#include "engine/agent/hooks/transfer_hooks.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>

namespace warplight::agent {
namespace {

using namespace hooks;
using Lookup = void* (*)(void*, const char*);

// A sanitizer calls dlsym() before its own checks can run.
#define WARPLIGHT_UNCHECKED __attribute__((no_sanitize("address", "undefined")))

WARPLIGHT_UNCHECKED Lookup realDlsym() {
    static Lookup function = nullptr;
    if (!function)
        function = reinterpret_cast<Lookup>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
    return function;
}

void* wrapped(std::string_view name, void* real, bool perThread);

// Of the names that are hooked. The others are of NVRTC, NVVM, cuFile and libibverbs.
bool isDrivers(std::string_view name) {
    return name.starts_with("cu") && !name.starts_with("cuFile");
}

std::string exportedNameOf(std::string_view name, int callersVersion);

template <typename... Rest>
CUresult getProcAddress(Call call, const char* name, void** function, int version, cuuint64_t flags, Rest... rest) {
    const CUresult status = call(name, function, version, flags, rest...);
    const bool perThread = flags & CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
    if (status == CUDA_SUCCESS && *function)
        *function = wrapped(exportedNameOf(name, version), *function, perThread);
    return status;
}

// A function with the driver's signature. `Id` gives each hooked name storage of its own.
template <int Id, bool PerThread, auto Hook>
struct Wrapper;
template <int Id, bool PerThread, typename Result, typename... Arguments, Result (*Hook)(Call, Arguments...)>
struct Wrapper<Id, PerThread, Hook> {
    static inline std::atomic<void*> real;
    static Result function(Arguments... arguments) { return Hook({real, PerThread}, arguments...); }
    static void* bind(void* driver, bool isOfOtherLibrary) {
        void* earlier = nullptr;
        real.compare_exchange_strong(earlier, driver);
        // A process may hold several releases of such a library, and a call must not end in the wrong one.
        if (isOfOtherLibrary && real != driver)
            return driver;
        real = driver;
        return reinterpret_cast<void*>(&function);
    }
};

template <int Id, auto Hook>
void* bindHook(void* real, bool perThread, bool isOfOtherLibrary) {
    return perThread ? Wrapper<Id, true, Hook>::bind(real, isOfOtherLibrary)
                     : Wrapper<Id, false, Hook>::bind(real, isOfOtherLibrary);
}

struct HookedCall {
    std::string_view name;
    int since;
    void* (*bind)(void* real, bool perThread, bool isOfOtherLibrary);
};

constexpr HookedCall hookedCalls[] = {
// NOLINT(modernize-avoid-c-arrays)
#define CALL(NAME, SINCE, SUFFIX, ...) {#NAME, SINCE, bindHook<__LINE__, __VA_ARGS__>},
#include "engine/agent/hooks/driver_calls.inc"
#undef CALL
};

bool isPerThread(std::string_view name) {
    return name.ends_with("_ptsz") || name.ends_with("_ptds");
}

// Null if the name is not hooked.
const HookedCall* hookedCall(std::string_view name) {
    const auto* found =
        std::ranges::find(hookedCalls, isPerThread(name) ? name.substr(0, name.rfind('_')) : name, &HookedCall::name);
    return found == std::end(hookedCalls) ? nullptr : found;
}

// The plain name stands for whichever version of a function the caller was built against.
std::string exportedNameOf(std::string_view name, int callersVersion) {
    const HookedCall* second = hookedCall(std::string(name) + "_v2");
    return std::string(second && callersVersion >= second->since ? second->name : name);
}

void* hookFor(std::string_view name, void* real, bool perThread) {
    const HookedCall* hooked = hookedCall(name);
    return hooked ? hooked->bind(real, perThread || isPerThread(name), !isDrivers(name)) : real;
}

// Empty for an address in no file.
std::string_view fileAt(const void* address) {
    Dl_info owner{};
    return dladdr(address, &owner) != 0 ? owner.dli_fname : "";
}

void* wrapped(std::string_view name, void* real, bool perThread) {
    const std::string_view file = fileAt(real);
    const auto isIn = [file](std::string_view library) { return file.find(library) != std::string_view::npos; };
    // Anything else is already a wrapper, ours or another tool's, and wrapping that could loop.
    const bool isOriginal =
        isIn("libcuda.so") || isIn("libnvrtc") || isIn("libnvvm") || isIn("libcufile") || isIn("libibverbs");
    return isOriginal ? hookFor(name, real, perThread) : real;
}

bool isOurs(const void* address) {
    return fileAt(address) == fileAt(reinterpret_cast<const void*>(&isOurs));
}

// What the caller would have been bound to without the agent. If that is nothing, dlerror() says so.
void* linkedFunction(const char* name, void* caller) {
    if (void* global = realDlsym()(RTLD_NEXT, name))
        return global;
    void* library = dlopen(std::string(fileAt(caller)).c_str(), RTLD_LAZY | RTLD_NOLOAD);
    void* found = library ? realDlsym()(library, name) : nullptr;
    if (library)
        dlclose(library);
    return found && !isOurs(found) ? found : realDlsym()(RTLD_NEXT, name);
}

// The agent exports every name that it hooks. One must not be found unless a real function stands behind it, since
// programs take it to mean that the library is loaded.
[[gnu::noinline]] void* wrappingDlsym(void* library, const char* name) {
    void* found = realDlsym()(library, name);
    if (found && isOurs(found))
        found = linkedFunction(name, __builtin_return_address(0));
    return found ? wrapped(name, found, false) : nullptr;
}

CUresult withoutDriver() {
    return CUDA_ERROR_NOT_INITIALIZED;
}

} // namespace

void* driverFunction(const char* name) {
    static std::atomic<void*> driver;
    if (!driver)
        driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    return driver ? realDlsym()(driver, name) : nullptr;
}

// Whom dlsym() jumps to.
extern "C" [[gnu::used]] WARPLIGHT_UNCHECKED Lookup warplightChooseLookup(void* library, const char* name) {
    // Letter by letter, so that a sanitizer's own lookups come to no code that it checks.
    const bool isCudas = name && name[0] == 'c' && name[1] == 'u' && name[2] >= 'A' && name[2] <= 'Z';
    const bool isCompilers = name && name[0] == 'n' && name[1] == 'v';
    const bool isOfVerbs = name && name[0] == 'i' && name[1] == 'b' && name[2] == 'v';
    const bool mayBeHooked = library != RTLD_NEXT && (isCudas || isCompilers || isOfVerbs);
    return mayBeHooked && hookedCall(name) ? wrappingDlsym : realDlsym();
}

// Whom dlopen() and the C library's start-up jump to.
extern "C" [[gnu::used]] WARPLIGHT_UNCHECKED void* warplightBeforeDlopen(const char* path) {
    static void* const real = realDlsym()(RTLD_NEXT, "dlopen");
    announceIfLibraryIsUsers(path);
    noteLoadingOfLibrary();
    return real;
}

extern "C" [[gnu::used]] void* warplightBeforeMain() {
    announceIfProgramIsUsers();
    return realDlsym()(RTLD_NEXT, "__libc_start_main");
}

// Whom a directly linked call jumps to.
extern "C" [[gnu::used]] void* warplightChooseHook(const char* name, std::atomic<void*>* cache, void* caller) {
    if (void* real = isDrivers(name) ? nullptr : linkedFunction(name, caller))
        return wrapped(name, real, false);
    if (!*cache)
        if (void* real = driverFunction(name))
            *cache = hookFor(name, real, false);
    return *cache ? cache->load() : reinterpret_cast<void*>(&withoutDriver);
}

} // namespace warplight::agent

// dlsym() and dlopen() find out who is asking from their return address, so they have to be reached by a jump.
asm(R"(
    .macro warplight_detour name, chooser
    .text
    .globl \name
    .type \name, @function
\name:
    .cfi_startproc
    push %rdi; push %rsi; push %rdx; push %rcx; push %r8; push %r9; push %r9
    .cfi_adjust_cfa_offset 56
    call \chooser
    pop %r9; pop %r9; pop %r8; pop %rcx; pop %rdx; pop %rsi; pop %rdi
    .cfi_adjust_cfa_offset -56
    jmp *%rax
    .cfi_endproc
    .size \name, . - \name
    .endm
    warplight_detour dlsym, warplightChooseLookup
    warplight_detour dlopen, warplightBeforeDlopen
    warplight_detour __libc_start_main, warplightBeforeMain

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
#define CALL(NAME, SINCE, SUFFIX, ...)                                                                                 \
    "warplight_export " #NAME "\n.ifnb " #SUFFIX "\nwarplight_export " #NAME #SUFFIX "\n.endif\n"
#include "engine/agent/hooks/driver_calls.inc"
#undef CALL
);
