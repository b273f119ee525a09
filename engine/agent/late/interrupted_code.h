#pragma once

#include <ucontext.h>

namespace warplight::agent {

// Whether the code that a signal has interrupted may hold a lock of the driver or of the heap. The debugger runs the
// driver's code to attach to the GPU, and that would wait for such a lock for ever.
bool mayHoldLock(int signal, const ucontext_t& interrupted);

} // namespace warplight::agent
