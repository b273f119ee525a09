#pragma once

#include <cstddef>

namespace warplight::agent {

constexpr size_t cacheLineSize = 64;

inline void prefetchForWriting(const void* address) {
    constexpr int forWriting = 1;
    __builtin_prefetch(address, forWriting);
}

// An object that a shared pointer owns, with its count of owners, which lies just before it.
template <typename T>
void prefetchShared(const T* object) {
    const char* count = reinterpret_cast<const char*>(object) - sizeof(int);
    for (size_t offset = 0; offset < sizeof(T) + cacheLineSize; offset += cacheLineSize)
        prefetchForWriting(count + offset);
}

} // namespace warplight::agent
