#pragma once

#include "engine/agent/process/prefetch.h"
#include "engine/agent/process/spin_lock.h"

#include <memory>
#include <mutex>
#include <utility>

namespace warplight::agent {

// Keeps the memory of each freed object for the next of its type. Objects that come and go with each launch would
// otherwise stir up the program's heap, and slow down its own calls of malloc.
template <typename T>
struct RecyclingAllocator {
    using value_type = T;

    RecyclingAllocator() = default;
    template <typename Other>
    explicit RecyclingAllocator(const RecyclingAllocator<Other>& /*other*/) {}

    // Both are only for single objects.
    T* allocate(size_t count) {
        const std::lock_guard locked(lock);
        if (!spare)
            return std::allocator<T>().allocate(count);
        Spare* taken = std::exchange(spare, spare->next);
        // The next one arrives in the cache while the program goes on.
        for (size_t offset = 0; spare && offset < sizeof(T); offset += cacheLineSize)
            prefetchForWriting(reinterpret_cast<const char*>(spare) + offset);
        return reinterpret_cast<T*>(taken);
    }

    void deallocate(T* object, size_t /*count*/) {
        const std::lock_guard locked(lock);
        spare = new (object) Spare{spare};
    }

    bool operator==(const RecyclingAllocator&) const = default;

private:
    struct Spare {
        Spare* next;
    };

    static inline SpinLock lock;
    static inline Spare* spare = nullptr;
};

template <typename T, typename... Arguments>
std::shared_ptr<T> makeRecycled(Arguments&&... arguments) {
    return std::allocate_shared<T>(RecyclingAllocator<T>(), std::forward<Arguments>(arguments)...);
}

} // namespace warplight::agent
