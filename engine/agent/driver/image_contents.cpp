#include "engine/agent/driver/modules.h"

#include "engine/protocol/fatbin.h"

#include <algorithm>
#include <cstring>
#include <elf.h>

namespace warplight::agent {
namespace {

template <typename T>
T peek(const char* bytes, size_t offset = 0) {
    T value;
    std::memcpy(&value, bytes + offset, sizeof value);
    return value;
}

ImageContents inspectFatbin(const char* data) {
    const auto header = peek<fatbin::Header>(data);
    const size_t size = header.headerSize + header.entriesSize;
    bool hasLines = false;
    for (size_t offset = header.headerSize; offset + sizeof(fatbin::Entry) <= size;) {
        const auto entry = peek<fatbin::Entry>(data, offset);
        if (entry.flags & fatbin::Entry::debugFlag)
            return {{data, size}, true, true};
        hasLines |= entry.nameSize > 0; // Only then does an entry name its source.
        if (entry.headerSize == 0)
            break;
        offset += entry.headerSize + entry.payloadSize;
    }
    return {{data, size}, false, hasLines};
}

// The driver is given no size, so it follows from the headers.
ImageContents inspectCubin(const char* data) {
    const auto header = peek<Elf64_Ehdr>(data);
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_shoff == 0)
        return {};
    const auto sectionAt = [&](size_t index) {
        return peek<Elf64_Shdr>(data, header.e_shoff + index * sizeof(Elf64_Shdr));
    };
    // Counts too large for the file header stand in the first section header.
    const size_t count = header.e_shnum ? header.e_shnum : sectionAt(0).sh_size;
    const char* names =
        data + sectionAt(header.e_shstrndx == SHN_XINDEX ? sectionAt(0).sh_link : header.e_shstrndx).sh_offset;
    size_t size =
        std::max(header.e_shoff + count * sizeof(Elf64_Shdr), header.e_phoff + header.e_phnum * sizeof(Elf64_Phdr));
    bool isDebugBuild = false;
    bool hasLines = false;
    for (size_t index = 1; index < count; ++index) {
        const Elf64_Shdr section = sectionAt(index);
        isDebugBuild |= std::strcmp(names + section.sh_name, fatbin::debugBuildSection) == 0;
        hasLines |= std::strcmp(names + section.sh_name, ".debug_line") == 0;
        // Other kinds of section may have a size, and no bytes in the file.
        if (section.sh_type == SHT_PROGBITS)
            size = std::max(size, section.sh_offset + section.sh_size);
    }
    return {{data, size}, isDebugBuild, hasLines};
}

} // namespace

ImageContents inspectImage(const void* data) {
    const char* bytes = static_cast<const char*>(data);
    if (bytes && peek<uint32_t>(bytes) == fatbin::Wrapper::expectedMagic)
        bytes = peek<fatbin::Wrapper>(bytes).data;
    if (!bytes)
        return {};
    if (peek<uint32_t>(bytes) == fatbin::Header::expectedMagic)
        return inspectFatbin(bytes);
    if (std::memcmp(bytes, ELFMAG, SELFMAG) == 0)
        return inspectCubin(bytes);
    return {bytes, std::strstr(bytes, ".debug_info") != nullptr, std::strstr(bytes, ".file") != nullptr};
}

} // namespace warplight::agent
