#pragma once

#include "engine/api/result.h"
#include "engine/api/stop.h"

#include <QStringList>

namespace warplight {

// What a run is checked for.
struct CheckSettings {
    QStringList checks;       // Of checkNames(). Empty for a run without checks.
    QStringList kernels;      // Names with wildcards. Empty for all.
    QStringList ignoredLines; // "FILE:LINE", where the file may be the end of a path.

    bool covers(const QString& kernel) const;
    bool ignores(const Place& place) const;
    bool operator==(const CheckSettings&) const = default;
};

QStringList checkNames();
// In the same order.
QStringList checkLabels();
// Those that "all" stands for.
QStringList usualChecks();
// If not, a launch is seen in full once its buffers are.
bool looksInsideKernels(const QString& check);
// Reads a list with commas or spaces.
Result<QStringList> checksNamed(const QString& text);
// Adds the finding to an equal one if there is one, and otherwise to the list. Returns whether it is new.
bool mergeFinding(QList<Finding>& findings, const Finding& finding);

} // namespace warplight
