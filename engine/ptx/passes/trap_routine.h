#pragma once

#include "engine/ptx/images/cubin.h"

namespace warplight::ptx {

// The code with which the active lanes tell the debugger of a hit in this slot, and halt. `retry` is a label for its
// own use. It leaves through `done` if the slot is not armed.
QByteArray trapRoutine(int slot, const QByteArray& retry, const QByteArray& done, const QByteArrayList& details = {});

// Whether a warp that has halted between these instructions has run into the routine's brkpt.
bool isOwnTrap(const Neighbours& code);

} // namespace warplight::ptx
