#include "engine/project/findings_json.h"

#include "engine/api/checks.h"
#include "engine/api/text.h"
#include "engine/api/verdict.h"
#include "engine/project/fields.h"

#include <QFileInfo>

namespace warplight {
namespace {

Dim3 coordinatesIn(const QJsonValue& triple) {
    return {quint32(triple[0].toInteger()), quint32(triple[1].toInteger()), quint32(triple[2].toInteger())};
}

Place placeIn(const QJsonValue& object) {
    return {object["function"].toString(), object["file"].toString(), object["line"].toInt()};
}

std::optional<GpuThread> threadIn(const QJsonValue& object) {
    if (!object["thread"].isArray())
        return std::nullopt;
    return GpuThread{-1, coordinatesIn(object["block"]), coordinatesIn(object["thread"])};
}

Finding findingIn(const QJsonValue& object) {
    constexpr qint64 greatestCount = qint64(1) << 48; // So that no sum overflows.
    if (!object["kind"].isString() || !object["message"].isString())
        throw Failure(Tr::tr("A finding lacks its “kind” or its “message”."));
    Finding finding{object["kind"].toString(), object["message"].toString(), placeIn(object)};
    finding.thread = threadIn(object);
    finding.test = object["test"].toString();
    finding.count = std::clamp<qint64>(object["count"].toInteger(), 1, greatestCount);
    if (object["other"].isObject())
        finding.other = {placeIn(object["other"]), threadIn(object["other"])};
    return finding;
}

struct SavedReport {
    CheckOutcome outcome;
    Ending ending;
};

SavedReport readReport(const QString& path) {
    constexpr qint64 greatestCount = qint64(1) << 40; // So that no sum overflows.
    const auto countIn = [&](const QJsonValue& value) {
        return std::clamp<qint64>(value.toInteger(), 0, greatestCount);
    };
    if (const QFileInfo file(path); file.isFile() && file.size() == 0)
        throw Failure(Tr::tr("It is empty."));
    const QJsonObject report = readJsonDocument(path, maxReportSize).object();
    if (!report["version"].isDouble() || !report["stop"].isObject())
        throw Failure(Tr::tr("It is not a JSON report of Warplight's."));
    CheckOutcome outcome{.summary = report["checked"].toString()};
    for (const auto& finding : report["findings"].toArray())
        outcome.findings << findingIn(finding);
    for (const auto& note : report["notes"].toArray())
        outcome.notes << findingIn(note);
    for (const auto& entry : report["not_checked"].toArray())
        outcome.notChecked << notCheckedIn(entry);
    const QJsonValue coverage = report["coverage"];
    outcome.launches = countIn(coverage["launches"]);
    for (const QString& check : checkNames())
        if (coverage[check].isObject())
            outcome.coverage << CheckCoverage{check, countIn(coverage[check]["inside"]),
                                              countIn(coverage[check]["at_buffers"])};
    const QJsonValue stop = report["stop"];
    const bool hasFailed = stop["exit_code"].toInt() != 0 ||
                           QStringList{"fault", "assert", "exception", "signal"}.contains(stop["reason"].toString());
    return {outcome,
            {stop["reason"] == "exited", hasFailed ? QStringList{stop["description"].toString()} : QStringList()}};
}

NotChecked unknownPart(const QString& reason) {
    return {NotChecked::anyKernel, usualChecks().join(", "), reason};
}

} // namespace

QJsonArray toJson(Dim3 value) {
    return {qint64(value.x), qint64(value.y), qint64(value.z)};
}

QJsonObject toJson(const Place& place) {
    QJsonObject object;
    if (!place.function.isEmpty())
        object["function"] = place.function;
    if (!place.file.isEmpty()) {
        object["file"] = place.file;
        object["line"] = place.line;
    }
    return object;
}

QJsonObject withThread(QJsonObject object, const std::optional<GpuThread>& thread) {
    if (thread) {
        object["block"] = toJson(thread->block);
        object["thread"] = toJson(thread->thread);
    }
    return object;
}

QJsonObject toJson(const Finding& finding) {
    QJsonObject object = withThread(toJson(finding.place), finding.thread);
    object["kind"] = finding.kind;
    object["message"] = finding.message;
    if (finding.launch && finding.launch->ordinal > 0)
        object["launch"] = finding.launch->ordinal;
    if (!finding.test.isEmpty())
        object["test"] = finding.test;
    if (finding.count > 0)
        object["count"] = finding.count;
    if (finding.other)
        object["other"] = withThread(toJson(finding.other->place), finding.other->thread);
    return object;
}

QJsonArray toJson(const QList<NotChecked>& list) {
    QJsonArray array;
    for (const NotChecked& each : list)
        array << QJsonObject{{"kernel", each.kernel}, {"check", each.check}, {"reason", each.reason}};
    return array;
}

NotChecked notCheckedIn(const QJsonValue& entry) {
    return {entry["kernel"].toString(), entry["check"].toString(), entry["reason"].toString()};
}

QJsonObject coverageAsJson(const CheckOutcome& outcome) {
    QJsonObject object{{"launches", outcome.launches}};
    for (const CheckCoverage& each : outcome.coverage)
        object[each.check] = QJsonObject{{"inside", each.inside}, {"at_buffers", each.atBuffers}};
    return object;
}

SavedFindings readFindings(const QStringList& reports) {
    SavedFindings saved;
    CheckOutcome merged;
    Ending ending{true};
    for (const QString& path : reports) {
        const Result<SavedReport> report = attempt([&] { return readReport(path); });
        if (!report) {
            saved.problems << Tr::tr("Cannot open the report %1. %2").arg(path, report.error());
            merged.notChecked << unknownPart(saved.problems.last());
            continue;
        }
        mergeOutcome(merged, report->outcome);
        if (report->outcome.coverage.isEmpty())
            merged.notChecked << unknownPart(Tr::tr("The report %1 does not count what was checked. %2")
                                                 .arg(path, report->outcome.summary.section(". ", 0, 0))
                                                 .trimmed());
        ending.isOver &= report->ending.isOver;
        ending.troubles << report->ending.troubles;
        merged.summary = report->outcome.coverage.isEmpty() ? QString() : report->outcome.summary;
    }
    if (saved.problems.size() == reports.size())
        return saved;
    ending.troubles.removeDuplicates();
    if (reports.size() > 1 || merged.summary.isEmpty())
        merged.summary =
            Tr::tr("%L1 of %L2 reports were read.").arg(reports.size() - saved.problems.size()).arg(reports.size()) +
            ' ' + verdictOf(merged, ending);
    saved.outcome = merged;
    return saved;
}

} // namespace warplight
