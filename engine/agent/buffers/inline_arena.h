#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>

namespace warplight::agent {

// For the containers of one object, which is then mostly one piece of memory. Nothing is freed before its end.
template <size_t Size>
class InlineArena : public std::pmr::monotonic_buffer_resource {
public:
    InlineArena() : monotonic_buffer_resource(&bytes_, Size) {}

private:
    alignas(uint64_t) std::array<std::byte, Size> bytes_;
};

} // namespace warplight::agent
