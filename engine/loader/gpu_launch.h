#pragma once

#include "engine/loader/address_space.h"

namespace warplight::loader {

// Runs the launch, and leaves what has come of it in the plan. Throws an Obstacle if it cannot begin.
void runOnGpu(agent::LoaderPlan& plan, AddressSpace& addresses);

} // namespace warplight::loader
