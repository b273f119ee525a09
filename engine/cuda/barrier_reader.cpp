#include "engine/cuda/barrier_reader.h"

#include "engine/gdb/prose.h"
#include "engine/ptx/images/cubin.h"

namespace warplight {
namespace {

QList<std::span<Warp>> byBlock(QList<Warp>& warps) {
    QList<std::span<Warp>> blocks;
    for (Warp& warp : warps) {
        const bool continues = !blocks.isEmpty() && blocks.last().front().kernel == warp.kernel &&
                               blocks.last().front().block == warp.block;
        if (continues)
            blocks.last() = {blocks.last().data(), blocks.last().size() + 1};
        else
            blocks << std::span(&warp, 1);
    }
    return blocks;
}

QSet<quint64> addressesIn(std::span<Warp> block) {
    QSet<quint64> addresses;
    for (const Warp& warp : block)
        for (const Branch& branch : warp.branches)
            addresses << branch.pc;
    return addresses;
}

} // namespace

void BarrierReader::mark(QList<Warp>& warps) {
    const std::set<Arrival> earlier = std::exchange(arrivals_, {});
    QList<Warp*> suspects;
    QSet<quint64> addresses;
    for (const std::span<Warp> block : byBlock(warps)) {
        const QSet<quint64> own = addressesIn(block);
        for (Warp& warp : block) {
            const Arrival arrival{warp.device, warp.sm, warp.slot, warp.branches.first().pc};
            if (own.size() == 1 || earlier.contains(arrival))
                arrivals_.insert(arrival);
            else if (warp.state == WarpState::Running)
                suspects << &warp;
        }
        if (own.size() > 1)
            addresses += own;
    }
    const QSet<quint64> afterBarriers = thoseAfterBarriers(addresses.values());
    for (Warp* warp : std::as_const(suspects))
        for (Branch& branch : warp->branches)
            branch.isAtBarrier = afterBarriers.contains(branch.pc);
}

// From the PTX that a module carries, which is quicker than starting the disassembler.
QSet<quint64> BarrierReader::thoseAfterBarriers(const QList<quint64>& addresses) {
    const QList<prose::Symbol> symbols = prose::symbolsAt(gdb_, addresses);
    QSet<quint64> found;
    for (qsizetype index = 0; index < addresses.size(); ++index) {
        const QString& path = symbols[index].objectFile;
        const auto read = [&path] {
            ptx::Cubin module(path);
            return ptx::addressesAfterBarriers(module);
        };
        if (!afterBarriersByModule_.contains(path))
            afterBarriersByModule_[path] = attempt(read).valueOr({});
        if (afterBarriersByModule_[path].contains(addresses[index]))
            found << addresses[index];
    }
    return found;
}

} // namespace warplight
