#pragma once

#include "engine/control/halt.h"
#include "engine/gdb/breakpoint_table.h"
#include "engine/gdb/navigator.h"

namespace warplight {

// To the debugger, a logpoint is a breakpoint like any other. It names only one of those that share a halt, so their
// counts of hits tell which they are. This records the logpoints among them, and leaves the halt to the rest.
class Logger {
public:
    using Evaluate = std::function<Variables(const QStringList& expressions)>;

    Logger(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, Evaluate evaluate)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), evaluate_(std::move(evaluate)) {}

    // For every halt. One that only logpoints have caused becomes Halt::Kind::Logged.
    void take(Halt& halt);
    void record(const BreakpointEntry& entry, const Place& place);

private:
    QList<BreakpointEntry> newlyHit();
    void withdrawFromGpu(const BreakpointEntry& entry);

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    Evaluate evaluate_;
    QHash<int, int> hitsByNumber_;
    QSet<int> withdrawn_;
};

} // namespace warplight
