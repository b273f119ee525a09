#pragma once

#include "engine/control/halt.h"
#include "engine/gdb/breakpoint_table.h"

#include <QDeadlineTimer>

namespace warplight {

// Halts a running target in ways that the program cannot see.
class Interrupter {
public:
    Interrupter(Debuggee& debuggee, BreakpointTable& breakpoints) : debuggee_(debuggee), breakpoints_(breakpoints) {}

    // Call it until the target has halted, since cuda-gdb may swallow a request.
    void press(bool isSteppingWarp);
    // At each halt. Makes it an Interrupt if this object has caused it.
    void recognize(Halt& halt);
    // Whether the process would stop as soon as it ran, with or without a debugger.
    bool isStopPending() const;

private:
    // `set` is a field of /proc/PID/status.
    bool isInSignalSet(const QString& set, int signal) const;

    Debuggee& debuggee_;
    BreakpointTable& breakpoints_;
    QDeadlineTimer nextTry_{0};
    int tries_ = 0;
    // Sent and not yet seen. One that loses the race with a real halt is delivered at the next resume.
    QHash<QString, int> owedSignals_;
};

} // namespace warplight
