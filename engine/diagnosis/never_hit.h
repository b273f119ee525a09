#pragma once

#include "engine/gdb/breakpoint_table.h"

namespace warplight {

// At the program's exit: why each breakpoint that never stopped it did not, as far as there is evidence.
QList<Finding> explainUnhitBreakpoints(Debuggee& debuggee, const BreakpointTable& breakpoints);

// Warns of a breakpoint in a kernel that was built without -G, as soon as that kernel is launched.
class UndebuggableKernels {
public:
    UndebuggableKernels(Debuggee& debuggee, BreakpointTable& breakpoints)
        : debuggee_(debuggee), breakpoints_(breakpoints) {}

    // Asks the debugger nothing, so the target may be running.
    void look();

private:
    QString kernelDefinedIn(const QString& file);

    Debuggee& debuggee_;
    BreakpointTable& breakpoints_;
    qsizetype seenKernels_ = 0;
    QHash<QString, QString> withoutLines_; // By bare name.
    QHash<QString, QStringList> kernelsByFile_;
};

} // namespace warplight
