#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// What the runtime and the driver share, as CUDA 13.0 has it.
struct RuntimeCall {
    uint64_t size = sizeof(RuntimeCall);
    std::array<uint64_t, 4> first{};
    const int* status = nullptr;
    const char* name = nullptr;
    std::array<uint64_t, 3> second{};
    uint32_t id = 1;
    uint32_t hasReturned = 0;
    std::array<uint64_t, 4> third{};
};

struct RuntimeTable {
    size_t size;
    void (*tell)(uint32_t id, RuntimeCall* call);
    void (*getFlags)(const uint32_t** flags, size_t* count);
};

void noteDriverStart();
