#pragma once

#include "engine/agent/mailbox.h"
#include "engine/agent/registry.h"

#include <span>
#include <vector>

// Writes launches and allocations into the journal.
namespace warplight::agent {

struct NumberedLaunch {
    uint64_t number = 0;
    LaunchRecord* record = nullptr;
};

// Their numbers in the journal, or 0 once there is no more room.
uint32_t currentHostStack(Journal& journal);
uint32_t currentPythonStack(Journal& journal);
// Both in one number.
uint32_t currentStack(Journal& journal);
uint32_t recordText(const std::string& text);
NumberedLaunch recordLaunch(const Kernel& kernel, const CUlaunchConfig& launch);
// Returns what each launch of the node will record.
LaunchRecord recordGraphNode(const Kernel& kernel, const CUDA_KERNEL_NODE_PARAMS& parameters);
// Returns the number of the first.
uint64_t recordGraphLaunch(std::span<const LaunchRecord> nodes, CUstream stream);
void recordFailure(uint64_t first, size_t count, CUresult status);
void recordStack(LaunchRecord& record);
void recordAllocation(MemoryKind kind, uint64_t address, uint64_t size, uint64_t pitch = 0);
// Of every allocation that starts within the span.
void recordFree(uint64_t address, uint64_t span = 1);
// Marks as freed whatever a context has taken with it.
void recordContextEnd();
void recordSource(const std::string& path);
std::vector<AllocationRecord> liveAllocations();
// Of the live one that the address lies in, or 0.
uint64_t serialOfAllocationAt(uint64_t address);

} // namespace warplight::agent
