#pragma once

#include "engine/agent/driver/driver.h"

// The GPU memory that the agent takes for itself. To the driver it is like the program's, but no kernel of the program
// has any business there.
namespace warplight::agent {

// 0 if the GPU has no room.
CUdeviceptr allocateOwnMemory(uint64_t size);
void freeOwnMemory(CUdeviceptr address);
bool isOwnMemory(uint64_t address);
// After a context has ended.
void forgetDeadOwnMemory();

} // namespace warplight::agent
