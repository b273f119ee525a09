#pragma once

#include "engine/ptx/checks/race_candidates.h"

namespace warplight::ptx {

// The code with which accesses to global memory look for races.
class GlobalRaceChecks {
public:
    GlobalRaceChecks(CheckWriter& writer, const RaceCandidates& candidates) : out_(writer), candidates_(candidates) {}

    // After the checks of each statement, in their order.
    void followLoads(qsizetype index, const QList<Access>& accesses);
    // The address is in %wl_address. For a box, that is its first element's.
    QByteArray ofAccess(qsizetype index, const Access& access);

private:
    bool mayBePartOfUpdate(qsizetype index, const Access& access) const;
    QByteArray testOfUpdate(qsizetype index, const Access& access);
    QByteArray description(qsizetype index, const Access& access, const QByteArray& site);

    CheckWriter& out_;
    const RaceCandidates& candidates_;
    // For a register: the reads of this basic block that it comes from.
    QHash<QByteArray, QList<qsizetype>> loadsBehind_;
    QHash<qsizetype, QByteArray> keptAddresses_;
};

} // namespace warplight::ptx
