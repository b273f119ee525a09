#include "engine/loader/chunks.h"
#include "engine/loader/gpu_launch.h"
#include "engine/protocol/shared_memory.h"

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>

namespace warplight::loader {
namespace {

// The buffers keep their addresses here too, so the window reads them like any other memory.
void showOnHost(agent::LoaderPlan& plan, AddressSpace& addresses) {
    const bool hasRoom = addresses.mapOnHost();
    if (!hasRoom)
        return;
    unpackChunks(plan, [&plan](size_t index, uint64_t offset, std::span<const char> bytes) {
        const agent::PlannedRegion& region = plan.regions.items[index];
        if (region.name == 0) // NOLINTNEXTLINE(performance-no-int-to-ptr)
            std::memcpy(reinterpret_cast<void*>(region.address + offset), bytes.data(), bytes.size());
    });
    plan.isOnHost = 1;
    std::raise(SIGTRAP);
}

void noteObstacleOf(void (*step)(agent::LoaderPlan&, AddressSpace&), agent::LoaderPlan& plan, AddressSpace& addresses) {
    try {
        step(plan, addresses);
    } catch (const Obstacle& obstacle) {
        plan.state = obstacle.state;
        plan.detail = obstacle.detail;
    }
}

} // namespace
} // namespace warplight::loader

int main(int count, char** arguments) {
    using namespace warplight;
    using enum agent::LoaderState;
    auto* plan = count == 2 ? agent::mapShared<agent::LoaderPlan>(open(arguments[1], O_RDWR | O_CLOEXEC)) : nullptr;
    if (!plan) {
        std::fputs("This is a part of Warplight. Run: warplight --launch FILE\n", stderr);
        return 2;
    }
    loader::AddressSpace addresses(*plan);
    loader::noteObstacleOf(loader::runOnGpu, *plan, addresses);
    if (plan->hasDebugger && (plan->state == NoGpu || plan->state == OtherGpu))
        loader::noteObstacleOf(loader::showOnHost, *plan, addresses);
    return plan->state == Equal || plan->state == Ended ? 0 : 1;
}
