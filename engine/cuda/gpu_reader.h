#pragma once

#include "engine/cuda/barrier_reader.h"
#include "engine/gdb/navigator.h"

#include <QSet>

namespace warplight {

// Reads every resident warp, once for each stop.
class GpuReader {
public:
    GpuReader(Debuggee& debuggee, Navigator& navigator) : debuggee_(debuggee), navigator_(navigator) {}

    // `exception` is empty unless the stop is a fault.
    void arrive(const QString& exception, const QSet<quint64>& breakpointAddresses);
    // Every warp may have moved, and not only the one that was stepped.
    void noteFreeRun() { barriers_.forgetArrivals(); }
    const QString& exception() const { return exception_; }
    const GpuState& state();

private:
    QList<Warp> warpsByHelper();
    QList<Warp> warpsByMi(const QList<Device>& devices);
    void readLanesByMi(QList<Warp>& warps, const QList<qsizetype>& wanted);
    void locate(GpuState& state);

    Debuggee& debuggee_;
    Navigator& navigator_;
    BarrierReader barriers_{debuggee_.gdb};
    QString exception_;
    QSet<quint64> breakpointAddresses_;
    std::optional<GpuState> state_;
};

} // namespace warplight
