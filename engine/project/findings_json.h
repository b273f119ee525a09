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
NotChecked notCheckedIn(const QJsonValue& entry);
QJsonObject coverageAsJson(const CheckOutcome& outcome);

constexpr qint64 maxReportSize = 256 << 20;

struct SavedFindings {
    std::optional<CheckOutcome> outcome; // Nothing if no report could be read.
    QStringList problems;                // A sentence for each that could not.
};

// The findings of these reports together, with equal ones merged.
SavedFindings readFindings(const QStringList& reports);

} // namespace warplight
