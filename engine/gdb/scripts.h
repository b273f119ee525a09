#pragma once

#include "engine/api/target.h"

namespace warplight {

// A debugger starts only compiled programs. If the program is a script, its interpreter takes its place, as it does
// when the system starts one. Throws a Fatal if that interpreter is missing.
Target withInterpreter(Target target);

} // namespace warplight
