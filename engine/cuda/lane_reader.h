#pragma once

#include "engine/cuda/device_pointers.h"

namespace warplight {

// Evaluates expressions in every lane of the focused warp or block, and leaves the focus where it was.
class LaneReader {
public:
    LaneReader(Debuggee& debuggee, Navigator& navigator, DevicePointers& pointers)
        : debuggee_(debuggee), navigator_(navigator), pointers_(pointers) {}

    Lanes read(const LanesRequest& request);
    // For each of some warps at one address, the active lanes in which a condition holds. Leaves the focus in one of
    // them.
    QList<quint32> lanesWhere(const QString& condition, const QList<Warp>& warps, const GpuState& state);

private:
    // For each lane, one value for each expression; empty for a lane that is in another function.
    using Rows = QList<QList<LaneValue>>;

    void readThroughReferences(QStringList& expressions);
    QStringList scalarsIn(const QString& line);
    Lanes listLanes(bool wholeBlock);
    Rows readByHelper(const QList<Dim3>& threads, const QStringList& expressions);
    Rows readByMi(const QList<Dim3>& threads, const QStringList& expressions);
    LaneValue valueFrom(bool ok, const QString& text) const;
    GpuThread inFocusedBlock(Dim3 thread) const;

    Debuggee& debuggee_;
    Navigator& navigator_;
    DevicePointers& pointers_;
};

} // namespace warplight
