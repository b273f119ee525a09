#pragma once

#include "engine/agent/buffers/work.h"
#include "engine/agent/copies/choice.h"

// All the memory that a launch can come to. The caller works as the agent, and the GPU is idle.
namespace warplight::agent {

// Where the bytes stand that were at an address before the launch.
using SourceOf = std::function<uint64_t(uint64_t address)>;

// The variables first and in their order. Then each buffer that an argument points into, or a word in any of these.
// Nothing if the GPU could not be searched.
std::optional<std::vector<AllocationRecord>> memoryReachedBy(const Work& work,
                                                             const std::vector<WritableVariable>& variables,
                                                             const SourceOf& sourceOf = std::identity());

// The hardware knows only whole pages.
MappedRange pagesAround(uint64_t start, uint64_t size, bool isOnHost = false);
// Where an access of that launch does not fault, in any order.
std::vector<MappedRange> mappedRangesFor(const Work& work, const std::vector<WritableVariable>& variables);

} // namespace warplight::agent
