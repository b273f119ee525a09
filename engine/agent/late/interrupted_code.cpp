// This runs in a signal handler, and allocates nothing.
#include "engine/agent/late/interrupted_code.h"

#include "engine/agent/late/failed_calls.h"
#include "engine/agent/replay/other_threads.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <string_view>
#include <unwind.h>

namespace warplight::agent {
namespace {

struct Code {
    bool isInCLibrary = false;
    std::string_view function; // Empty unless it is exported.
};

Code codeAt(uint64_t address) {
    Dl_info owner{};
    if (dladdr(reinterpret_cast<void*>(address), &owner) == 0)
        return {};
    return {strstr(owner.dli_fname, "/libc.so") != nullptr, owner.dli_sname ? owner.dli_sname : ""};
}

// A call that has been interrupted is either over, or about to be made again.
bool isAtSystemCall(uint64_t address) {
    constexpr std::string_view instruction = "\x0f\x05";
    const std::string_view around(reinterpret_cast<const char*>(address - instruction.size()), 2 * instruction.size());
    return around.starts_with(instruction) || around.ends_with(instruction);
}

// The C library calls abort() for an assertion, and otherwise mostly for a damaged heap, whose lock it then holds.
bool isAbortedByCLibrary() {
    struct Search {
        bool isPastAbort = false;
        bool isByCLibrary = false;
    };
    const auto look = [](_Unwind_Context* frame, void* argument) {
        Search& search = *static_cast<Search*>(argument);
        const Code caller = codeAt(_Unwind_GetIP(frame) - 1);
        if (!search.isPastAbort) {
            search.isPastAbort = caller.function == "abort";
            return _URC_NO_REASON;
        }
        if (!caller.isInCLibrary)
            return _URC_END_OF_STACK;
        search.isByCLibrary = caller.function != "__assert_fail";
        return _URC_NO_REASON;
    };
    Search search;
    _Unwind_Backtrace(look, &search);
    return search.isByCLibrary;
}

} // namespace

bool mayHoldLock(int signal, const ucontext_t& interrupted) {
    if (isInRuntimeCall() || CallInFlight::isInThisThread())
        return true;
    const auto address = uint64_t(interrupted.uc_mcontext.gregs[REG_RIP]);
    if (!codeAt(address).isInCLibrary)
        return false;
    return !isAtSystemCall(address) || (signal == SIGABRT && isAbortedByCLibrary());
}

} // namespace warplight::agent
