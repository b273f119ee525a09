#pragma once

#include "engine/gdb/debuggee.h"

namespace warplight {

// Host files, the GPU code in them, what the GPU has loaded, and source that was compiled at run time.
Modules readModules(Debuggee& debuggee);

} // namespace warplight
