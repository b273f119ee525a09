#include "engine/agent/journal/journal.h"
#include "engine/protocol/shared_memory.h"

#include <cstring>

namespace warplight::agent {
namespace {

// Saves most words the search among the allocations.
bool mayBeAddress(uint64_t word) {
    constexpr uint64_t lowest = uint64_t(1) << 16;
    constexpr uint64_t end = uint64_t(1) << 47;
    return word >= lowest && word < end;
}

void addPointersIn(std::string_view bytes, uint32_t argument, LaunchPointers& record) {
    constexpr size_t wordSize = sizeof(uint64_t);
    for (size_t offset = 0; offset + wordSize <= bytes.size(); offset += wordSize) {
        uint64_t word = 0;
        std::memcpy(&word, bytes.data() + offset, wordSize);
        if (!mayBeAddress(word) || serialOfAllocationAt(word) == 0)
            continue;
        if (record.count < record.pointers.size())
            record.pointers[record.count] = {word, argument, bytes.size() == wordSize};
        ++record.count;
    }
}

} // namespace

void recordPointersOf(const Launch& launch) {
    const std::vector<Parameter>* parameters = launch.kernel->declaredParameters();
    if (!parameters)
        return;
    auto& ring = shared()->journal.launchPointers;
    LaunchPointers& record = ring[launch.number % ring.size()];
    publish(record.launch, uint64_t(0));
    record.count = 0;
    for (size_t index = 0; index < parameters->size(); ++index)
        addPointersIn(launch.arguments.bytesOf(index, (*parameters)[index]), uint32_t(index + 1), record);
    publish(record.launch, launch.number);
}

} // namespace warplight::agent
