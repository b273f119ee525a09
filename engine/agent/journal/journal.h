#pragma once

#include "engine/agent/operations/operation.h"
#include "engine/agent/process/mailbox.h"

// The record of launches and allocations. Others may ask it what is allocated.
namespace warplight::agent {

// Their numbers in the journal, or 0 once there is no more room. The first leaves out the frames inside `frame`.
uint32_t hostStackFrom(const void* frame, Journal& journal);
uint32_t currentPythonStack(Journal& journal);
// Both in one number, while the operation is being performed.
uint32_t stackOf(const Operation& operation);
uint32_t recordText(const std::string& text);
// Returns what each launch of the node will record.
LaunchRecord recordGraphNode(const Kernel& kernel, const LaunchShape& shape);
void recordSource(const std::string& path);
std::vector<AllocationRecord> liveAllocations();
// Of the live one that the address lies in, or 0.
uint64_t serialOfAllocationAt(uint64_t address);

} // namespace warplight::agent
