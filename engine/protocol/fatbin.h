#pragma once

#include <cstdint>

// The headers of the container in which nvcc keeps a module's cubins and PTX texts. NVIDIA does not document them.
namespace warplight::fatbin {

// What the runtime hands to the driver.
struct Wrapper {
    static constexpr uint32_t expectedMagic = 0x466243b1;

    uint32_t magic;
    uint32_t version;
    const char* data;
};

struct Header {
    static constexpr uint32_t expectedMagic = 0xba55ed50;

    uint32_t magic;
    uint16_t version;
    uint16_t headerSize;
    uint64_t entriesSize;
};

// The start of each entry's header. Its payload follows that.
struct Entry {
    enum Kind : uint16_t { Ptx = 1, Cubin = 2 };
    static constexpr uint64_t debugFlag = 2;
    static constexpr uint64_t exactArchitectureFlag = 1 << 20; // As in sm_90a.
    static constexpr uint64_t familyFlag = 1 << 21;            // As in sm_100f.

    uint16_t kind;
    uint16_t version;
    uint32_t headerSize;
    uint64_t payloadSize;
    uint32_t compressedSize;
    uint32_t optionsOffset;
    uint32_t codeVersion;
    uint32_t architecture;
    uint32_t nameOffset;
    uint32_t nameSize;
    uint64_t flags;
};

// Only ptxas -g writes this section of a cubin.
constexpr const char* debugBuildSection = ".nv_debug_info_reg_sass";

} // namespace warplight::fatbin
