#pragma once

#include "engine/agent/process/mailbox.h"

// The agent's part in engine/protocol/late_debugger.h.
namespace warplight::agent {

inline bool isDebuggerAbsent() {
    const Mailbox* box = mailbox();
    return box && __atomic_load_n(&box->late.isAbsent, __ATOMIC_ACQUIRE) != 0;
}

// Returns at once if it is there. A signal handler may call this.
void awaitDebugger();
// Once the process has its mailbox.
void prepareForAbsentDebugger();
// Before each dlopen(), so that the debugger can read symbols while a script is still importing.
void noteLoadingOfLibrary();
// Before each call with which the program may begin to use the driver.
void approachDriver();
// If the debugger is absent, the driver will then hold a kernel at its fault, and tell of calls that fail.
CUresult startDriver(const std::function<CUresult()>& start);
void noteModuleWithLines();

} // namespace warplight::agent
