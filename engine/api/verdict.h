#pragma once

#include "engine/api/stop.h"

// The sentences that sum a checked run up. They never call clean what the checks have not seen.
namespace warplight {

// How the program has ended, or how it stands.
struct Ending {
    bool isOver = false;
    QStringList troubles; // Such as "Exited with status 1". Several where reports are merged.

    static Ending of(const Stop& stop);
};

// Adds another process's or report's.
void mergeOutcome(CheckOutcome& outcome, const CheckOutcome& other);
QString verdictOf(const CheckOutcome& outcome, const Ending& ending);

// One for each kernel and reason, with the checks in a list.
QList<NotChecked> groupedByReason(const QList<NotChecked>& list);
// The short name of its kernel.
QString titleOf(const NotChecked& entry);

} // namespace warplight
