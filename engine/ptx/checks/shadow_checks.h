#pragma once

#include "engine/ptx/checks/race_candidates.h"

namespace warplight::ptx {

// The code with which accesses keep their shadow memory up to date, for `races` and for `init` in shared memory.
class ShadowChecks {
public:
    explicit ShadowChecks(CheckWriter& writer) : out_(writer), candidates_(raceCandidatesOf(writer)) {}

    // The address is in %wl_offset, and any size that only the running kernel knows is in %wl_size.
    QByteArray inShared(qsizetype index, const Access& access);
    // The address is in %wl_address. For a box, that is its map's.
    QByteArray inGlobal(qsizetype index, const Access& access);
    // For one of the matrices of a wgmma, given as the routines take it.
    QByteArray ofMatrix(qsizetype index, const QByteArrayList& matrix);
    // After each statement, in their order.
    void followLoads(qsizetype index, const QList<Access>& accesses);

private:
    int raceSiteOf(qsizetype index, const Access& access, const QSet<qsizetype>& candidates);
    QByteArray call(const QByteArray& routine, const QByteArrayList& arguments);
    QByteArray digestOf(const Access& access) const;
    QByteArray ofFewWords(qsizetype index, const Access& access, int raceSite, agent::Completion completion);
    QByteArray ofRange(qsizetype index, const Access& access, int raceSite, agent::Completion completion);
    QByteArray ofGlobalWrite(qsizetype index, const Access& access, const QByteArrayList& arguments);
    bool mayBePartOfUpdate(qsizetype index, const Access& access) const;

    CheckWriter& out_;
    RaceCandidates candidates_;
    // For a register: the reads of this basic block that it comes from.
    QHash<QByteArray, QList<qsizetype>> loadsBehind_;
    QHash<qsizetype, QByteArray> keptAddresses_;
};

} // namespace warplight::ptx
