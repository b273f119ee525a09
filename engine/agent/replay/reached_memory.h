#pragma once

#include "engine/agent/copies/choice.h"
#include "engine/agent/operations/operation.h"

// A guess at the memory that a launch writes. snapshot.cpp checks it.
namespace warplight::agent {

// Each aligned word of the arguments and of the module's small variables, since any of them may be a pointer. Sorted.
// Also fills in ReplayBox::arguments.
std::vector<uint64_t> possiblePointers(const Launch& launch, const Choice& choice);
// 0 if the arguments do not tell.
uint64_t pointerAt(const ArgumentPointer& place, const KernelArguments& arguments, CUfunction function);
bool isPointedInto(const AllocationRecord& allocation, const std::vector<uint64_t>& pointers);

// Another GPU's memory is out of reach, unless the program has opened it to this one.
bool kernelMayWrite(const AllocationRecord& allocation);

} // namespace warplight::agent
