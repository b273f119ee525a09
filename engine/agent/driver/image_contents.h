#pragma once

#include <string_view>

namespace warplight::agent {

struct ImageContents {
    std::string_view bytes;
    bool isDebugBuild = false;
    bool hasLines = false;
};

// Of a fatbin, cubin or PTX text that the driver has just taken. Looks only at headers, so that the hundreds of release
// modules in a framework cost nothing.
ImageContents inspectImage(const void* data);

} // namespace warplight::agent
