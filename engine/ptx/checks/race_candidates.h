#pragma once

#include "engine/ptx/checks/check_writer.h"

namespace warplight::ptx {

// The instructions of a function whose accesses could race. The others need no check.
struct RaceCandidates {
    QSet<qsizetype> inShared;
    QSet<qsizetype> inGlobal;
    QSet<qsizetype> writtenReads; // Of global memory that the kernel may write. Some are left to that write's check.
};

// Also fills in what the agent must know about those in global memory.
RaceCandidates raceCandidatesOf(CheckWriter& writer);
// When the access is over.
agent::Completion completionOf(const Statement& instruction, const Access& access, const CheckPlan& plan);

// For a kernel's registers: a bit for each of the pointers that its value may be computed from. They are added to the
// list while there is room.
constexpr uint32_t unknownPointer = 1U << std::tuple_size_v<decltype(agent::RaceNeeds::pointers)>;
QHash<QByteArray, uint32_t> pointerSourcesOf(const Function& kernel, QList<agent::ArgumentPointer>& pointers);

} // namespace warplight::ptx
