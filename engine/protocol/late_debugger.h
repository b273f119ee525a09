#pragma once

#include <array>
#include <cstdint>

// How a program runs without a debugger until it needs one. A debugger that is connected to the driver makes each
// launch tens of microseconds longer, and reads the symbols of every library before the program may use it.
//
//   1. The engine sets `isAbsent`, and starts the program with the agent, or welcomes a child.
//   2. A thread that comes to something which a debugger has to see sets `isWanted`, and waits. That is a signal, a
//      call that has failed, a stop in Python, a module that may have a breakpoint, or the start of CUPTI, after which
//      the driver would let no debugger attach. The driver itself holds a kernel that has faulted.
//   3. The engine attaches, as it also does for Pause and for a new breakpoint that is not in Python. Launches wait
//      meanwhile, since the debugger lets the threads run while it connects to the driver.
//   4. The engine clears `isAbsent`. The thread then repeats for the debugger what it has come to.
//
// The debugger then stays. Once one has detached, driver 580 neither holds nor reports a fault in a kernel's last
// instructions, and the program would go on with a wrong result.
namespace warplight::agent {

// Is set in a run whose processes may go without a debugger.
constexpr const char* lateDebuggerVariable = "WARPLIGHT_LATE_DEBUGGER";

// In Mailbox::folder, and renewed now and then. For each library it has the path and the bias of its addresses, in
// decimal, with a zero byte after each.
constexpr const char* librariesFile = "/libraries";

// The first call that has failed while the debugger was absent.
struct FailedCall {
    std::array<char, 256> description; // Only for a call of the driver's, with Question::CallFailed.
    std::array<char, 1024> reason;     // The driver's, if it has given one.
};

struct LateDebuggerBox {
    // From the engine.
    uint32_t isAbsent;
    uint32_t hasBreakpoints;
    uint32_t stopsAtFailedCalls;
    // From the agent.
    uint32_t isWanted;
    uint32_t holdsFault;     // The driver does. Resuming without a stop would lose it.
    uint32_t hasLoadedLines; // Of GPU code, so that any breakpoint needs the debugger.
    uint32_t isEnding;       // The program waits until the engine has noted where its files lie, and has cleared this.
    uint32_t hasExitStatus;  // Only its parent could tell the engine how a child has ended.
    uint32_t exitStatus;
    uint32_t hasListedLibraries;
    uint32_t mayHoldLock;    // A thread has crashed where it may, so the debugger has to leave the GPU alone.
    uint32_t deferredSignal; // It has come where the thread could not wait. The engine sends it again.
    uint32_t repeatedSignal; // The debugger has stopped for it once, and is about to see it again.
    FailedCall failedCall;
};

} // namespace warplight::agent
