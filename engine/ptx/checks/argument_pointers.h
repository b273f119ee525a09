#pragma once

#include "engine/protocol/checks.h"
#include "engine/ptx/ir/module.h"

#include <QHash>

namespace warplight::ptx {

// For a kernel's registers: the pointer among its arguments that each seems to be computed from. It is only a guess.
QHash<QByteArray, agent::ArgumentPointer> argumentPointersOf(const Function& kernel);

} // namespace warplight::ptx
