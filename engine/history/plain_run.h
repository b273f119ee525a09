#pragma once

#include "engine/gdb/run_context.h"

namespace warplight {

// Runs the program to its end without a debugger. `exports` is shell code for its environment. `watch` is called with
// its process number at once, and again after each event.
Stop runPlainly(RunContext& context, const Target& target, const QString& exports,
                const std::function<void(qint64)>& watch);

// Runs the program to its end with CUPTI and no debugger. Throws a Fatal if that cannot be done.
Stop runTraced(RunContext& context, const Target& target);

} // namespace warplight
