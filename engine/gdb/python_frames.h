#pragma once

#include "engine/api/stop.h"
#include "engine/gdb/debuggee.h"

namespace warplight {

// Marks it as the user's unless it is in Python's own library or in an installed package.
Frame pythonFrameAt(const Place& place);
// Whether a host thread with these frames is running Python code.
bool runsPython(const QList<Frame>& frames);
// Of a record of -thread-info, innermost first. Empty if they cannot be read.
QList<Frame> pythonFramesOf(Debuggee& debuggee, const mi::Value& thread);

} // namespace warplight
