#pragma once

#include "engine/agent/mailbox.h"

// To find out who has written a value, the program is run again with a watch on it. Copies of kernels log their own
// writes. The agent adds the rest: it waits for each launch, copy and fill, and reads the value after it. Such calls
// are counted in every run, so the count names the moment at which the second run is to halt.
namespace warplight::agent {

struct WrittenRange {
    uint64_t start = 0;
    uint64_t size = 0;
};

// After each allocation. What a new one holds is of nobody's writing.
void noteFirstValue();
// After each such call. A write outside `certain` counts only if it has changed the value.
void noteOperation(WriterKind kind, WrittenRange certain = {}, uint64_t firstLaunch = 0);

} // namespace warplight::agent
