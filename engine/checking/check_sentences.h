#pragma once

#include "engine/api/history.h"
#include "engine/ptx/checks/check_pass.h"

namespace warplight {

// All that is known of one site's failures.
struct CheckFailure {
    agent::FindingRecord record{};
    QByteArray kernel;
    ptx::CheckSite site;
    std::optional<ptx::CheckSite> otherSite;
    std::optional<Allocation> buffer; // As it was when the failure was first seen.
    std::optional<Place> usePlace;    // Of an undefined value that was not reported where it was read.
    int runningKernel = -1;           // The debugger's number, if the program has stopped there.
    std::optional<Place> pythonPlace;
    bool usesClocks = false; // The kernel synchronises by other means than __syncthreads().
};

// A check's own part of a finding. findingOf() adds the place, the thread and the launch.
struct FindingWords {
    QString kind;
    QString title;
    QString explanation;
};

#define CHECK(BIT, NAME, PASS, DESCRIBE, ...)                                                                          \
    FindingWords DESCRIBE(const CheckFailure& failure); // NOLINT(readability-redundant-declaration)
#include "engine/protocol/check_list.inc"
#undef CHECK

QString counted(qint64 number);
// "a read"
QString accessText(agent::Touch touch);
// Threads are numbered through the whole grid, block by block.
GpuThread threadNumbered(quint64 number, const std::array<uint32_t, 3>& grid, const std::array<uint32_t, 3>& block);

// The address that the evidence names in global memory, if any.
std::optional<quint64> addressIn(const agent::Evidence& evidence);
// The number of the second site that it names, if any.
std::optional<quint64> otherSiteIn(const agent::Evidence& evidence);
std::optional<quint64> useSiteIn(const agent::Evidence& evidence);
Finding findingOf(const CheckFailure& failure);

} // namespace warplight
