#pragma once

#include "engine/api/gpu_state.h"
#include "engine/cuda/gpu_reader.h"
#include "engine/cuda/lane_reader.h"
#include "engine/cuda/memory_reader.h"

namespace warplight {

// The text of the assertion that the driver has printed for this thread, or an empty string.
QString assertionIn(const QString& output, const GpuThread& thread);

// Says what went wrong at a stop, where, and what to do about it. May move the focus to the thread concerned.
class Diagnosis {
public:
    Diagnosis(Debuggee& debuggee, Navigator& navigator, GpuReader& gpu, LaneReader& lanes, HostMap& hostMap,
              MemoryReader& memory)
        : debuggee_(debuggee), navigator_(navigator), gpu_(gpu), lanes_(lanes), hostMap_(hostMap), memory_(memory) {}

    QList<Finding> findingsAt(const Stop& stop);

private:
    QList<Finding> callOfTrap();
    Finding failedAssert() const;
    Finding apiError(const Stop& stop) const;
    QList<Finding> missingDebugInfo();

    Debuggee& debuggee_;
    Navigator& navigator_;
    GpuReader& gpu_;
    LaneReader& lanes_;
    HostMap& hostMap_;
    MemoryReader& memory_;
};

// Who waits at a barrier, and for whom, in a kernel that has been paused.
QList<Finding> findBarrierWaits(const GpuState& state);

} // namespace warplight
