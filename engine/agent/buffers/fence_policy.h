#pragma once

// Memory in a slot cannot be passed to another process with cudaIpcGetMemHandle, and other GPUs have no access to it.
// So fences are only for programs that will do neither. Patterns guard the buffers of the others.
namespace warplight::agent {

// The frameworks tell the agent before they share a tensor.
bool mayFenceTensors();
// Only a program with closed kernels gains from it.
bool mayFenceAllocations();

} // namespace warplight::agent
