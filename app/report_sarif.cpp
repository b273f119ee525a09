// The report in SARIF 2.1.0, the format in which CI systems take the results of analysers.

#include "app/report.h"

#include <QDir>
#include <QJsonArray>
#include <QUrl>

namespace warplight {
namespace {

constexpr const char* rootId = "SRCROOT";

// Single braces would be taken for placeholders.
QJsonObject messageOf(QString text) {
    return {{"text", text.replace('{', "{{").replace('}', "}}")}};
}

// CI systems show a finding beside its code only if the path starts at the checkout.
QJsonObject artifactOf(const QString& file) {
    const QString relative = QDir::current().relativeFilePath(file);
    if (relative.startsWith("../"))
        return {{"uri", QUrl::fromLocalFile(QFileInfo(file).absoluteFilePath()).toString(QUrl::FullyEncoded)}};
    return {{"uri", QString::fromLatin1(QUrl::toPercentEncoding(relative, "/"))}, {"uriBaseId", rootId}};
}

QJsonArray locationsOf(const QJsonValue& place) {
    QJsonObject location;
    if (const QString file = place["file"].toString(); !file.isEmpty()) {
        QJsonObject physical{{"artifactLocation", artifactOf(file)}};
        if (place["line"].toInt() > 0)
            physical["region"] = QJsonObject{{"startLine", place["line"]}};
        location["physicalLocation"] = physical;
    }
    if (place["function"].isString())
        location["logicalLocations"] = QJsonArray{QJsonObject{{"name", place["function"]}, {"kind", "function"}}};
    return location.isEmpty() ? QJsonArray() : QJsonArray{location};
}

QJsonObject resultOf(const QJsonValue& finding, const char* level) {
    QJsonObject result{{"ruleId", finding["kind"]},
                       {"level", level},
                       {"message", messageOf(finding["message"].toString())},
                       {"locations", locationsOf(finding)}};
    if (finding["other"].isObject())
        result["relatedLocations"] = locationsOf(finding["other"]);
    if (finding["count"].isDouble())
        result["occurrenceCount"] = finding["count"];
    return result;
}

QJsonArray resultsOf(const QJsonObject& report) {
    static const QStringList adviceKinds{"no-debug-info", "breakpoint-never-hit"};
    static const QStringList failures{"fault", "assert", "api-error", "signal"};
    QJsonArray results;
    bool hasError = false;
    for (const auto& finding : report["findings"].toArray()) {
        const bool isAdvice = adviceKinds.contains(finding[u"kind"].toString());
        results << resultOf(finding, isAdvice ? "note" : "error");
        hasError |= !isAdvice;
    }
    for (const auto& note : report["notes"].toArray())
        results << resultOf(note, "warning");
    QJsonObject stop = report["stop"].toObject();
    if (!hasError && failures.contains(stop["reason"].toString())) {
        stop["kind"] = stop.value("reason");
        stop["message"] = stop.value("description");
        results << resultOf(stop, "error");
    }
    return results;
}

QJsonArray rulesOf(const QJsonArray& results) {
    QJsonArray rules;
    for (const auto& result : results)
        if (const QJsonObject rule{{"id", result[u"ruleId"]}}; !rules.contains(rule))
            rules << rule;
    return rules;
}

// No result does not mean that the program is clean, so these say what has been seen.
QJsonArray notificationsOf(const QJsonObject& report) {
    QJsonArray notifications;
    const auto add = [&notifications](const char* level, const QString& text) {
        notifications << QJsonObject{{"level", level}, {"message", messageOf(text)}};
    };
    add("note", report["checked"].toString(report["stop"]["description"].toString()));
    for (const auto& gap : report["not_checked"].toArray())
        add("warning", gap[u"kernel"].toString() + ": " +
                           Tr::tr("Not checked for %1. %2").arg(gap[u"check"].toString(), gap[u"reason"].toString()));
    for (const auto& warning : report["warnings"].toArray())
        add("warning", warning.toString());
    return notifications;
}

} // namespace

QJsonObject reportAsSarif(const QJsonObject& report) {
    const QJsonArray results = resultsOf(report);
    const QJsonObject driver{
        {"name", "Warplight"}, {"version", QCoreApplication::applicationVersion()}, {"rules", rulesOf(results)}};
    const QJsonObject invocation{{"executionSuccessful", true},
                                 {"toolExecutionNotifications", notificationsOf(report)}};
    const QString folder = QDir::current().isRoot() ? QDir::currentPath() : QDir::currentPath() + '/';
    const QJsonObject root{{"uri", QUrl::fromLocalFile(folder).toString(QUrl::FullyEncoded)}};
    const QJsonObject run{{"tool", QJsonObject{{"driver", driver}}},
                          {"invocations", QJsonArray{invocation}},
                          {"originalUriBaseIds", QJsonObject{{rootId, root}}},
                          {"results", results}};
    return {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
            {"version", "2.1.0"},
            {"runs", QJsonArray{run}}};
}

} // namespace warplight
