#pragma once

#include "engine/agent/driver/driver.h"

// cuDNN and its like make streams for their own use, and order the work in them by means that no call shows. What they
// do there is theirs to get right.
namespace warplight::agent {

// Just after it has been made, in the same thread.
void noteNewStream(CUstream stream);
bool isLibrarysStream(uint64_t id);

} // namespace warplight::agent
