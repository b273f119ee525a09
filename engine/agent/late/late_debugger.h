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
// Starts the driver so that it holds a kernel at its fault, and tells of calls that fail.
CUresult startDriverWithoutDebugger(const std::function<CUresult()>& start);
void noteModuleWithLines();

} // namespace warplight::agent
