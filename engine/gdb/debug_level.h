#pragma once

#include "engine/gdb/debuggee.h"

// Each of these says which flag a build lacks and how to add it, or returns an empty string.
namespace warplight {

QString lackOfGpuDebugInfo(const QString& subject, DebugLevel level);
// Of the code at an address.
QString lackOfDebugInfoAt(const Debuggee& debuggee, const QString& address);
// Of the program, as far as it explains a line breakpoint that has not bound.
QString lackOfDebugInfoFor(const Debuggee& debuggee, const Breakpoint& breakpoint);

} // namespace warplight
