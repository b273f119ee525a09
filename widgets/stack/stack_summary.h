#pragma once

#include "engine/api/requests.h"

// What the Call Stack leaves out or draws together.
namespace warplight {

// For each frame, whether it is only the driver's, the runtime's, the agent's or the interpreter's.
QList<bool> plumbingIn(const ThreadStack& thread);
// The innermost place in the user's own code, or else the innermost function that has a name.
QString whereaboutsOf(const ThreadStack& thread);
// In the order of their first threads. The GPU thread and the selected host thread each stand alone.
QList<QList<ThreadStack>> groupEqualStacks(const QList<ThreadStack>& threads, int selectedThread);

} // namespace warplight
