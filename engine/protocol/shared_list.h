#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace warplight::agent {

// A list whose count the other process may have scribbled on.
template <typename T, size_t Capacity>
struct SharedList {
    uint32_t count;
    std::array<T, Capacity> items;

    size_t size() const { return count < Capacity ? count : Capacity; }
    bool isFull() const { return count >= Capacity; }
    T* begin() { return items.data(); }
    T* end() { return items.data() + size(); }
    const T* begin() const { return items.data(); }
    const T* end() const { return items.data() + size(); }
    void clear() { count = 0; }
    // Returns whether there was room.
    bool add(const T& item) {
        if (isFull())
            return false;
        items[count] = item;
        ++count;
        return true;
    }
};

} // namespace warplight::agent
