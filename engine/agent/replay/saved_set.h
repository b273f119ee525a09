#pragma once

#include "engine/agent/copies/choice.h"
#include "engine/agent/replay/peers.h"

namespace warplight::agent {

// Which of the program's allocations are saved before a launch, and which are only watched for a change.
struct SavedSet {
    std::vector<SavedRange> saved; // `copy` counts from the start of the saved memory.
    std::vector<SavedRange> unsavedOnGpu;
    std::vector<SavedRange> unsavedOnHost;
    // Those of `saved` that other threads of the host can write. The GPU takes the digests of the managed ones.
    std::vector<SavedRange> savedOnHost;
    std::vector<SavedRange> savedManaged;
    std::vector<OtherUsers> otherUsers;  // Of those of `saved` that others can use too.
    std::vector<uint64_t> unsavedShared; // The addresses of those of `unsavedOnGpu` that others can use too.
    uint64_t bytes = 0;
    bool reachesPageableMemory = false; // Which has no bounds that the agent could know.

    void save(const AllocationRecord& allocation);
};

// A variable of any module, whose address the host has asked for.
void noteExposedVariable(uint64_t address);

// Saves the variables and all that the pointers lead into. It then adds the smallest of the other allocations for as
// long as the whole stays within `room` bytes, since a kernel may well reach them through a table of pointers.
// Memory that is shared is never added so, since putting it back would undo what others have written.
SavedSet chooseSavedSet(const std::vector<WritableVariable>& variables, const std::vector<uint64_t>& pointers,
                        uint64_t room);

// A guess at the memory that a launch writes. snapshot.cpp checks it.
// Each aligned word of the arguments and of the module's small variables, since any of them may be a pointer. Sorted.
// Also fills in ReplayBox::arguments.
std::vector<uint64_t> possiblePointers(const Launch& launch, const Choice& choice);
// 0 if the arguments do not tell.
uint64_t pointerAt(const ArgumentPointer& place, const KernelArguments& arguments, CUfunction function);
bool isPointedInto(const AllocationRecord& allocation, const std::vector<uint64_t>& pointers);

// Another GPU's memory is out of reach, unless the program has opened it to this one.
bool kernelMayWrite(const AllocationRecord& allocation);

} // namespace warplight::agent
