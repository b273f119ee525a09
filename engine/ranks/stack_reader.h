#pragma once

#include "engine/history/history.h"
#include "engine/ranks/main_thread.h"

namespace warplight {

struct Debuggee;

// Every rank's stack is read in this one way, with or without a debugger, so that equal stacks come out equal.
// The frames inside a library are left out, since ranks that wait in the same call are at any point of its loop.
RankStack readRankStack(const MainThread& thread, const History& history);

// Moves the debugger's focus. Throws a Failure.
MainThread mainThreadOf(Debuggee& debuggee);

} // namespace warplight
