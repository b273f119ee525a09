#pragma once

#include <atomic>
#include <dlfcn.h>

namespace warplight::agent {

// What the program would have called in place of a function that the agent exports. It has no guarded static, since a
// sanitizer makes such calls before the C++ library can run.
template <auto Function>
auto nextFunction(const char* name) {
    static std::atomic<void*> found;
    if (!found)
        found = dlsym(RTLD_NEXT, name);
    return reinterpret_cast<decltype(Function)>(found.load());
}

} // namespace warplight::agent
