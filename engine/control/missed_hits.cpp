#include "engine/control/missed_hits.h"

namespace warplight {
namespace {

bool standsAt(const BreakpointEntry& entry, const Warp& warp) {
    return !entry.wanted.isLogpoint() && entry.isAt(warp.branches.first().pc) &&
           entry.wanted.block.value_or(warp.block) == warp.block;
}

QString describeAccess(const Breakpoint& breakpoint, const Traps::Hit& hit) {
    const GpuCell& cell = breakpoint.cell.value();
    const QString index = QString::number(hit.details[0] / quint64(sizeOf(cell.element)));
    const QString name = cell.count > 1 ? Tr::tr("Element %1 of %2").arg(index, cell.expression) : cell.expression;
    return (breakpoint.stopsOnRead ? Tr::tr("%1 was read, and is %2") : Tr::tr("%1 was set to %2"))
        .arg(name, formatBits(cell.element, hit.details[1]));
}

} // namespace

void MissedHits::arrive(const Halt& halt, bool hasGpuRun) {
    if (hasGpuRun) {
        open_.clear();
        for (const BreakpointEntry& entry :
             navigator_.kernels().isEmpty() ? QList<BreakpointEntry>() : breakpoints_.armed())
            open_[entry.number] = {};
    }
    const std::optional<GpuThread> thread = navigator_.focus().gpu;
    if (!thread)
        return;
    // The user has seen this warp, and a step may take it to any breakpoint.
    const auto index = int(thread->thread.flatIn(navigator_.selection().kernel.block) / warpSize);
    const WarpKey seen{thread->kernel, thread->block.x, thread->block.y, thread->block.z, index};
    for (const int number : open_.keys())
        if (number == halt.breakpoint || !hasGpuRun)
            open_[number].insert(seen);
    const BreakpointEntry* reported = breakpoints_.find(halt.breakpoint);
    if (reported && reported->wanted.fullCondition().isEmpty())
        open_.remove(halt.breakpoint);
}

std::optional<Halt> MissedHits::haltAtCheck(const Traps::Hit& hit) {
    const Focus origin = navigator_.focus();
    navigator_.select({hit.thread, origin.hostThread});
    const std::optional<Finding> finding =
        checker_.takeStop(hit.failure.value(), hit.thread.kernel, navigator_.selection().frame.place);
    if (!finding) {
        navigator_.select(origin);
        return std::nullopt;
    }
    Halt halt{Halt::Kind::Check, 0, hit.lanes};
    halt.finding = *finding;
    return halt;
}

std::optional<Halt> MissedHits::haltAtTrap(const Traps::Hit& hit) {
    if (hit.kind == Traps::Hit::Kind::Gate)
        return Halt{};
    if (hit.kind == Traps::Hit::Kind::Statement)
        return Halt{Halt::Kind::Past, 0, 0, Tr::tr("Stopped in a replay")};
    if (hit.kind == Traps::Hit::Kind::WriterQuery && guard_.awaitsThread()) {
        guard_.arrive();
        return Halt{Halt::Kind::Past, 0, 0, Tr::tr("Stopped just before the fault")};
    }
    if (hit.kind == Traps::Hit::Kind::WriterQuery) {
        const std::optional<QString> description = writerFinder_.takeHit();
        return description ? std::optional(Halt{Halt::Kind::Past, 0, 0, *description}) : std::nullopt;
    }
    const bool stops = breakpoints_.countHit(hit.breakpoint);
    if (!stops)
        return std::nullopt;
    const Breakpoint& wanted = breakpoints_.find(hit.breakpoint)->wanted;
    return Halt{Halt::Kind::Breakpoint, hit.breakpoint, hit.lanes,
                wanted.cell ? describeAccess(wanted, hit) : QString()};
}

std::optional<Halt> MissedHits::nextTrap() {
    const std::optional<Traps::Hit> hit = traps_.takeHit();
    if (!hit)
        return std::nullopt;
    if (hit->failure)
        return haltAtCheck(*hit);
    std::optional<Halt> halt = haltAtTrap(*hit);
    if (halt && navigator_.focus().gpu != hit->thread)
        navigator_.select({hit->thread, navigator_.focus().hostThread, 0});
    return halt;
}

std::optional<Halt> MissedHits::next() {
    if (navigator_.kernels().isEmpty())
        return std::nullopt;
    if (std::optional<Halt> hit = nextTrap())
        return hit;
    const Focus origin = navigator_.focus();
    for (const BreakpointEntry& entry : breakpoints_.armed()) {
        while (const std::optional<GpuThread> thread = nextThreadAt(entry)) {
            const bool stops = breakpoints_.countHit(entry.number);
            if (stops) {
                navigator_.select({thread, origin.hostThread, 0});
                return Halt{Halt::Kind::Breakpoint, entry.number};
            }
        }
    }
    if (navigator_.focus() != origin)
        navigator_.select(origin);
    if (debuggee_.context.pauseWanted)
        return Halt{Halt::Kind::Interrupt};
    return std::nullopt;
}

std::optional<GpuThread> MissedHits::nextThreadAt(const BreakpointEntry& entry) {
    constexpr qsizetype batchSize = 32;
    // Reading all warps takes a while.
    const bool mayBeHit = std::ranges::any_of(entry.locations, [&](const BreakpointLocation& location) {
        return location.enabled && breakpoints_.standIns().isOnGpu(location);
    });
    if (!open_.contains(entry.number) || !mayBeHit)
        return std::nullopt;
    QList<Warp> warps = gpu_.state().warps;
    warps.removeIf(
        [&](const Warp& warp) { return !standsAt(entry, warp) || open_[entry.number].contains(keyOf(warp)); });
    while (!warps.isEmpty()) {
        if (debuggee_.context.pauseWanted)
            return std::nullopt;
        if (warps.size() > batchSize)
            debuggee_.context.progress(Tr::tr("Evaluating a slow condition in %L1 more warps").arg(warps.size()));
        // One expression is evaluated in all of a batch, so its warps have to be at one place.
        const quint64 pc = warps.first().branches.first().pc;
        QList<Warp> batch;
        while (!warps.isEmpty() && batch.size() < batchSize && warps.first().branches.first().pc == pc)
            batch << warps.takeFirst();
        const QList<quint32> lanes = lanesThatHit(entry, batch);
        for (qsizetype i = 0; i < batch.size(); ++i) {
            open_[entry.number].insert(keyOf(batch[i]));
            if (lanes.value(i) == 0)
                continue;
            if (entry.wanted.fullCondition().isEmpty())
                open_.remove(entry.number);
            return gpu_.state().threadOf(batch[i], lanes[i]);
        }
    }
    open_.remove(entry.number);
    return std::nullopt;
}

QList<quint32> MissedHits::lanesThatHit(const BreakpointEntry& entry, const QList<Warp>& warps) {
    const QString condition = conditionForDebugger(entry.wanted);
    if (!condition.isEmpty())
        return lanes_.lanesWhere(condition, warps, gpu_.state());
    QList<quint32> lanes;
    for (const Warp& warp : warps)
        lanes << warp.activeLanes();
    return lanes;
}

int MissedHits::breakpointHitByFocus() {
    const Focus origin = navigator_.focus();
    const std::optional<Warp> warp = gpu_.state().warpOf(origin.gpu.value());
    const quint64 lane = origin.gpu->thread.flatIn(navigator_.selection().kernel.block) % warpSize;
    for (const BreakpointEntry& entry : breakpoints_.armed()) {
        if (!warp || !standsAt(entry, *warp))
            continue;
        const quint32 lanes = lanesThatHit(entry, {*warp}).value(0);
        navigator_.select(origin);
        if (lanes >> lane & 1)
            return entry.number;
    }
    return 0;
}

} // namespace warplight
