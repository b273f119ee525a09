#pragma once

#include "engine/control/instrumenter.h"
#include "engine/control/python_stops.h"
#include "engine/gdb/symbol_preloader.h"
#include "engine/history/host_symbols.h"
#include "engine/history/plain_run.h"

#include <future>

namespace warplight {

// Runs a program without the debugger until it needs one. engine/protocol/late_debugger.h tells how.
class LateDebugger {
public:
    LateDebugger(Debuggee& debuggee, BreakpointTable& breakpoints, AgentLink& agent, Instrumenter& instrumenter,
                 PythonStops& python)
        : debuggee_(debuggee), breakpoints_(breakpoints), agent_(agent), instrumenter_(instrumenter), python_(python) {}

    // Finds out whether nothing that the debugger would see from the start can be missed. It is called before any
    // breakpoint is set, and asks the driver on another thread while the debugger starts.
    void examineRun();
    bool suitsRun() const;
    // Shell code for the environment of such a run.
    static QString exports();
    bool suitsProgram() const;
    // Those that have been set, since one may have come while the debugger was reading the program.
    bool suitsBreakpoints() const;
    // `exports` is all shell code for the program's environment.
    void start(const QString& exports);
    // For a child, which waits in the agent.
    void adopt(qint64 pid);
    // Returns the program's end, if that comes first. Otherwise the debugger has attached, and the program is halted.
    std::optional<Halt> awaitNeedAndAttach();
    // After that: whether the driver has said that it holds a kernel.
    bool holdsFault();

private:
    bool isNeeded() const;
    void takeNewBreakpoints();
    void tellAgentOfBreakpoints();
    void serveAgent();
    bool isFaultAnnounced();
    void awaitSafeMoment();
    void attach();
    bool hasEnded() const;
    Halt noteExit();

    Debuggee& debuggee_;
    BreakpointTable& breakpoints_;
    AgentLink& agent_;
    Instrumenter& instrumenter_;
    PythonStops& python_;
    std::optional<PlainProcess> process_; // Not for a child.
    std::shared_future<bool> canAttach_;  // Not valid if the run needs its debugger anyway.
    SymbolPreloader preloader_{debuggee_.gdb};
    HostSymbols symbols_{debuggee_.context, debuggee_.target};
};

} // namespace warplight
