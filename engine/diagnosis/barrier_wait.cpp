#include "engine/diagnosis/diagnosis.h"

#include "engine/api/text.h"

#include <bit>
#include <map>

namespace warplight {
namespace {

struct BlockWait {
    int barrier = 0; // Places are indices into GpuState::places.
    int waiting = 0;
    int others = 0;
    int stragglersPlace = 0;
    GpuThread straggler;
};

std::optional<Branch> firstAtBarrier(const QList<Warp>& block) {
    for (const Warp& warp : block)
        for (const Branch& branch : warp.branches)
            if (branch.isAtBarrier)
                return branch;
    return std::nullopt;
}

BlockWait waitIn(const QList<Warp>& block, const Branch& barrier, const GpuState& state) {
    // Lanes on the barrier's own line only wait for the rest of their warp, unless that is on this line too.
    const auto isElsewhere = [&barrier](const Branch& branch) { return branch.place != barrier.place; };
    const bool hasOtherLines =
        std::ranges::any_of(block, [&](const Warp& warp) { return std::ranges::any_of(warp.branches, isElsewhere); });
    BlockWait wait{barrier.place};
    for (const Warp& warp : block) {
        for (const Branch& branch : warp.branches) {
            if (branch.pc == barrier.pc || (hasOtherLines && !isElsewhere(branch))) {
                wait.waiting += std::popcount(branch.lanes);
                continue;
            }
            if (wait.others == 0) {
                wait.stragglersPlace = branch.place;
                wait.straggler = state.threadOf(warp, branch.lanes);
            }
            wait.others += std::popcount(branch.lanes);
        }
    }
    return wait;
}

} // namespace

QList<Finding> findBarrierWaits(const GpuState& state) {
    // Others would then wait for a warp that the debugger holds.
    if (std::ranges::any_of(state.warps, [](const Warp& warp) { return warp.state != WarpState::Running; }))
        return {};
    std::map<std::tuple<int, int, int>, QList<BlockWait>> alike;
    qsizetype waitingBlocks = 0;
    for (qsizetype next = 0; next < state.warps.size();) {
        const QList<Warp> block = state.warpsOf(state.warps[next].kernel, state.warps[next].block);
        next += block.size();
        if (const std::optional<Branch> barrier = firstAtBarrier(block)) {
            const BlockWait wait = waitIn(block, *barrier, state);
            alike[{wait.barrier, wait.waiting, wait.others}] << wait;
            ++waitingBlocks;
        }
    }
    if (alike.empty())
        return {};
    const QList<BlockWait> commonest =
        std::ranges::max_element(alike, {}, [](const auto& entry) { return entry.second.size(); })->second;
    const BlockWait& first = commonest.first();
    const Place& line = state.places[first.barrier];
    const QString blocks = commonest.size() == 1 ? Tr::tr("In block %1").arg(first.straggler.block.toString())
                                                 : Tr::tr("In each of %1 blocks").arg(commonest.size());
    const QString stragglers = state.places[first.stragglersPlace].toString();
    const QString others =
        first.others == 1
            ? Tr::tr("one other, which is at %1").arg(stragglers)
            : Tr::tr("%1 others, the first of which is at %2").arg(QString::number(first.others), stragglers);
    QString message = Tr::tr("%1, %2 threads wait at the barrier on %3 for %4.")
                          .arg(blocks, QString::number(first.waiting), line.toString(), others);
    if (waitingBlocks > commonest.size())
        message += ' ' + Tr::tr("In all, %1 blocks have threads that wait at a barrier.").arg(waitingBlocks);
    return {{"barrier-wait", message, line, first.straggler}};
}

} // namespace warplight
