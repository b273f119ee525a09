#include "engine/control/logger.h"

namespace warplight {

void Logger::take(Halt& halt) {
    int stopping = 0;
    for (const BreakpointEntry& entry : newlyHit()) {
        // A pause makes a condition true.
        const bool isCertain = halt.kind != Halt::Kind::Interrupt || !entry.isConditional();
        const bool isReal = !breakpoints_.isStandInAt(entry, navigator_.frames().value(0).pc);
        if (!entry.wanted.isLogpoint() && isReal)
            stopping = entry.number;
        else if (entry.wanted.isLogpoint() && isReal && isCertain && !navigator_.focus().gpu)
            record(entry, navigator_.frames().value(0).place);
    }
    const BreakpointEntry* named = halt.kind == Halt::Kind::Breakpoint ? breakpoints_.find(halt.breakpoint) : nullptr;
    if (!named || !named->wanted.isLogpoint())
        return;
    if (navigator_.focus().gpu)
        withdrawFromGpu(BreakpointEntry(*named));
    halt.breakpoint = stopping;
    if (stopping == 0)
        halt.kind = Halt::Kind::Logged;
}

QList<BreakpointEntry> Logger::newlyHit() {
    QList<BreakpointEntry> hit;
    bool hasLogpoint = false;
    for (const BreakpointEntry& entry : breakpoints_.entries()) {
        if (entry.debuggerHits == 0 || entry.debuggerHits == hitsByNumber_.value(entry.number))
            continue;
        hitsByNumber_[entry.number] = entry.debuggerHits;
        hasLogpoint |= entry.wanted.isLogpoint();
        if (entry.debuggerHits >= entry.wanted.firstHit)
            hit << entry;
    }
    if (!hasLogpoint)
        return {};
    hit.removeIf([pc = navigator_.frames().value(0).pc](const BreakpointEntry& entry) {
        return entry.wanted.kind != BreakpointKind::Data && !entry.isAt(pc);
    });
    return hit;
}

void Logger::record(const BreakpointEntry& entry, const Place& place) {
    LogRow row{entry.wanted.id, entry.debuggerHits + entry.ownHits, place, navigator_.focus().hostThread};
    const Result<Variables> read = attempt([&] { return evaluate_(entry.wanted.logged); });
    for (qsizetype index = 0; index < entry.wanted.logged.size(); ++index) {
        const Variable variable = read ? read->items.value(index) : Variable{{}, {}, {}, {}, read.error()};
        const bool isLong = variable.value.size() > Log::longestValue;
        const QString value = isLong ? variable.value.first(Log::longestValue) + u'…' : variable.value;
        row.values << LoggedValue{entry.wanted.logged[index], value, variable.error};
    }
    debuggee_.context.tell(event::Logged{row});
}

// No copy of the kernel serves it, and a halt for each warp would take for ever.
void Logger::withdrawFromGpu(const BreakpointEntry& entry) {
    breakpoints_.suspendOnGpu(entry.number);
    if (entry.isSuspendedOnGpu || withdrawn_.contains(entry.number))
        return;
    withdrawn_ << entry.number;
    debuggee_.context.tell(event::Warning{Tr::tr("GPU threads have reached the logpoint at %1, and were not logged. %2")
                                              .arg(entry.wanted.location(), entry.speedNote)
                                              .trimmed()});
}

} // namespace warplight
