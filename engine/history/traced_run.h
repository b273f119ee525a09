#pragma once

#include "engine/gdb/run_context.h"

namespace warplight {

// Runs the program to its end with CUPTI and no debugger. Throws a Fatal if that cannot be done.
Stop runTraced(RunContext& context, const Target& target);

} // namespace warplight
