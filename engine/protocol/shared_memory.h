#pragma once

#include "engine/protocol/journal.h"

#include <atomic>
#include <string>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unordered_map>

namespace warplight::agent {

// Null unless the file has the size of a T.
template <typename T>
T* mapShared(int file) {
    struct stat status {};
    if (fstat(file, &status) != 0 || size_t(status.st_size) != sizeof(T))
        return nullptr;
    void* memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        return nullptr;
    madvise(memory, sizeof(T), MADV_DONTDUMP);
    return static_cast<T*>(memory);
}

// 0 once there is no more room.
inline uint32_t addText(Texts& texts, std::string_view text) {
    const uint32_t offset = texts.used + 1;
    if (text.size() + 1 >= texts.bytes.size() - offset)
        return 0;
    text.copy(&texts.bytes[offset], text.size());
    texts.used = uint32_t(offset + text.size());
    return offset;
}

// Each kernel's or call's name is written down once.
class Names {
public:
    struct Entry {
        uint32_t text = 0;
        uint64_t launches = 0;
        KernelRecord* kernel = nullptr;
    };

    Entry& entryOf(const std::string& name, Texts& texts) {
        Entry& entry = entries_[name];
        if (entry.text == 0)
            entry.text = addText(texts, name);
        return entry;
    }

private:
    std::unordered_map<std::string, Entry> entries_;
};

// Stores it after all that was written before.
template <typename T>
void publish(T& count, T value) {
    std::atomic_ref(count).store(value, std::memory_order_release);
}

} // namespace warplight::agent
