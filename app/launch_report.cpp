#include "app/launch_report.h"

#include "engine/api/function_names.h"
#include "engine/project/causes_json.h"
#include "engine/project/findings_json.h"

#include <QJsonArray>

namespace warplight {
namespace {

QJsonObject contentsAsJson(const LaunchContents& contents) {
    QJsonArray arguments;
    for (const LaunchArgument& each : contents.arguments)
        arguments << QJsonObject{{"name", each.name}, {"type", each.type}, {"value", each.value}};
    QJsonArray buffers;
    for (const auto& [name, allocation, isVariable] : contents.buffers)
        buffers << QJsonObject{{"name", name}, {"address", hexAddress(allocation.address)}, {"bytes", allocation.size}};
    QJsonArray frames;
    for (const Frame& frame : contents.launch.frames)
        frames << toJson(frame.place);
    return {{"kernel", contents.launch.kernel},
            {"architecture", contents.architecture},
            {"grid", toJson(contents.launch.grid)},
            {"block", toJson(contents.launch.block)},
            {"arguments", arguments},
            {"buffers", buffers},
            {"frames", frames},
            {"sources", QJsonArray::fromStringList(contents.sources)}};
}

} // namespace

QString launchAsText(const QJsonObject& report) {
    QString text;
    if (const QJsonValue launch = report["launch"]; launch.isObject()) {
        text += '\n' + Tr::tr("Saved launch of %1").arg(shortName(launch["kernel"].toString())) + '\n';
        for (const QJsonValue each : launch["arguments"].toArray())
            text += QString("  %1 = %2\n").arg(each["name"].toString(), each["value"].toString());
    }
    if (report.contains("cause_summary")) {
        text += '\n' + Tr::tr("Why") + '\n';
        for (const QJsonValue step : report["chain"].toArray())
            text += "  " + step["message"].toString() + '\n';
        text += report["cause_summary"].toString() + '\n';
    }
    return text;
}

LaunchReport::LaunchReport(const Options& options, Session& session) : options_(options), session_(session) {
    connect(&session, &Session::launchOpened, this,
            [this](const LaunchContents& contents) { json_["launch"] = contentsAsJson(contents); });
    connect(&export_, &LaunchExport::finished, this, &LaunchReport::takeFile);
    connect(&search_, &CauseSearch::found, this, [this] {
        const QJsonObject found = toJson(session_.target().sources.mapped(search_.causes()));
        for (const QString& key : found.keys())
            json_[key] = found[key];
        emit finished();
    });
}

void LaunchReport::endRun() {
    hasEndedRun_ = true;
    session_.end();
}

void LaunchReport::finish(const Stop& stop) {
    static const QStringList results{"not-known", "equal", "different"};
    if (QJsonObject launch = json_.value("launch").toObject(); !launch.isEmpty()) {
        launch["result"] = results.value(int(stop.launchResult.value_or(LaunchResult::NotKnown)));
        json_["launch"] = launch;
    }
    if (const std::optional<SaveGoal>& goal = session_.target().goal.save; goal && !json_.contains("saved"))
        return emit failed(tr("Nothing has been saved: the program has ended before launch %1 of a kernel named %2.")
                               .arg(QString::number(goal->ordinal), goal->kernel));
    failure_ = failureOf(stop);
    if (options_.failingLaunchFile.isEmpty())
        return askWhy();
    if (!failure_)
        return emit failed(
            stop.findings.isEmpty()
                ? tr("Nothing has been saved: no launch has failed.")
                : tr("Nothing has been saved: no launch is known for this. %1").arg(stop.findings.first().message));
    complain(tr("The program runs a second time, to save the failing launch as it was beforehand."));
    export_.save(session_.target(), failure_->launches, options_.failingLaunchFile);
}

void LaunchReport::takeFile(const SavedLaunch& saved) {
    if (!saved.error.isEmpty())
        return emit failed(describe(saved));
    complain(describe(saved));
    json_["saved"] = QJsonObject{{"file", saved.file}, {"bytes", saved.bytes}, {"kernel", saved.kernel}};
    if (failure_)
        return askWhy();
    endRun();
    emit savedEarly();
}

void LaunchReport::askWhy() {
    if (options_.asksWhy && !failure_)
        complain(tr(
            "--why has nothing to follow: no launch is known to have faulted, failed an assertion or had a finding."));
    if (!options_.asksWhy || !failure_)
        return emit finished();
    endRun();
    search_.begin(*failure_);
}

} // namespace warplight
