#pragma once

#include "adapter/values.h"

// A memory reference is an address of the host or of an instruction, as "0x…", or the number of a pointer or an array
// among the Values. Only with the latter is it known which of the GPU's address spaces is meant.
namespace warplight::dap {

void readMemory(Inspector& inspector, Values& values, const Request& request);

// Only the function around the reference is read. What lies outside it is marked as invalid.
void disassemble(Inspector& inspector, const Threads& threads, const Request& request);

} // namespace warplight::dap
