#pragma once

#include "engine/agent/process/mailbox.h"

#include <optional>
#include <span>
#include <vector>

// Checksums of GPU memory, computed on the GPU. They show whether memory has changed without a second copy of it.
namespace warplight::agent {

// The kernel reads this many bytes at once.
constexpr uint64_t digestAlignment = 16;

// One for each range, or nothing if the driver refuses. The caller owns the saved memory.
std::optional<std::vector<uint64_t>> digestsOf(std::span<const SavedRange> ranges, CUstream stream);

} // namespace warplight::agent
