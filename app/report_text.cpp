#include "app/report.h"
#include "app/report_stacks.h"
#include "engine/api/function_names.h"
#include "engine/api/terminal_text.h"
#include "engine/api/verdict.h"
#include "engine/project/findings_json.h"

#include <QJsonArray>

namespace warplight {
namespace {

QString placeText(const QJsonObject& place) {
    const QString function = shortName(place["function"].toString());
    return place.contains("file")
               ? Tr::tr("%1 at %2:%3").arg(function, place["file"].toString(), QString::number(place["line"].toInt()))
               : function;
}

// Of a long run of a library's frames, the first and the last are kept.
QString stackText(const QString& title, const QJsonValue& stack) {
    constexpr qsizetype longestRun = 3;
    const QJsonArray frames = stack.toArray();
    QString text;
    for (qsizetype index = 0; index < frames.size(); ++index) {
        text += "  " + placeText(frames[index].toObject()) + '\n';
        qsizetype end = index;
        while (frames.at(end)["library"].toBool())
            ++end;
        if (end - index > longestRun) {
            text += "  " + Tr::tr("… %1 frames of libraries").arg(end - index - 2) + '\n';
            index = end - 2;
        }
    }
    return text.isEmpty() ? text : '\n' + title + '\n' + text;
}

QString tripleText(const QJsonValue& triple) {
    return '(' + QVariant(triple.toArray().toVariantList()).toStringList().join(',') + ')';
}

QString findingText(const QJsonValue& finding) {
    const qint64 count = finding["count"].toInteger();
    return finding["message"].toString() + (count > 1 ? ' ' + Tr::tr("(%L1 times)").arg(count) : QString());
}

QString watchText(const QJsonValue& watch) {
    QStringList lanes;
    for (const auto& lane : watch["lanes"].toArray())
        lanes << lane.toString("-");
    return watch["value"].toString('<' + watch["error"].toString() + '>') +
           (lanes.isEmpty() ? "" : "\n    " + Tr::tr("lanes: %1").arg(lanes.join(' ')));
}

QString logText(const QJsonValue& row) {
    QStringList parts{row["file"].toString().section('/', -1) + ':' + QString::number(row["line"].toInt())};
    if (const QJsonValue rank = row["process"]["rank"]; rank.isDouble())
        parts << Tr::tr("rank %1").arg(rank.toInt());
    if (row["block"].isArray())
        parts << Tr::tr("block %1, thread %2").arg(tripleText(row["block"]), tripleText(row["thread"]));
    const QJsonObject values = row["values"].toObject();
    for (const QString& expression : values.keys())
        parts << expression + " = " + values[expression].toString();
    return parts.join("  ");
}

} // namespace

QString reportAsText(const QJsonObject& report) {
    const QJsonObject stop = report["stop"].toObject();
    QString text = stop["description"].toString() + (stop.contains("function") ? ": " + placeText(stop) : "") + '\n';
    if (const QJsonValue rank = report["process"]["rank"]; rank.isDouble())
        text += Tr::tr("Rank: %1\n").arg(rank.toInt());
    if (report.contains("test"))
        text += Tr::tr("Test: %1\n").arg(report["test"].toString());
    if (const QJsonValue focus = report["focus"]; focus.isObject())
        text +=
            Tr::tr("Focus: %1, block %2, thread %3\n")
                .arg(shortName(focus["kernel"].toString()), tripleText(focus["block"]), tripleText(focus["thread"]));
    const auto section = [&](const QString& title, const char* key,
                             const std::function<QString(const QJsonValue&)>& line) {
        QString body;
        const QJsonObject named = report[key].toObject();
        for (const QString& name : named.keys())
            body += "  " + name + " = " + line(named[name]) + '\n';
        for (const auto& item : report[key].toArray())
            body += "  " + line(item) + '\n';
        text += body.isEmpty() ? body : '\n' + title + '\n' + body;
    };
    text += stacksAsText(report);
    section(Tr::tr("Findings"), "findings", findingText);
    section(Tr::tr("Notes"), "notes", findingText);
    if (report.contains("checked"))
        text += '\n' + report["checked"].toString() + '\n';
    QList<NotChecked> notChecked;
    for (const auto& item : report["not_checked"].toArray())
        notChecked << notCheckedIn(item);
    if (!notChecked.isEmpty())
        text += '\n' + Tr::tr("Not checked") + '\n';
    for (const NotChecked& entry : groupedByReason(notChecked))
        text += QString("  %1, %2: %3\n").arg(titleOf(entry), entry.check, entry.reason);
    section(Tr::tr("Breakpoints"), "breakpoints", [](const QJsonValue& breakpoint) {
        return (breakpoint["location"].toString() + "  " + breakpoint["note"].toString()).trimmed();
    });
    section(Tr::tr("Rebuilt"), "rebuilt", [](const QJsonValue& kernel) { return kernel.toString(); });
    section(Tr::tr("Log"), "log", logText);
    if (const qint64 dropped = report["log_dropped_rows"].toInteger(); dropped > 0)
        text += "  " + Tr::tr("Later rows that were not kept: %L1").arg(dropped) + '\n';
    if (const QJsonValue writer = report["writer"]; writer.isObject())
        text += '\n' + writer["message"].toString() + '\n';
    text += launchAsText(report);
    if (const QJsonValue comparison = report["comparison"]; comparison.isObject())
        text += '\n' + comparison["summary"].toString() + '\n';
    section(Tr::tr("History"), "history", [](const QJsonValue& values) {
        QStringList parts;
        for (const auto& each : values.toArray())
            parts << Tr::tr("%1 (line %2)")
                         .arg(each.toObject()["value"].toString(), QString::number(each.toObject()["line"].toInt()));
        return parts.join(", ");
    });
    const bool standsInPython = stop["side"] == "host" && stop["file"].toString().endsWith(".py");
    if (!standsInPython)
        text += stackText(Tr::tr("Call stack"), report["frames"]);
    if (report["frames_truncated"].toBool())
        text += "  " + Tr::tr("… and more frames, which are not listed") + '\n';
    section(Tr::tr("Recording"), "recording", [](const QJsonValue& value) { return value.toVariant().toString(); });
    text += report.contains("launch_frames") ? stackText(Tr::tr("Launched from"), report["launch_frames"])
                                             : stackText(Tr::tr("Python"), report["python_frames"]);
    section(Tr::tr("Trace: start and duration in µs"), "trace", [](const QJsonValue& event) {
        const QString duration =
            event["duration_ns"].isDouble() ? QString::number(event["duration_ns"].toDouble() / 1000, 'f', 1) : "-";
        return QString("%1 %2  ").arg(event["start_ns"].toDouble() / 1000, 12, 'f', 1).arg(duration, 10) +
               event["name"].toString() +
               (event["code"].isDouble() ? ": " + cudaErrorName(event["code"].toInt()) : QString());
    });
    section(Tr::tr("Locals"), "locals", [](const QJsonValue& value) { return value.toString(); });
    section(Tr::tr("Watches"), "watches", watchText);
    section(Tr::tr("Kernels"), "kernels", [](const QJsonValue& kernel) {
        return Tr::tr("%1: grid %2, block %3, resident blocks: %4")
            .arg(shortName(kernel["name"].toString()), tripleText(kernel["grid"]), tripleText(kernel["block"]),
                 QString::number(kernel["resident_blocks"].toInteger()));
    });
    section(Tr::tr("Threads by line"), "groups", [](const QJsonValue& group) {
        return QString("%1  ").arg(group["threads"].toInteger(), 7) + placeText(group.toObject());
    });
    if (const QString output = report["output"].toString(); !output.isEmpty())
        text += '\n' + Tr::tr("Output") + '\n' + withoutTerminalCodes(output);
    return text;
}

} // namespace warplight
