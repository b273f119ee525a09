#pragma once

#include "engine/gdb/run_context.h"

namespace warplight {

// Runs the program to its end with checks and without a debugger.
Stop runChecked(RunContext& context, const Target& target);

} // namespace warplight
