// The agent's own operator new, which nothing outside it sees.
//
// A framework calls the agent a few thousand times in each step, and leaves the processor's caches cold in between.
// In the program's heap, each of the agent's objects would lie on a page of its own and stir up the program's calls of
// malloc. Here they lie together in huge pages, and a freed piece is kept for the next of its size.
//
// A sanitizer has its own, and must see each piece.
#ifndef __SANITIZE_ADDRESS__

#include "engine/agent/process/prefetch.h"
#include "engine/agent/process/spin_lock.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <mutex>
#include <new>
#include <pthread.h>
#include <sys/mman.h>

namespace warplight::agent {
namespace {

// Before each object.
struct alignas(std::max_align_t) PieceHeader {
    size_t size;       // With the header.
    PieceHeader* next; // While it is free.
};

constexpr size_t hugePageSize = 2 << 20;
constexpr size_t largestPiece = 32 << 10; // Larger ones come from malloc.
// Up to this size, pieces grow by the size of a header. After it, they double.
constexpr size_t largestFinePiece = 1 << 10;

constexpr size_t pieceSizeFor(size_t bytes) {
    constexpr size_t step = sizeof(PieceHeader);
    const size_t size = (bytes + step - 1) / step * step + step;
    return size <= largestFinePiece || size > largestPiece ? size : std::bit_ceil(size);
}

constexpr size_t listOfPieces(size_t size) {
    return std::min(size, largestFinePiece) / sizeof(PieceHeader) + std::bit_width(size / largestFinePiece / 2);
}

struct Heap {
    SpinLock lock;
    char* fresh = nullptr;
    size_t freshBytes = 0;
    std::array<PieceHeader*, listOfPieces(largestPiece) + 1> freed{}; // The last is the likeliest to be in the cache.
};

constinit Heap heap{};

// The caller has the lock. Null if there is no memory.
void* takeFresh(size_t size) {
    if (heap.freshBytes < size) {
        void* page = std::aligned_alloc(hugePageSize, hugePageSize);
        if (!page)
            return nullptr;
        madvise(page, hugePageSize, MADV_HUGEPAGE);
        heap.fresh = static_cast<char*>(page);
        heap.freshBytes = hugePageSize;
    }
    heap.fresh += size;
    heap.freshBytes -= size;
    return heap.fresh - size;
}

void* takePiece(size_t size) {
    const std::lock_guard locked(heap.lock);
    PieceHeader*& first = heap.freed[listOfPieces(size)];
    PieceHeader* taken = first;
    if (!taken)
        return takeFresh(size);
    first = taken->next;
    // The next one arrives in the cache while the program goes on.
    for (size_t offset = 0; first && offset < std::min(size, largestFinePiece); offset += cacheLineSize)
        prefetchForWriting(reinterpret_cast<const char*>(first) + offset);
    return taken;
}

// Another thread may have been changing the lists. This comes first, since the agent's other handlers allocate.
[[gnu::constructor(101)]] void startAnewInForks() {
    pthread_atfork(nullptr, nullptr, [] { new (&heap) Heap{}; });
}

} // namespace
} // namespace warplight::agent

void* operator new(size_t bytes) {
    using namespace warplight::agent;
    if (bytes > PTRDIFF_MAX)
        throw std::bad_alloc();
    const size_t size = pieceSizeFor(bytes);
    void* piece = size > largestPiece ? std::malloc(size) : takePiece(size);
    if (!piece)
        throw std::bad_alloc();
    return new (piece) PieceHeader{size} + 1;
}

void operator delete(void* object) noexcept {
    using namespace warplight::agent;
    if (!object)
        return;
    PieceHeader* piece = static_cast<PieceHeader*>(object) - 1;
    if (piece->size > largestPiece)
        return std::free(piece);
    const std::lock_guard locked(heap.lock);
    PieceHeader*& first = heap.freed[listOfPieces(piece->size)];
    piece->next = first;
    first = piece;
}

void operator delete(void* object, size_t /*bytes*/) noexcept {
    operator delete(object);
}

#endif
