#pragma once

#include "engine/gdb/debuggee.h"

namespace warplight {

// Whether this names PyTorch's tensor class or a reference to it, or begins its definition.
bool isTensorType(const QString& type);
// All but the address space. Throws a Failure if its elements cannot be shown.
BufferInfo describeTensor(Debuggee& debuggee, const QString& expression, bool needsShape);

} // namespace warplight
