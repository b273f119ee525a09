#pragma once

#include "engine/agent/driver/driver.h"

#include <array>
#include <cstdint>
#include <memory_resource>

namespace warplight::agent {

// The standard one asks for an alignment, and so would go past the agent's own heap.
class PlainHeap : public std::pmr::memory_resource {
    void* do_allocate(size_t size, size_t /*alignment*/) override { return operator new(size); }
    void do_deallocate(void* bytes, size_t /*size*/, size_t /*alignment*/) override { operator delete(bytes); }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

// For the containers of one object, which is then mostly one piece of memory. Nothing is freed before its end.
template <size_t Size>
class InlineArena : public std::pmr::monotonic_buffer_resource {
public:
    InlineArena() : monotonic_buffer_resource(&bytes_, Size, &neverDestroyed<PlainHeap>()) {}

private:
    alignas(uint64_t) std::array<std::byte, Size> bytes_;
};

} // namespace warplight::agent
