#pragma once

#include "engine/agent/reached_memory.h"

namespace warplight::agent {

// Which of the program's allocations are saved before a launch, and which are only watched for a change.
struct SavedSet {
    std::vector<SavedRange> saved; // `copy` counts from the start of the saved memory.
    std::vector<SavedRange> unsavedOnGpu;
    std::vector<SavedRange> unsavedOnHost;
    std::vector<SavedRange> savedOnHost; // Those of `saved` that are pinned.
    uint64_t bytes = 0;

    void save(uint64_t address, uint64_t size);
};

// Saves the variables and all that the pointers lead into. It then adds the smallest of the other allocations for as
// long as the whole stays within `room` bytes, since a kernel may well reach them through a table of pointers.
SavedSet chooseSavedSet(const std::vector<WritableVariable>& variables, const std::vector<uint64_t>& pointers,
                        uint64_t room);

} // namespace warplight::agent
