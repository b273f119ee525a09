#pragma once

#include "engine/gdb/breakpoint_entry.h"
#include "engine/gdb/debuggee.h"
#include "engine/gdb/embedded_code.h"

namespace warplight {

// Until a line's GPU code has loaded, the debugger slides its breakpoint to other code in the file. Such a
// location only stands in for the real one, and must not stop the program.
class StandIns {
public:
    explicit StandIns(Debuggee& debuggee) : debuggee_(debuggee) {}

    bool isStandIn(const Breakpoint& wanted, const BreakpointLocation& location);
    // The same without asking the debugger. What has not been looked into is judged by the file's name.
    bool seemsStandIn(const Breakpoint& wanted, const BreakpointLocation& location) const;
    // Whether GPU code has the very line of this host location, as with a lambda on one line. It may, until
    // isStandIn() has looked.
    bool hasGpuCode(const Breakpoint& wanted, const BreakpointLocation& location) const {
        return sharedLines_.value({location.address, wanted.line}, true);
    }
    bool isOnGpu(const BreakpointLocation& location);

private:
    bool examine(const Breakpoint& wanted, const BreakpointLocation& location);
    bool isGpuCodeUpTo(int line, const Breakpoint& wanted, const BreakpointLocation& location);

    Debuggee& debuggee_;
    EmbeddedLines gpuLines_{debuggee_.context};
    QHash<std::pair<quint64, int>, bool> verdicts_;    // By address and wanted line.
    QHash<std::pair<quint64, int>, bool> sharedLines_; // Likewise.
    QHash<std::pair<quint64, QString>, bool> onGpu_;   // By address and function.
};

} // namespace warplight
