#pragma once

#include "engine/agent/process/prefetch.h"
#include "engine/agent/process/spin_lock.h"

#include <memory>
#include <mutex>
#include <utility>

namespace warplight::agent {

// Pieces of memory of one size. The last that was added is the likeliest to be in the cache, and is taken first.
class FreeList {
public:
    // Null if there is none. The first so many bytes of the next one arrive in the cache while the program goes on.
    void* take(size_t prefetchedBytes = cacheLineSize) {
        const std::lock_guard locked(lock_);
        if (!first_)
            return nullptr;
        Spare* taken = std::exchange(first_, first_->next);
        for (size_t offset = 0; first_ && offset < prefetchedBytes; offset += cacheLineSize)
            prefetchForWriting(reinterpret_cast<const char*>(first_) + offset);
        return taken;
    }

    void add(void* piece) {
        const std::lock_guard locked(lock_);
        first_ = new (piece) Spare{first_};
    }

private:
    struct Spare {
        Spare* next;
    };

    SpinLock lock_;
    Spare* first_ = nullptr;
};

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
        void* spare = spares.take(sizeof(T));
        return spare ? static_cast<T*>(spare) : std::allocator<T>().allocate(count);
    }

    void deallocate(T* object, size_t /*count*/) { spares.add(object); }

    bool operator==(const RecyclingAllocator&) const = default;

private:
    static inline FreeList spares;
};

template <typename T, typename... Arguments>
std::shared_ptr<T> makeRecycled(Arguments&&... arguments) {
    return std::allocate_shared<T>(RecyclingAllocator<T>(), std::forward<Arguments>(arguments)...);
}

} // namespace warplight::agent
