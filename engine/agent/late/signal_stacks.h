#pragma once

// A signal's handler can run after a thread's stack has overflowed only if the thread has a second stack for it.
namespace warplight::agent {

// Gives this thread one, unless it has one. While the debugger is absent, each new thread gets one as well.
void provideSignalStack();
// For a handler whose work needs more room than the program may have set aside for signals.
void runOnLargeStack(void (*work)());

} // namespace warplight::agent
