#pragma once

#include "engine/cuda/memory_reader.h"
#include "engine/diagnosis/memory_access.h"

namespace warplight {

// The text of a failed assertion in optimised GPU code, from the argument of its call. The driver does not always
// print that text before the stop if the debugger has attached late. It is empty if it cannot be known for sure.
QString assertionCalledBefore(quint64 returnAddress, Connection& gdb, MemoryReader& memory);

// Where in the module's bank of addresses the first argument of the call comes from. `code` is its whole function.
std::optional<quint64> bankOffsetOfFirstArgument(const QList<Disassembled>& code, quint64 call);

} // namespace warplight
