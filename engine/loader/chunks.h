#pragma once

#include "engine/loader/driver.h"

#include <functional>
#include <span>

namespace warplight::loader {

// Gets a region's index, an offset in it, and the bytes that belong there. It is called on several threads at once.
using PieceTaker = std::function<void(size_t, uint64_t, std::span<const char>)>;

// Reads all the stored memory. Throws an Obstacle if a chunk is damaged, or if `take` does.
void unpackChunks(const agent::LoaderPlan& plan, const PieceTaker& take);

} // namespace warplight::loader
