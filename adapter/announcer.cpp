#include "adapter/announcer.h"

#include "adapter/places.h"
#include "engine/project/findings_json.h"

#include <QJsonArray>

namespace warplight::dap {
namespace {

QString sentencesOf(const Stop& stop) {
    QStringList sentences;
    for (const Finding& finding : stop.findings)
        sentences << finding.message;
    return sentences.isEmpty() ? stop.description : sentences.join('\n');
}

} // namespace

Announcer::Announcer(Client& client, Session& session) : client_(client), session_(session) {
    connect(&session, &Session::printed, this, [this](const QString& text, qint64 droppedBytes) {
        if (droppedBytes > 0)
            client_.print(tr("%L1 bytes of output came too fast to be shown.").arg(droppedBytes));
        client_.notify("output", {{"category", "stdout"}, {"output", text}});
    });
    connect(&session, &Session::consolePrinted, this, [this](const QString& text) {
        client_.notify("output", {{"category", "console"}, {"output", text}});
    });
    connect(&session, &Session::warned, this, [this](const QString& text) { client_.print(text); });
    connect(&session, &Session::silenceChanged, this, [this](bool isSilent) {
        if (isSilent)
            client_.print(tr("The debugger has stopped answering."), true);
    });
    connect(&session, &Session::progressChanged, this, &Announcer::announceProgress);
    connect(&session, &Session::stateChanged, this, &Announcer::announceProgress);
}

void Announcer::announceProgress() {
    const QString& text = session_.progress();
    const bool wasInProgress = std::exchange(isInProgress_, showsProgress_ && !text.isEmpty());
    QJsonObject body{{"progressId", "session"}, {"message", text}};
    if (isInProgress_ && !wasInProgress) {
        body["title"] = "Warplight";
        client_.notify("progressStart", body);
    } else if (wasInProgress) {
        client_.notify(isInProgress_ ? "progressUpdate" : "progressEnd", body);
    }
}

void Announcer::announceFindings() {
    const Stop& stop = session_.stop();
    const CheckOutcome outcome = stop.checks.value_or(CheckOutcome{});
    const auto announced = [this](const QList<Finding>& findings, const char* category) {
        QSet<QString> listed;
        QJsonArray array;
        for (const Finding& finding : findings) {
            if (!listed.contains(finding.message))
                array << toJson(finding);
            if (!printedFindings_.contains(finding.message))
                client_.notify("output",
                               withPlace({{"category", category}, {"output", finding.message + '\n'}}, finding.place));
            listed << finding.message;
            printedFindings_ << finding.message;
        }
        return array;
    };
    const QJsonArray findings = announced(outcome.findings + stop.findings, "stderr");
    const QJsonArray notes = announced(outcome.notes, "console");
    if (!findings.isEmpty() || !notes.isEmpty())
        client_.notify("warplight/findings", {{"findings", findings}, {"notes", notes}});
}

QString Announcer::reasonOfStop() const {
    const Stop& stop = session_.stop();
    const auto hit = std::ranges::find(session_.breakpoints(), stop.breakpoint, &Breakpoint::id);
    const bool isOnData = hit != session_.breakpoints().end() && hit->kind == BreakpointKind::Data;
    switch (stop.reason) {
    case StopReason::Breakpoint:
        return isOnData ? "data breakpoint" : "breakpoint";
    case StopReason::Step:
        return "step";
    case StopReason::Paused:
        return "pause";
    default:
        return "exception";
    }
}

void Announcer::announceStop(int threadId, bool isAtEntry) {
    const Stop& stop = session_.stop();
    announceFindings();
    QJsonObject body{{"reason", isAtEntry ? "entry" : reasonOfStop()},
                     {"description", stop.description},
                     {"threadId", threadId},
                     {"allThreadsStopped", true}};
    if (body["reason"] == "exception")
        body["text"] = sentencesOf(stop);
    if (stop.breakpoint != 0)
        body["hitBreakpointIds"] = QJsonArray{stop.breakpoint};
    if (const std::optional<GpuThread>& thread = session_.selection().focus.gpu)
        body["focus"] = withThread({}, thread);
    client_.notify("stopped", body);
}

QJsonObject Announcer::exceptionInfo() const {
    const Stop& stop = session_.stop();
    return {{"exceptionId", stop.findings.isEmpty() ? stop.description : stop.findings.first().kind},
            {"description", sentencesOf(stop)},
            {"breakMode", "always"}};
}

void Announcer::announceEnd(const event::Ended& how) {
    announceFindings();
    if (!how.failure.isEmpty())
        client_.print(how.failure, true);
    if (how.exit && how.exit->checks)
        client_.print(how.exit->checks->summary);
    if (how.exit)
        client_.notify("exited", {{"exitCode", how.exit->exitCode}});
    client_.notify("terminated");
}

} // namespace warplight::dap
