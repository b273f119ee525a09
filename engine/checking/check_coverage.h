#pragma once

#include "engine/api/checks.h"
#include "engine/protocol/journal.h"

#include <QHash>
#include <QMap>

// How much of a run its checks have seen, and why not more.
namespace warplight {

// An image's serial number, and the digest of a kernel's name. Both are 0 for any kernel.
using KernelInImage = std::pair<quint64, quint64>;

// What the engine knows of why launches go unchecked. The agent's journal has the rest.
struct Omissions {
    QHash<quint64, QString> images;
    QHash<KernelInImage, QString> kernels;
    QHash<KernelInImage, QMap<agent::CheckBit, QString>> checks; // For each kernel that has a copy.
};

// CheckBits.
uint32_t maskOf(const CheckSettings& settings);
// An outcome with only its launches, its coverage, and what was not checked.
CheckOutcome coverageOf(const agent::Journal& journal, const CheckSettings& settings, const Omissions& omissions);

} // namespace warplight
