#include "engine/project/findings_json.h"

#include "engine/api/checks.h"
#include "engine/api/text.h"
#include "engine/project/json_file.h"

namespace warplight {
namespace {

Dim3 coordinatesIn(const QJsonValue& triple) {
    return {quint32(triple[0].toInteger()), quint32(triple[1].toInteger()), quint32(triple[2].toInteger())};
}

Place placeIn(const QJsonValue& object) {
    return {object["function"].toString(), object["file"].toString(), object["line"].toInt()};
}

GpuThread threadIn(const QJsonValue& object) {
    return {-1, coordinatesIn(object["block"]), coordinatesIn(object["thread"])};
}

Finding findingIn(const QJsonValue& object) {
    constexpr qint64 greatestCount = qint64(1) << 48; // So that no sum overflows.
    if (!object["kind"].isString() || !object["message"].isString())
        throw Failure(Tr::tr("A finding lacks its “kind” or its “message”."));
    Finding finding{object["kind"].toString(), object["message"].toString(), placeIn(object)};
    if (object["thread"].isArray())
        finding.thread = threadIn(object);
    finding.count = std::clamp<qint64>(object["count"].toInteger(), 1, greatestCount);
    if (object["other"].isObject())
        finding.other = {placeIn(object["other"]), threadIn(object["other"])};
    return finding;
}

void addReport(const QString& path, CheckOutcome& outcome) {
    const QJsonObject report = readJsonFile(path);
    if (!report["version"].isDouble() || !report["stop"].isObject())
        throw Failure(Tr::tr("It is not a JSON report of Warplight's."));
    for (const auto& finding : report["findings"].toArray())
        mergeFinding(outcome.findings, findingIn(finding));
    for (const auto& item : report["not_checked"].toArray()) {
        const QJsonValue entry = item;
        const NotChecked each{entry["kernel"].toString(), entry["check"].toString(), entry["reason"].toString()};
        if (!outcome.notChecked.contains(each))
            outcome.notChecked << each;
    }
    outcome.summary = report["checked"].toString();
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

Result<CheckOutcome> readFindings(const QStringList& reports) {
    CheckOutcome outcome;
    for (const QString& path : reports)
        if (const Result<Done> added = attempt([&] { addReport(path, outcome); }); !added)
            return Error{Tr::tr("Cannot open the report %1. %2").arg(path, added.error())};
    if (reports.size() > 1 || outcome.summary.isEmpty())
        outcome.summary = Tr::tr("Findings in %L1 reports: %L2.").arg(reports.size()).arg(outcome.findings.size());
    return outcome;
}

} // namespace warplight
