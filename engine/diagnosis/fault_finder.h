#pragma once

#include "engine/cuda/lane_reader.h"
#include "engine/diagnosis/memory_access.h"

namespace warplight {

// A GPU exception names a warp. This finds the lane that caused it, and gives it the focus.
class FaultFinder {
public:
    FaultFinder(Debuggee& debuggee, Navigator& navigator, LaneReader& lanes, HostMap& hostMap)
        : debuggee_(debuggee), navigator_(navigator), lanes_(lanes), hostMap_(hostMap) {}

    Finding explain(const QString& exception);

private:
    enum class Whose { Gpus, Hosts, Nobodys };
    struct Culprit {
        Dim3 thread;
        QString evidence;
        quint64 address = 0;
    };
    struct Verdict {
        Dim3 thread;
        QString sentence;
    };

    Finding explainStackOverflow();
    void addBuffersOfLaunch(Finding& finding) const;
    QString aboutDynamicSharedMemory() const;
    std::optional<MemoryAccess> faultingAccess();
    std::optional<Verdict> findBadAddress(const std::optional<MemoryAccess>& access, bool misaligned,
                                          const Place& place);
    std::optional<Verdict> judgeAddresses(QList<Culprit> lanes, const MemoryAccess& access, bool misaligned);
    std::optional<Verdict> suspectAnElement(const Place& place);
    std::optional<Verdict> suspectAHostPointer(const QList<Culprit>& lanes, const Place& place);
    // The sentence takes the thread, the block and the evidence.
    Verdict blame(const Culprit& culprit, const QString& sentence) const;
    // Each active lane's, if its registers still hold it.
    QList<Culprit> addressesUsed(const MemoryAccess& access);
    std::optional<Culprit> bySubscript(const Place& place, Whose wanted);
    std::optional<Culprit> byOutlier();
    std::optional<Culprit> byUpperHalf(MemoryAccess access);
    Whose ownerOf(quint64 address, AddressSpace space = AddressSpace::Generic);
    QString whereIs(quint64 address) const;

    Debuggee& debuggee_;
    Navigator& navigator_;
    LaneReader& lanes_;
    HostMap& hostMap_;
};

} // namespace warplight
