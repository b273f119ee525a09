#pragma once

#include "engine/agent/process/mailbox.h"

#include <optional>
#include <span>
#include <vector>

namespace warplight::agent {

// Room for a copy of the program's memory: on the GPU while enough stays free there, and otherwise on the host.
class Arena {
public:
    // Left free on the GPU, for the launch's own stack and the copy of its kernel.
    static constexpr size_t headroom = size_t(1) << 30;

    // With what keeps the next range aligned.
    static constexpr uint64_t roomFor(uint64_t size) {
        constexpr uint64_t alignment = 256;
        return (size + alignment - 1) / alignment * alignment;
    }

    // Returns whether there is room. What it held may be lost.
    bool reserve(size_t size);
    void release();

    // 0 while it has no room.
    CUdeviceptr address() const { return address_; }
    uint64_t context() const { return context_; }
    bool isOnHost() const { return isOnHost_; }
    size_t bytesOnGpu() const { return isOnHost_ ? 0 : size_; }

private:
    CUdeviceptr address_ = 0;
    size_t size_ = 0;
    uint64_t context_ = 0;
    bool isOnHost_ = false;
};

size_t freeGpuMemory();

enum class Direction { Save, Restore };

// Between the program's memory and an arena. Returns whether all is copied.
bool copyRanges(std::span<const SavedRange> ranges, Direction direction, CUstream stream);

// Checksums of GPU memory, computed on the GPU. They show whether memory has changed without a second copy of it.
// The kernel reads this many bytes at once.
constexpr uint64_t digestAlignment = 16;

// One for each range, or nothing if the driver refuses. The caller owns the saved memory.
std::optional<std::vector<uint64_t>> digestsOf(std::span<const SavedRange> ranges, CUstream stream);

} // namespace warplight::agent
