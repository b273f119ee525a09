#pragma once

#include "engine/api/rank_stacks.h"

#include <QJsonObject>

// The merged stacks in a report.
namespace warplight {

// Adds `stacks` and `collectives`, where there are any.
void addMergedStacks(QJsonObject& report, const MergedStacks& merged);
QJsonObject processAsJson(const ProcessId& process);
// The tree, with its heading. Empty if the report has no stacks.
QString stacksAsText(const QJsonObject& report);

} // namespace warplight
