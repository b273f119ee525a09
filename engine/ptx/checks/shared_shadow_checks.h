#pragma once

#include "engine/ptx/checks/race_candidates.h"

namespace warplight::ptx {

// The code with which accesses to shared memory keep its shadow up to date, for `races` and `init`.
class SharedShadowChecks {
public:
    SharedShadowChecks(CheckWriter& writer, const RaceCandidates& candidates)
        : out_(writer), candidates_(candidates.inShared) {}

    // The address is in %wl_offset, and any size that only the running kernel knows is in %wl_size.
    QByteArray ofAccess(qsizetype index, const Access& access);
    // For one of the matrices of a wgmma, given as the routines take it.
    QByteArray ofMatrix(qsizetype index, const QByteArrayList& matrix);

private:
    int raceSiteOf(qsizetype index, const Access& access);
    QByteArray call(const QByteArray& routine, const QByteArrayList& arguments);
    QByteArray ofFewWords(qsizetype index, const Access& access, int raceSite, agent::Completion completion);
    QByteArray ofRange(qsizetype index, const Access& access, int raceSite, agent::Completion completion);

    CheckWriter& out_;
    const QSet<qsizetype>& candidates_;
};

} // namespace warplight::ptx
