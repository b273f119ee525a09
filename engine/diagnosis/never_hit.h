#pragma once

#include "engine/gdb/breakpoint_table.h"

namespace warplight {

// At the program's exit: why each breakpoint that never stopped it did not.
QList<Finding> explainUnhitBreakpoints(Debuggee& debuggee, const BreakpointTable& breakpoints);

} // namespace warplight
