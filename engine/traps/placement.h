#pragma once

#include "engine/copies/debug_images.h"
#include "engine/gdb/breakpoint_entry.h"

namespace warplight {

// A breakpoint as it applies to one image.
struct PlacedBreakpoint {
    int number = 0;
    Breakpoint compiled; // With the image's name for its file, and the line that it slides to.
    bool needsCopy = false;
    bool isTemporary = false;
    QSet<QByteArray> kernels;
};

// Whether the agent is to know of it.
bool isPlanned(const BreakpointEntry& entry);
// Nothing if it is in none of the image's kernels.
std::optional<PlacedBreakpoint> place(const BreakpointEntry& entry, const DebugImage& image, const DebugImages& images,
                                      bool isRebuilt);

} // namespace warplight
