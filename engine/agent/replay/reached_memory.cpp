#include "engine/agent/replay/saved_set.h"

#include <algorithm>
#include <cstring>

namespace warplight::agent {
namespace {

void addWords(const void* bytes, size_t size, std::vector<uint64_t>& words) {
    const size_t count = size / sizeof(uint64_t);
    if (!bytes || count == 0)
        return;
    words.resize(words.size() + count);
    std::memcpy(&words[words.size() - count], bytes, count * sizeof(uint64_t));
}

void addVariable(const WritableVariable& variable, CUstream stream, std::vector<uint64_t>& words) {
    std::array<char, 4096> contents{};
    if (variable.size > sizeof contents)
        return;
    const bool isRead = readFromGpu(contents.data(), variable.address, variable.size, stream);
    if (isRead)
        addWords(contents.data(), variable.size, words);
}

} // namespace

std::vector<uint64_t> possiblePointers(const Launch& launch, const Choice& choice) {
    const KernelArguments& arguments = launch.arguments;
    std::vector<uint64_t> words;
    auto& told = mailbox()->replay.arguments;
    told.clear();
    for (size_t index = 0; arguments.parameters && index < choice.parameterCount; ++index) {
        size_t offset = 0;
        size_t size = 0;
        DRIVER(cuFuncGetParamInfo)(launch.kernel->function(), index, &offset, &size);
        if (size > 0)
            addWords(arguments.parameters[index], size, words);
        told.add(size == sizeof(uint64_t) ? words.back() : 0);
    }
    if (!arguments.parameters && arguments.extra) {
        const std::string_view packed = arguments.packed();
        addWords(packed.data(), packed.size(), words);
    }
    for (const WritableVariable& variable : *choice.variables)
        addVariable(variable, launch.stream, words);
    std::ranges::sort(words);
    return words;
}

uint64_t pointerAt(const ArgumentPointer& place, const KernelArguments& arguments, CUfunction function) {
    Parameter parameter;
    uint64_t pointer = 0;
    DRIVER(cuFuncGetParamInfo)(function, place.parameter, &parameter.offset, &parameter.size);
    const std::string_view argument = arguments.bytesOf(place.parameter, parameter);
    if (place.offset + sizeof pointer <= argument.size())
        std::memcpy(&pointer, &argument[place.offset], sizeof pointer);
    return pointer;
}

bool isPointedInto(const AllocationRecord& allocation, const std::vector<uint64_t>& pointers) {
    const auto first = std::ranges::lower_bound(pointers, allocation.address);
    return first != pointers.end() && *first - allocation.address < allocation.size;
}

bool kernelMayWrite(const AllocationRecord& allocation) {
    uint64_t flags = 0;
    if (allocation.kind == MemoryKind::Managed ||
        DRIVER(cuPointerGetAttribute)(&flags, CU_POINTER_ATTRIBUTE_ACCESS_FLAGS, allocation.address) != CUDA_SUCCESS)
        return true;
    return flags == CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
}

} // namespace warplight::agent
