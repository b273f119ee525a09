#pragma once

#include "engine/cuda/gpu_reader.h"
#include "engine/cuda/memory_reader.h"
#include "engine/diagnosis/memory_access.h"

namespace warplight {

// An mbarrier is a word of shared memory that counts down arrivals and copied bytes, and then begins its next phase.
// This is the word as sm_90 lays it out.
struct MbarrierState {
    qint64 expectedArrivals = 0;
    qint64 missingArrivals = 0;
    qint64 missingBytes = 0;
    int phase = 0; // Only its parity is kept.

    // Nothing if the word is not that of a barrier which lacks something.
    static std::optional<MbarrierState> from(quint64 word);
};

// Finds the warps that poll an mbarrier, and says what that barrier still lacks. Leaves the focus where it was.
class MbarrierWaits {
public:
    MbarrierWaits(Debuggee& debuggee, Navigator& navigator, GpuReader& gpu, MemoryReader& memory)
        : debuggee_(debuggee), navigator_(navigator), gpu_(gpu), memory_(memory) {}

    QList<Finding> find();
    // For the focused thread, which may have given up waiting.
    QList<Finding> findBeforeTrap(const Finding& trap);

private:
    bool mayPoll(quint64 pc);
    std::optional<Finding> explain(const GpuThread& thread);
    std::optional<MbarrierState> polledNearby();
    std::optional<MbarrierState> polledBeforeTrap();
    std::optional<MbarrierState> stateIfAwaited(const std::optional<BarrierPoll>& poll);
    std::optional<MbarrierState> awaitedByCaller();
    // By their offsets in the block's shared memory.
    QMap<qint64, MbarrierState> wordsLikeBarriers();
    QByteArray sharedMemoryOfBlock();
    std::optional<quint64> numberOf(const QString& expression);

    Debuggee& debuggee_;
    Navigator& navigator_;
    GpuReader& gpu_;
    MemoryReader& memory_;
    QHash<QString, bool> modulePolls_;
};

} // namespace warplight
