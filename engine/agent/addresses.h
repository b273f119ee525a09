#pragma once

#include "engine/agent/mailbox.h"

#include <optional>
#include <vector>

// What lies at an address that is in none of the allocations which the agent follows.
namespace warplight::agent {

// The answer to a kernel's AddressQuestion. engine/protocol/checks.h tells the protocol.
AddressRange rangeAround(uint64_t address);

// A variable, an allocation or a mapping that the driver knows, unless it is the agent's own.
std::optional<AddressRange> driversRangeAround(uint64_t address);
// Whether the current GPU can write the host's ordinary memory, and one of these addresses lies in such memory.
bool reachesPageableMemory(const std::vector<uint64_t>& addresses);

// The driver never tells of the memory that a graph allocates.
void noteGraphAllocation(uint64_t address, uint64_t size);
// Nor of the device heap, from which a kernel of the program may now have taken memory.
void noteDeviceHeap();

} // namespace warplight::agent
