#pragma once

#include "engine/history/history.h"

namespace warplight {

// The places whose buffers have piled up: each was allocated after some more launches, was still there at the
// program's last launch, and has not been used since the newest of them came.
QList<Finding> findLeaks(History& history);

} // namespace warplight
