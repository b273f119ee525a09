#pragma once

#include "engine/gdb/debuggee.h"

namespace warplight {

// The debugger's reason for not giving a value, in words that say what to do about it.
QString explainError(const Debuggee& debuggee, const QString& message);
// Why this text from the debugger is not a value; empty if it is one.
QString explainMissingValue(const Debuggee& debuggee, const QString& text);
// Empty unless reading the value was given up.
QString explainUnfinishedValue(const Reply& reply);

} // namespace warplight
