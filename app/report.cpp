#include "app/report.h"
#include "app/report_log.h"
#include "app/report_stacks.h"
#include "app/result_file.h"
#include "engine/api/paged_reads.h"
#include "engine/api/signal_names.h"
#include "engine/api/verdict.h"
#include "engine/project/findings_json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTimer>
#include <cstring>

namespace warplight {
namespace {

constexpr int reportVersion = 1;
constexpr qsizetype keptOutput = 1 << 20;

QJsonObject stopAsJson(const Stop& stop) {
    static const QStringList reasons{"breakpoint", "paused", "fault",  "assert", "api-error",
                                     "exception",  "signal", "paused", "exited", "check"};
    QJsonObject object = toJson(stop.place);
    object["reason"] = reasons[int(stop.reason)];
    object["description"] = stop.description;
    if (stop.reason == StopReason::Exited)
        object["exit_code"] = stop.exitCode;
    else
        object["side"] = stop.onDevice ? "device" : "host";
    return object;
}

QJsonObject frameAsJson(const Frame& frame) {
    QJsonObject object = toJson(frame.place);
    if (!frame.usersCode)
        object["library"] = true;
    return object;
}

QJsonArray traceAsJson(const Trace& trace) {
    static const QStringList kinds{"kernel", "copy", "fill", "failure"};
    QJsonArray events;
    for (const TraceEvent& event : trace.events) {
        QJsonObject object{{"kind", kinds.value(int(event.kind))},
                           {"name", trace.names.value(event.name).text},
                           {"start_ns", event.start}};
        if (event.duration >= 0) {
            object["duration_ns"] = event.duration;
            object["stream"] = event.stream;
        }
        if (event.value != 0)
            object[QStringList{"launch", "bytes", "bytes", "code"}.value(int(event.kind))] = event.value;
        events << object;
    }
    return events;
}

QJsonObject breakpointAsJson(const Breakpoint& breakpoint, const BreakpointState& state) {
    static const QStringList bindings{"pending", "bound", "broken"};
    return {{"location", breakpoint.location()},
            {"state", breakpoint.enabled ? bindings.value(int(state.binding)) : "disabled"},
            {"fast", state.fast},
            {"note", state.note}};
}

void appendTo(QJsonObject& object, const char* key, const QJsonValue& item) {
    object[key] = object[key].toArray() << item;
}

} // namespace

Report::Report(Options options) : options_(std::move(options)), session_(options_.machine) {
    Project& project = options_.project;
    project.addMissing(options_.breakpoints);
    project.watches << options_.watches;
    project.watches.removeDuplicates();
    connect(&session_, &Session::stopped, this, &Report::onStopped);
    connect(&session_, &Session::ended, this, &Report::onEnded);
    connect(&session_, &Session::breakpointStatesChanged, this, &Report::checkBreakpoints);
    connect(&session_, &Session::refused, this, [this](const QString& reason) { fail(reason, exitBadUsage); });
    connect(&session_, &Session::silenceChanged, this,
            [this] { fail(tr("The debugger has stopped answering."), exitFailed); });
    connect(&session_, &Session::warned, this, [this](const QString& text) {
        complain(text);
        appendTo(json_, "warnings", text);
    });
    connect(&session_, &Session::rebuilt, this, [this](const RebuildOutcome& outcome) {
        if (outcome.error.isEmpty())
            return;
        QTextStream(stderr) << outcome.log;
        fail(outcome.error + (outcome.lacksCommand
                                  ? ' ' + tr("Name its build's compile_commands.json with --compile-commands.")
                                  : QString()),
             exitBadUsage);
    });
    connect(&session_, &Session::settled, this, &Report::onSettled);
    connect(&session_, &Session::stateChanged, this, &Report::planPause);
    connect(&past_, &PastReport::finished, this, [this] { launch_.finish(past_.fault().value_or(stop_)); });
    connect(&launch_, &LaunchReport::finished, &runs_, &RunReport::finish);
    connect(&runs_, &RunReport::finished, this, &Report::print);
    connect(&runs_, &RunReport::failed, this,
            [this](const QString& reason, bool isBadInput) { fail(reason, isBadInput ? exitBadUsage : exitFailed); });
    connect(&launch_, &LaunchReport::savedEarly, this,
            [this] { concludeAt({.description = tr("Ended after the saved launch")}); });
    connect(&launch_, &LaunchReport::failed, this, [this](const QString& reason) { fail(reason, exitFailed); });
    connect(&past_, &PastReport::failed, this, [this](const QString& reason) { fail(reason, exitFailed); });
    connect(&session_, &Session::interimKnown, this, &Report::saveInterim);
    connectStreams();
    onSignals(*this, {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2},
              [this](const ReceivedSignal& signal) { passSignal(signal); });
    for (const QString& warning : std::as_const(project.warnings))
        emit session_.warned(warning);
    session_.setBreakpoints(project.breakpoints, project.options);
    session_.start(options_.target.value_or(Target{}));
}

void Report::connectStreams() {
    const bool passesOutput = !options_.reportFile.isEmpty();
    const bool isLocal = options_.machine.isLocal();
    session_.setStreams(!isLocal ? Streams::Relayed : passesOutput ? Streams::Own : Streams::OwnInput);
    connect(&session_, &Session::printed, this, [=, this](const QString& text, qint64 dropped) {
        if (passesOutput && !isLocal) {
            if (dropped > 0)
                complain(tr("%L1 bytes of the program's output did not fit through the connection.").arg(dropped));
            printResult(text);
        }
        // Whatever came before a gap is dropped too, so that what is kept is unbroken.
        const qsizetype excess = std::max(dropped ? output_.size() : 0, output_.size() + text.size() - keptOutput);
        output_ += text;
        droppedBytes_ += dropped + QStringView(output_).first(excess).toUtf8().size();
        output_.remove(0, excess);
    });
    connect(&input_, &QSocketNotifier::activated, this, &Report::relayInput);
    connect(&session_, &Session::inputWanted, this, [this] {
        input_.setSocket(STDIN_FILENO);
        input_.setEnabled(true);
    });
}

void Report::relayInput() {
    constexpr qsizetype pieceSize = 1 << 18;
    QByteArray piece(pieceSize, Qt::Uninitialized);
    const ssize_t count = read(STDIN_FILENO, piece.data(), size_t(piece.size()));
    if (count < 0 && errno == EAGAIN)
        return;
    input_.setEnabled(false);
    session_.sendInput(piece.first(std::max<ssize_t>(0, count)));
}

void Report::passSignal(const ReceivedSignal& signal) {
    if (!session_.target().startsProgram() || session_.state() == State::Starting) {
        if (asksToEnd(signal.number))
            QCoreApplication::exit(exitFailed);
        return;
    }
    // A program that has stopped or ended is being reported already.
    if (session_.state() != State::Running)
        return;
    passedSignal_ = signal.number;
    session_.sendSignal(signal.number, signal.isFromTerminal);
}

void Report::saveInterim(Stop stop) {
    if (finished_ || options_.reportFile.isEmpty() || isStream(fileFor(stop)))
        return;
    stop.reason = StopReason::Signal;
    stop.description = tr("Still running after %1").arg(nameOfSignal(passedSignal_));
    if (stop.checks)
        stop.checks->summary = verdictOf(*stop.checks, {});
    QJsonObject json = json_;
    addRun(json, stop);
    if (const Result<Done> written = writeResult(fileFor(stop), textOf(json).toUtf8()); !written)
        complain(written.error());
}

void Report::planPause() {
    const bool hasRun = !session_.target().joinsProgram() || session_.stopCount() > 0;
    if (!options_.pauseAfter || isPausePlanned_ || !hasRun || session_.state() != State::Running)
        return;
    isPausePlanned_ = true;
    QTimer::singleShot(*options_.pauseAfter, Qt::PreciseTimer, this, [this] {
        awaitsStacks_ = session_.state() == State::Running && !past_.isRunningAgain();
        if (awaitsStacks_)
            session_.pause({.wantsStacks = true});
    });
}

void Report::onSettled() {
    if (!session_.isStopped() || finished_ || past_.isRunningAgain() || past_.isReturning() || launch_.hasEndedRun())
        return;
    if (awaitsStacks_ && !session_.mergedStacks().isComplete)
        return;
    if (gathering_)
        return conclude();
    gathering_ = !past_.advance();
    if (gathering_)
        gather();
}

void Report::checkBreakpoints() {
    for (const BreakpointState& state : session_.breakpointStates())
        breakpointStates_[state.id] = state;
    for (const Breakpoint& breakpoint : std::as_const(options_.project.breakpoints))
        if (const BreakpointState state = breakpointStates_.value(breakpoint.id);
            state.binding == Binding::Broken && breakpoint.enabled)
            fail(tr("The breakpoint at %1 cannot be set. %2").arg(breakpoint.location(), state.note), exitBadUsage);
}

void Report::onStopped() {
    if (past_.isRunningAgain())
        return;
    const bool awaitsLaterStop = !options_.breakpoints.isEmpty() || options_.pauseAfter;
    if (session_.target().joinsProgram() && session_.stopCount() == 1 && awaitsLaterStop)
        return session_.resume(Motion::Continue);
    // The debugger has caught the signal on its way, and the program is still to get it.
    if (passedSignal_ != 0 && session_.stop().reason == StopReason::Signal &&
        session_.stop().description.contains(nameOfSignal(passedSignal_))) {
        saveInterim(session_.stop());
        return session_.resume(Motion::Continue);
    }
    if (options_.recording && !recording_) {
        recording_ = true;
        const Stop& stop = session_.stop();
        if (!stop.replay.isPossible)
            return fail(tr("Nothing can be recorded at this stop (%1). %2").arg(stop.description, stop.replay.refusal),
                        exitFailed);
        return session_.record(*options_.recording);
    }
    if (options_.recording)
        readRecording(session_, this, [this](const Result<Recording>& values) { saveRecording(values); });
    if (const std::optional<Focus> focus = requestedFocus(options_, session_.stop(), session_.selection().focus))
        session_.select(*focus);
}

void Report::saveRecording(const Result<Recording>& recording) {
    if (!recording && !json_.contains("warnings"))
        return fail(tr("Nothing was recorded. %1").arg(session_.stop().description), exitFailed);
    // The cause has been printed as a warning.
    if (!recording) {
        finished_ = true;
        return QCoreApplication::exit(exitFailed);
    }
    if (const Result<Done> written = writeResult(options_.recordingFile, recording->toNpy()); !written)
        return fail(written.error(), exitFailed);
    const RecordingSummary summary = RecordingSummary::of(*recording);
    QJsonObject object{{"kernel", recording->kernel},
                       {"line", recording->plan.line},
                       {"threads", recording->threads()},
                       {"unreached", summary.unreached},
                       {"nans", summary.statistics.nans}};
    if (summary.statistics.finite > 0) {
        object["minimum"] = summary.statistics.minimum;
        object["maximum"] = summary.statistics.maximum;
    }
    json_["recording"] = object;
}

void Report::onEnded(const event::Ended& how) {
    if (past_.isRunningAgain() || past_.isReturning() || launch_.hasEndedRun())
        return;
    if (how.exit && (options_.stepsBack > 0 || !options_.histories.isEmpty() || !options_.whoWrote.isEmpty()))
        return fail(tr("The program has ended without a stop. %1").arg(how.exit->findings.value(0).message),
                    exitFailed);
    if (how.exit && options_.recording)
        return fail(tr("Nothing was recorded. %1").arg(how.exit->findings.value(0).message), exitFailed);
    if (!how.exit)
        return fail(how.failure, how.badInput ? exitBadUsage : exitFailed);
    if (session_.target().kind != TargetKind::Trace)
        return conclude();
    readTrace(session_, this, [this](const Result<Trace>& trace) {
        if (!trace)
            return fail(trace.error(), exitFailed);
        json_["trace"] = traceAsJson(*trace);
        if (trace->dropped > 0)
            json_["trace_dropped_events"] = trace->dropped;
        conclude();
    });
}

void Report::gather() {
    const Selection& selection = session_.selection();
    if (selection.focus.gpu)
        json_["focus"] = withThread({{"kernel", selection.kernel.name}}, selection.focus.gpu);
    session_.ask(StacksRequest{}, this, [this, focus = selection.focus](const Result<Stacks>& stacks) {
        for (const ThreadStack& thread : stacks ? stacks->threads : QList<ThreadStack>()) {
            if (thread.focus.gpu != focus.gpu || thread.focus.hostThread != focus.hostThread)
                continue;
            for (const Frame& frame : thread.frames)
                if (!frame.isAgents())
                    appendTo(json_, "frames", frameAsJson(frame));
            for (const Frame& frame : thread.launchFrames)
                appendTo(json_, "launch_frames", frameAsJson(frame));
            for (const Frame& frame : thread.pythonFrames)
                appendTo(json_, "python_frames", frameAsJson(frame));
            if (thread.truncated)
                json_["frames_truncated"] = true;
        }
    });
    session_.ask(LocalsRequest{}, this, [this](const Result<Variables>& locals) {
        QJsonObject values;
        for (const Variable& local : locals ? locals->items : QList<Variable>())
            values[local.name] = local.error.isEmpty() ? local.value : '<' + local.error + '>';
        json_["locals"] = values;
    });
    gatherWatches();
    session_.ask(GpuStateRequest{}, this, [this](const Result<GpuState>& state) {
        for (const Kernel& kernel : state ? state->kernels : QList<Kernel>())
            appendTo(json_, "kernels",
                     QJsonObject{{"name", kernel.name},
                                 {"device", kernel.device},
                                 {"grid", toJson(kernel.grid)},
                                 {"block", toJson(kernel.block)},
                                 {"resident_blocks", state->residentBlocks(kernel.id)}});
        for (const ThreadGroup& group : state ? state->groups : QList<ThreadGroup>()) {
            QJsonObject object = toJson(group.place);
            object["kernel"] = state->kernel(group.kernel)->name;
            object["threads"] = group.threads;
            appendTo(json_, "groups", object);
        }
    });
}

void Report::gatherWatches() {
    const QStringList& expressions = options_.project.watches;
    if (expressions.isEmpty())
        return;
    session_.ask(EvaluateRequest{expressions}, this, [this](const Result<Variables>& values) {
        QJsonObject watches;
        for (const Variable& watch : values ? values->items : QList<Variable>())
            watches[watch.name] =
                watch.error.isEmpty() ? QJsonObject{{"value", watch.value}} : QJsonObject{{"error", watch.error}};
        json_["watches"] = watches;
    });
    session_.ask(LanesRequest{expressions}, this, [this](const Result<Lanes>& warp) {
        QJsonObject watches = json_["watches"].toObject();
        for (qsizetype column = 0; warp && column < warp->expressions.size(); ++column) {
            QJsonArray lanes;
            for (const Lane& lane : warp->lanes)
                lanes << (lane.values.value(column).valid ? lane.values[column].text : QJsonValue());
            QJsonObject watch = watches[warp->expressions[column]].toObject();
            if (watch.contains("value") ||
                std::ranges::any_of(lanes.toVariantList(), [](const QVariant& lane) { return !lane.isNull(); }))
                watch["lanes"] = lanes;
            watches[warp->expressions[column]] = watch;
        }
        json_["watches"] = watches;
    });
}

void Report::addRun(QJsonObject& json, const Stop& stop) const {
    json["version"] = reportVersion;
    json["stop"] = stopAsJson(stop);
    QJsonArray breakpoints;
    for (const Breakpoint& breakpoint : std::as_const(options_.project.breakpoints))
        breakpoints << breakpointAsJson(breakpoint, breakpointStates_.value(breakpoint.id));
    json["breakpoints"] = breakpoints;
    QJsonArray findings;
    for (const Finding& finding : stop.findings)
        findings << toJson(finding);
    if (!findings.isEmpty())
        json["findings"] = findings;
    if (!stop.test.isEmpty())
        json["test"] = stop.test;
    if (stop.process.pid > 0)
        json["process"] = processAsJson(stop.process);
    if (std::ranges::any_of(options_.project.breakpoints, &Breakpoint::isLogpoint))
        json["log"] = logAsJson(session_.log(), session_.target().sources);
    addMergedStacks(json, session_.mergedStacks());
    if (session_.log().dropped() > 0)
        json["log_dropped_rows"] = session_.log().dropped();
    if (stop.checks) {
        json["checked"] = stop.checks->summary;
        for (const Finding& note : stop.checks->notes)
            appendTo(json, "notes", toJson(note));
        json["not_checked"] = toJson(stop.checks->notChecked);
        json["coverage"] = coverageAsJson(*stop.checks);
    }
    if (session_.target().startsProgram())
        json["output"] = output_;
    if (droppedBytes_ > 0)
        json["output_dropped_bytes"] = droppedBytes_;
}

void Report::concludeAt(const Stop& stop) {
    stop_ = stop;
    if (session_.target().kind == TargetKind::CheckOnly && session_.target().checks.checks.isEmpty())
        stop_.checks.reset();
    if (const std::optional<Stop>& fault = past_.fault())
        stop_.findings = fault->findings;
    addRun(json_, stop_);
    if (!session_.target().rebuild.files.isEmpty()) {
        json_["rebuilt"] = QJsonArray::fromStringList(stop_.rebuild.kernels);
        if (stop_.rebuild.kernels.isEmpty())
            emit session_.warned(tr("No kernel of a rebuilt file has been launched."));
    }
    past_.finish();
}

void Report::print() {
    if (finished_)
        return;
    finished_ = true;
    for (const QJsonObject& part : {past_.json(), launch_.json(), runs_.json()})
        for (const QString& key : part.keys())
            json_[key] = part[key];
    const int status = deliver(textOf(json_));
    if (status != 0 || session_.target().kind != TargetKind::CheckOnly || json_.contains("saved"))
        return QCoreApplication::exit(status);
    QCoreApplication::exit(stop_.findings.isEmpty() && !json_.contains("difference") ? stop_.exitCode
                                                                                     : exitWithFindings);
}

QString Report::textOf(const QJsonObject& json) const {
    if (options_.format == ReportFormat::Text)
        return reportAsText(json);
    // Indentation would be two thirds of a long log, which no person reads in this form.
    constexpr qsizetype longestIndentedLog = 10000;
    const bool isLong = json["log"].toArray().size() > longestIndentedLog;
    const QJsonDocument document(options_.format == ReportFormat::Sarif ? reportAsSarif(json) : json);
    return QString::fromUtf8(document.toJson(isLong ? QJsonDocument::Compact : QJsonDocument::Indented));
}

QString Report::fileFor(const Stop& stop) const {
    const qint64 pid = stop.process.pid;
    return QString(options_.reportFile)
        .replace("%p", QString::number(pid > 0 ? pid : QCoreApplication::applicationPid()))
        .replace("%r", QString::number(stop.process.rank.value_or(0)));
}

int Report::deliver(const QString& text) const {
    if (options_.reportFile.isEmpty())
        return printResult(text);
    const Result<Done> written = writeResult(fileFor(stop_), text.toUtf8());
    if (!written)
        complain(written.error());
    return written ? 0 : exitFailed;
}

void Report::fail(const QString& message, int status) {
    if (finished_)
        return;
    finished_ = true;
    complain(message);
    QCoreApplication::exit(status);
}

} // namespace warplight
