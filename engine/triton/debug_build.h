#pragma once

#include "engine/ptx/passes/kernel_copy.h"
#include "engine/triton/description.h"

// Makes of the marked PTX what nvcc makes with -G. Barriers keep all warps of a program in the same statement, so that
// its tiles are whole at each stop. Only its *leading* warps come to a statement's first instruction, on which a
// breakpoint sits. That is usually the first warp alone, so that a program stops once.
namespace warplight::triton {

// Throws a Failure if the text is not what the description tells of.
ptx::Program debugBuildOf(const Description& description, const QByteArray& text);

// For a finished copy of that: has each program lease a frame from a pool in the copy, and give it back at its end.
void addFrames(ptx::KernelCopy& copy, const Description& description, bool allWarpsLead);

} // namespace warplight::triton
