#pragma once

#include "engine/gdb/breakpoint_table.h"

namespace warplight {

// Tells the user which breakpoints the GPU serves itself, and why it does not serve the others.
class SpeedNotes {
public:
    SpeedNotes(Debuggee& debuggee, BreakpointTable& breakpoints) : debuggee_(debuggee), breakpoints_(breakpoints) {}

    // Those that may be in a kernel, and that no copy is known to serve.
    QList<int> unservedConditions();
    void markSlow(const QList<int>& numbers, const QString& reason);
    void markFast(const QList<int>& numbers);

private:
    void noteUnserved(const BreakpointEntry& entry, const QString& reason);

    Debuggee& debuggee_;
    BreakpointTable& breakpoints_;
};

} // namespace warplight
