#pragma once

#include <cstddef>

namespace warplight::agent {

constexpr size_t cacheLineSize = 64;

inline void prefetchForWriting(const void* address) {
    constexpr int forWriting = 1;
    __builtin_prefetch(address, forWriting);
}

} // namespace warplight::agent
