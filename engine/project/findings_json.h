#pragma once

#include "engine/api/result.h"
#include "engine/api/stop.h"

#include <QJsonArray>
#include <QJsonObject>

// Places, threads and findings as the JSON report has them, and the way back.
namespace warplight {

QJsonArray toJson(Dim3 value);
QJsonObject toJson(const Place& place);
QJsonObject withThread(QJsonObject object, const std::optional<GpuThread>& thread);
QJsonObject toJson(const Finding& finding);
QJsonArray toJson(const QList<NotChecked>& list);

// The findings of these reports together, with equal ones merged.
Result<CheckOutcome> readFindings(const QStringList& reports);

} // namespace warplight
