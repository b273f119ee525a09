#include "engine/traps/speed_notes.h"

#include "engine/traps/placement.h"

namespace warplight {

// The debugger cannot stand in for these, so the user has to hear of it.
void SpeedNotes::noteUnserved(const BreakpointEntry& entry, const QString& reason) {
    if (entry.wanted.cell && entry.wanted.enabled && entry.speedNote != reason)
        debuggee_.context.tell(event::Warning{
            Tr::tr("The data breakpoint on %1 does not see every kernel. %2").arg(entry.wanted.subject, reason)});
    breakpoints_.noteSpeed(entry.number, false, reason);
}

void SpeedNotes::markSlow(const QList<int>& numbers, const QString& reason) {
    for (const int number : numbers) {
        const BreakpointEntry* entry = breakpoints_.find(number);
        if (!entry)
            continue;
        if (entry->wanted.isLogpoint() || entry->wanted.cell) {
            noteUnserved(*entry, reason);
            continue;
        }
        const QString note = Tr::tr("Slow: cuda-gdb evaluates it warp by warp. %1").arg(reason) +
                             (entry->wanted.launch ? ' ' + Tr::tr("Until then it stops in every launch.") : "");
        if (entry->wanted.enabled && entry->speedNote != note)
            debuggee_.context.progress(Tr::tr("Evaluating a slow condition at %1").arg(entry->wanted.location()));
        breakpoints_.noteSpeed(number, false, note);
    }
}

void SpeedNotes::markFast(const QList<int>& numbers) {
    for (const int number : numbers)
        if (const BreakpointEntry* entry = breakpoints_.find(number))
            breakpoints_.noteSpeed(number, true,
                                   entry->wanted.cell
                                       ? Tr::tr("It sees the kernels that were built with -G, and no copies or fills.")
                                       : Tr::tr("Fast: the GPU evaluates it."));
}

QList<int> SpeedNotes::unservedConditions() {
    QList<int> numbers;
    for (const BreakpointEntry& entry : QList(breakpoints_.entries())) {
        if (!isPlanned(entry) || !entry.needsCopy() || entry.fast || !debuggee_.canSeeGpu())
            continue;
        const auto isOnGpu = [this](const BreakpointLocation& each) { return breakpoints_.standIns().isOnGpu(each); };
        const auto isOnHost = [&](const BreakpointLocation& each) {
            return !isOnGpu(each) && !each.conditionInvalid && !breakpoints_.standIns().isStandIn(entry.wanted, each);
        };
        if (std::ranges::any_of(entry.locations, isOnGpu) || std::ranges::none_of(entry.locations, isOnHost))
            numbers << entry.number;
    }
    return numbers;
}

} // namespace warplight
