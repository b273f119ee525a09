#pragma once

#include "engine/agent/operations/operation.h"
#include "engine/agent/process/mailbox.h"

#include <optional>
#include <vector>

// What lies at an address that is in none of the allocations which the agent follows.
namespace warplight::agent {

// The answer to a kernel's AddressQuestion. engine/protocol/checks.h tells the protocol.
AddressRange rangeAround(uint64_t address);

// A variable, an allocation or a mapping that the driver knows, unless it is the agent's own.
std::optional<AddressRange> driversRangeAround(uint64_t address);
// What the allocation nodes of graphs have been given.
std::vector<AddressRange> allocationsOfGraphs();
bool isMemoryOfGraph(uint64_t address);
// Of the last that began there, or 0.
uint64_t sizeOfGraphAllocation(uint64_t start);
// Whether the current GPU can write the host's ordinary memory, and one of these addresses lies in such memory.
bool reachesPageableMemory(const std::vector<uint64_t>& addresses);

// To its allocation's end, or 0. Unlike cuMemGetAddressRange, this needs no current context.
uint64_t bytesFrom(uint64_t address);

// After an operation that has succeeded. The driver does not tell of the memory of graphs, nor of all that is shared.
void followUnlistedMemory(Operation& operation);
// Nor of the device heap, from which a kernel of the program may now have taken memory.
void noteDeviceHeap();
// Whether nobody can say which memory is shared. A descriptor always stands for some that cuMemMap maps.
bool isOfUnknownMemory(const Sharing& sharing);

} // namespace warplight::agent
