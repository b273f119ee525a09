#pragma once

#include "engine/agent/buffers/recycling.h"
#include "engine/agent/driver/driver.h"

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory_resource>

namespace warplight::agent {

// Keeps each freed piece for the next of about its size. A launch with hundreds of pointers needs some KiB, for which
// malloc is slow.
class RecyclingHeap : public std::pmr::memory_resource {
    void* do_allocate(size_t size, size_t /*alignment*/) override {
        void* spare = listFor(size).take();
        return spare ? spare : operator new(std::bit_ceil(size));
    }
    void do_deallocate(void* bytes, size_t size, size_t /*alignment*/) override { listFor(size).add(bytes); }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    FreeList& listFor(size_t size) { return byPowerOfTwo_[std::bit_width(size - 1)]; }

    std::array<FreeList, std::numeric_limits<size_t>::digits> byPowerOfTwo_;
};

// For the containers of one object, which is then mostly one piece of memory. Nothing is freed before its end.
template <size_t Size>
class InlineArena : public std::pmr::monotonic_buffer_resource {
public:
    InlineArena() : monotonic_buffer_resource(&bytes_, Size, &neverDestroyed<RecyclingHeap>()) {}

private:
    alignas(uint64_t) std::array<std::byte, Size> bytes_;
};

} // namespace warplight::agent
