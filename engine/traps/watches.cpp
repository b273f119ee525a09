#include "engine/traps/watches.h"

namespace warplight {

void Watches::follow(const QList<BreakpointEntry>& entries) {
    for (size_t watch = 0; watch < breakpoints_.size(); ++watch) {
        if (breakpoints_[watch] == 0 || std::ranges::count(entries, breakpoints_[watch], &BreakpointEntry::number) > 0)
            continue;
        breakpoints_[watch] = 0;
        set(int(watch), std::nullopt);
    }
    for (const BreakpointEntry& entry : entries) {
        const auto vacant = std::ranges::find(breakpoints_, 0);
        if (!entry.wanted.cell || vacant == breakpoints_.end() || std::ranges::count(breakpoints_, entry.number) > 0)
            continue;
        *vacant = entry.number;
        set(int(vacant - breakpoints_.begin()), entry.wanted.cell);
    }
}

int Watches::watchOf(int breakpoint) const {
    const auto found = std::ranges::find(breakpoints_, breakpoint);
    if (found == breakpoints_.end())
        throw Failure(Tr::tr("At most %1 data breakpoints can be on GPU memory.").arg(breakpoints_.size()));
    return int(found - breakpoints_.begin());
}

void Watches::set(int watch, const std::optional<GpuCell>& cell) {
    if (!agent_.isPresent())
        return;
    const GpuCell wanted = cell.value_or(GpuCell{});
    quint64 address = wanted.block ? wanted.address | agent::sharedFlag : wanted.address;
    if (wanted.allocationSerial != 0) {
        const quint64 start = context_.history->addressOfLive(wanted.allocationSerial, wanted.allocationSize);
        address = start != 0 ? start + wanted.offset : 0;
    }
    const Dim3 block = wanted.block.value_or(Dim3{});
    agent::ProbeBox& box = agent_.probeBox();
    box.anchors.at(size_t(watch)) = {wanted.allocationSerial, wanted.allocationSize, wanted.offset};
    box.watches.at(size_t(watch)) = {address, {block.x, block.y, block.z}, uint32_t(sizeOf(wanted.element))};
}

} // namespace warplight
