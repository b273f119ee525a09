#pragma once

#include "engine/gdb/connection.h"

#include <QSet>
#include <set>

namespace warplight {

// Finds the threads that wait at a barrier. The GPU does not say who waits, and such a thread's address is already that
// of the next instruction. So a thread counts as waiting if it stands behind a barrier while a part of its block does
// not, unless its whole block has been seen there and only single warps have been stepped since.
class BarrierReader {
public:
    explicit BarrierReader(Connection& gdb) : gdb_(gdb) {}

    // The warps are sorted by block.
    void mark(QList<Warp>& warps);
    // For when all warps have run.
    void forgetArrivals() { arrivals_.clear(); }

private:
    using Arrival = std::tuple<int, int, int, quint64>; // A warp's device, SM and slot, and its address.

    QSet<quint64> thoseAfterBarriers(const QList<quint64>& addresses);

    Connection& gdb_;
    QHash<QString, QSet<quint64>> afterBarriersByModule_;
    std::set<Arrival> arrivals_;
};

} // namespace warplight
