#pragma once

#include "engine/cuda/lane_reader.h"
#include "engine/diagnosis/memory_access.h"

namespace warplight {

// A GPU exception names a warp. This finds the lane that caused it, and gives it the focus.
class FaultFinder {
public:
    FaultFinder(Debuggee& debuggee, Navigator& navigator, LaneReader& lanes)
        : debuggee_(debuggee), navigator_(navigator), lanes_(lanes) {}

    Finding explain(const QString& exception);

private:
    struct Culprit {
        Dim3 thread;
        QString evidence;
        quint64 address = 0;
    };

    std::optional<MemoryAccess> faultingAccess();
    QList<Culprit> byAddress(const MemoryAccess& access, bool misaligned);
    std::optional<Culprit> bySubscript(const Place& place);
    std::optional<Culprit> byOutlier();
    // Of an address that cannot be read as a global one.
    bool isWild(quint64 address, bool readsAsGeneric) const;
    QString whereIs(quint64 address) const;

    Debuggee& debuggee_;
    Navigator& navigator_;
    LaneReader& lanes_;
};

} // namespace warplight
