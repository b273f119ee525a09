#pragma once

#include "engine/ptx/ir/module.h"

#include <functional>

namespace warplight::ptx {

// Readies PTX that was not built for debugging to be copied. It keeps its lines, and loses any other debug information.
// Code that was inlined from a library's header takes the line of the call.
void keepOnlyUsersLines(Module& module, const std::function<bool(const QString&)>& isLibraryFile);

} // namespace warplight::ptx
