#include "app/main_window.h"

#include "app/demo_guide.h"
#include "app/docks.h"
#include "app/menus.h"
#include "app/status_line.h"
#include "engine/api/source_paths.h"
#include "sequences/cause_search.h"
#include "widgets/common/preferences.h"
#include "widgets/common/recent.h"
#include "widgets/dialogs/file_dialogs.h"
#include "widgets/source/source_tabs.h"
#include "widgets/start/start_page.h"

#include <QApplication>
#include <QDialog>
#include <QFileInfo>
#include <QStackedWidget>
#include <QTimer>
#include <QToolBar>
#include <QVBoxLayout>

namespace warplight {
namespace {

// The command line says how to start a program. What to look at in it is as the user left it.
Project projectToOpen(const Options& options) {
    Project project = options.project;
    project.isPassing = !options.screenshot.isEmpty();
    if (!project.file.isEmpty() || project.isPassing)
        return project;
    if (const std::optional<Project> remembered = rememberedProject(project.program)) {
        project.breakpoints = remembered->breakpoints;
        project.anchors = remembered->anchors;
        project.watches = remembered->watches;
        if (project.mappings.isEmpty())
            project.mappings = remembered->mappings;
        project.checks = remembered->checks;
        project.compileCommands = remembered->compileCommands;
        project.sourceEncoding = remembered->sourceEncoding;
        project.options.stoppingSignals = remembered->options.stoppingSignals;
        project.options.passingSignals = remembered->options.passingSignals;
        project.options.thrownExceptions = remembered->options.thrownExceptions;
        project.options.pythonExceptions = remembered->options.pythonExceptions;
        project.options.justMyCode = remembered->options.justMyCode;
        project.stopsAtMain = remembered->stopsAtMain;
        project.warnings << remembered->warnings;
    }
    return project;
}

QString subjectOf(Workspace& workspace) {
    const Project& project = workspace.project();
    const Target& target = workspace.session().target();
    if (target.kind == TargetKind::Job && workspace.session().state() != State::Idle)
        return target.job.title();
    if (target.kind != TargetKind::Attach || workspace.session().state() == State::Idle)
        return QFileInfo(target.dumps.value(0, project.file.isEmpty() ? project.program : project.file)).fileName();
    const QString program = QFileInfo(target.process.command.section(' ', 0, 0)).fileName();
    if (target.process.pid == 0)
        return target.process.name;
    return QString("%1 (%2)").arg(program, nameOf(ProcessId{target.process.pid})).trimmed();
}

} // namespace

MainWindow::MainWindow(const Options& options)
    : launcher_(workspace_, options, this), keepsLayout_(options.screenshot.isEmpty()), pages_(new QStackedWidget),
      sources_(new SourceTabs(workspace_)), docks_(new Docks(workspace_, sources_, keepsLayout_)) {
    Preferences::stored().apply();
    setWindowIcon(theme::icon("warplight"));
    setContextMenuPolicy(Qt::NoContextMenu);
    const auto* menus = new Menus(*this, workspace_, launcher_, *sources_, *docks_);
    auto* start = new StartPage(menus->beginnings(), menus->demos());
    pages_->addWidget(start);
    pages_->addWidget(docks_);
    banner_->setObjectName("notice");
    auto* central = new QWidget;
    auto* layout = new QVBoxLayout(central);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    auto* guide = new DemoGuide(workspace_);
    connect(&launcher_, &Launcher::demoStarted, guide, &DemoGuide::begin);
    connect(&launcher_, &Launcher::projectOpened, guide, &DemoGuide::end);
    layout->addWidget(guide);
    layout->addWidget(pages_, 1);
    setCentralWidget(central);
    auto* status = new StatusLine(workspace_.session());
    connect(&workspace_, &Workspace::projectChanged, status, &StatusLine::describe);
    setStatusBar(status);
    if (!keepsLayout_ || !restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(1366, 768);

    const auto showWork = [this] { pages_->setCurrentWidget(docks_); };
    const auto followProject = [this, start] {
        const QString subject = subjectOf(workspace_);
        setWindowTitle(subject.isEmpty() ? "Warplight" : tr("%1 – Warplight").arg(subject));
        start->setRecentProjects(recent::paths());
    };
    followProject();
    connect(start, &StartPage::projectChosen, &launcher_, &Launcher::openProject);
    connect(menus, &Menus::startPageWanted, this, [this, start] { pages_->setCurrentWidget(start); });
    connect(&launcher_, &Launcher::projectOpened, this, showWork);
    connect(&launcher_, &Launcher::projectOpened, this, followProject);
    connect(&workspace_, &Workspace::sourceWanted, this, showWork);
    connect(&workspace_.session(), &Session::started, this, showWork);
    connect(&workspace_.session(), &Session::started, this, followProject);
    connect(&workspace_.session(), &Session::stopped, this, [this, followProject] {
        // An attached process has told its name by now.
        if (workspace_.session().target().kind == TargetKind::Attach)
            followProject();
    });
    connect(&workspace_, &Workspace::buildSourcesChanged, this, [this] {
        if (workspace_.buildSources().isEmpty() || sources_->editor() || workspace_.session().state() != State::Idle)
            return;
        docks_->reveal("sources");
        sources_->open(workspace_.buildSources().first(), 0);
    });
    connectNotices();
    applyOptions(options);
}

MainWindow::~MainWindow() {
    if (keepsLayout_)
        QSettings().setValue("geometry", saveGeometry());
    // The widgets refer to the workspace, which would otherwise go before them.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<QToolBar*>(Qt::FindDirectChildrenOnly));
    delete centralWidget();
}

void MainWindow::connectNotices() {
    using enum Banner::Severity;
    const Session* session = &workspace_.session();
    const Banner::Offer restart{tr("Restart"), [this] { launcher_.restart(); }};
    const auto warn = [this](const QString& text) { banner_->present(Warning, text); };
    connect(&workspace_, &Workspace::problem, this, warn);
    connect(&workspace_, &Workspace::blockNotResident, this, &MainWindow::offerBlock);
    connect(session, &Session::refused, this, warn);
    connect(session, &Session::warned, this, [this, warn](const QString& text) {
        if (!warnings_.contains(text))
            warnings_ << text;
        warn(warnings_.join('\n'));
    });
    connect(session, &Session::alerted, this, [this](const QString& text) { banner_->present(Error, text); });
    connect(&workspace_, &Workspace::launchChosen, this, [this](const LaunchChoice& launch, bool now) {
        if (!now)
            banner_->present(Note, tr("The next run stops in launch %1 of that kernel.").arg(launch.ordinal),
                             {{tr("Run Now"), [this] { launcher_.launch(false); }}});
    });
    for (const auto signal : {&Session::started, &Session::resumed})
        connect(session, signal, this, [this] {
            warnings_.clear();
            banner_->hide();
        });
    connectLaunchExport();
    connect(&workspace_, &Workspace::buildWanted, banner_, &QWidget::hide);
    connect(session, &Session::stopped, this, &MainWindow::showStop);
    connect(session, &Session::started, this, [this] { offeredRebuilds_.clear(); });
    connect(session, &Session::breakpointStatesChanged, this, &MainWindow::offerRebuild);
    connect(&workspace_, &Workspace::sourceSaved, this, &MainWindow::offerReplayOfEdit);
    connect(session, &Session::ended, this, [this, restart](const event::Ended& how) {
        if (how.remedy == Remedy::Reconnect)
            banner_->present(Error, how.failure, {{tr("Reconnect"), restart.accept}});
        else if (!how.failure.isEmpty())
            banner_->present(Error, how.failure, how.badInput ? QList<Banner::Offer>() : QList{restart});
        else if (how.exit && workspace_.session().target().kind == TargetKind::Attach && how.exit->findings.isEmpty())
            banner_->present(Note, tr("The process has ended."),
                             {{tr("Reattach When It Runs Again"), [this] { launcher_.reattach(); }}});
        else if (how.exit)
            showStop();
    });
    connect(session, &Session::silenceChanged, this, [this, restart](bool silent) {
        if (silent)
            banner_->present(
                Error, tr("The debugger has stopped answering. Wait, or restart it: breakpoints and watches are kept."),
                {restart});
        else
            banner_->hide();
    });
}

void MainWindow::connectLaunchExport() {
    using enum Banner::Severity;
    const auto askAndSave = [this](const std::optional<LaunchSpan>& launch, const std::optional<Target>& target) {
        askSavePath(this, tr("Save This Launch, with the Program's Data"), launchFileSuffix,
                    [this, launch, target](const QString& chosen) {
                        const QString path = isLaunchFile(chosen) ? chosen : chosen + '.' + launchFileSuffix;
                        if (launch)
                            export_.save(target.value_or(workspace_.session().target()), *launch, path);
                        else if (LaunchExport::whyNot(workspace_.session()).isEmpty())
                            export_.savePresent(path);
                    });
    };
    connect(&workspace_, &Workspace::launchFileWanted, this, askAndSave);
    connect(&export_, &LaunchExport::progressed, this, [this](const QString& text) {
        const auto cancel = [this] {
            export_.cancel();
            banner_->hide();
        };
        banner_->present(Note, text + "…", {{tr("Cancel"), cancel}});
    });
    connect(&export_, &LaunchExport::finished, this, [this](const SavedLaunch& saved) {
        banner_->present(saved.error.isEmpty() ? Note : Error, describe(saved));
    });
}

QList<Banner::Offer> MainWindow::offersFor(const Finding& finding, const Stop& stop) {
    const auto goTo = [this](const QString& label, const GpuThread& thread) {
        return Banner::Offer{label, [this, thread] { workspace_.focusOn(thread); }};
    };
    const auto show = [this](const Place& place) {
        return Banner::Offer{tr("Show %1").arg(place.toString()),
                             [this, place] { emit workspace_.sourceWanted(place.file, place.line); }};
    };
    QList<Banner::Offer> offers;
    if (finding.kind == "no-debug-info" && isCudaSource(finding.place.file) && stop.reason == StopReason::Exited)
        offers << rebuildOffer(finding.place.file);
    // Those of a stream race need not be running.
    const bool isBetweenKernels = finding.kind == Finding::streamRace;
    if (finding.thread && (!isBetweenKernels || stop.onDevice))
        offers << goTo(tr("Go to Thread"), *finding.thread);
    if (finding.other && finding.other->thread && !isBetweenKernels)
        offers << goTo(tr("Go to the Other Thread"), *finding.other->thread);
    constexpr qsizetype mostViews = 3;
    const QList<BufferView> buffers = stop.reason == StopReason::Exited ? QList<BufferView>() : finding.buffers;
    for (qsizetype index = 0; index < std::min(buffers.size(), mostViews); ++index)
        offers << Banner::Offer{buffers.size() == 1 ? tr("View the Buffer") : tr("View Buffer %1").arg(index + 1),
                                [this, view = buffers[index]] { emit workspace_.typedBufferWanted(view); }};
    if (finding.other && !finding.other->place.file.isEmpty())
        offers << show(finding.other->place);
    const bool canStopBefore = !finding.condition.isEmpty() && workspace_.session().target().kind == TargetKind::Launch;
    if (canStopBefore)
        offers << Banner::Offer{tr("Run Again and Stop Before It"), [this, finding] { stopBefore(finding); }};
    if (finding.launch && stop.reason != StopReason::Check && !canStopBefore)
        offers << Banner::Offer{tr("Debug That Launch"),
                                [this, launch = *finding.launch] { emit workspace_.launchChosen(launch, true); }};
    if (!finding.place.file.isEmpty() && finding.place.toString() != stop.place.toString())
        offers << show(finding.place);
    return offers;
}

void MainWindow::stopBefore(const Finding& finding) {
    const GpuThread thread = finding.thread.value_or(GpuThread{});
    Breakpoint breakpoint{0,
                          BreakpointKind::Line,
                          finding.place.file,
                          finding.place.line,
                          finding.condition,
                          thread.block,
                          thread.thread};
    breakpoint.launch = int(finding.launch.value_or(LaunchChoice{}).ordinal);
    workspace_.putBreakpoint(breakpoint);
    launcher_.restart();
}

Banner::Offer MainWindow::returnOffer() {
    return {tr("Run Again and Save This Launch"), [this] { launcher_.returnToLaunch(); }};
}

Banner::Offer MainWindow::rebuildOffer(const QString& file) {
    return {tr("Rebuild This File for Debugging"), [this, file] { launcher_.rebuilds().forDebugging(file); }};
}

void MainWindow::offerRebuild() {
    const QList<Breakpoint>& breakpoints = workspace_.project().breakpoints;
    for (const BreakpointState& state : workspace_.session().breakpointStates()) {
        if (!state.wantsRebuild || offeredRebuilds_.contains(state.id))
            continue;
        const auto breakpoint = std::ranges::find(breakpoints, state.id, &Breakpoint::id);
        if (breakpoint == breakpoints.end())
            continue;
        offeredRebuilds_ << state.id;
        banner_->present(Banner::Severity::Warning, warnings_.isEmpty() ? state.note : warnings_.join('\n'),
                         {rebuildOffer(breakpoint->subject)});
    }
}

void MainWindow::offerReplayOfEdit(const QString& file) {
    const Session& session = workspace_.session();
    const bool isKernels = isCudaSource(file) || isSameSource(session.stop().place.file, file);
    if (session.isStopped() && session.stop().replay.isPossible && isKernels)
        banner_->present(
            Banner::Severity::Note,
            tr("%1 has been saved. The launch can run again with the new code.").arg(QFileInfo(file).fileName()),
            {{tr("Rebuild and Replay"), [this, file] { launcher_.rebuilds().replayEdited(file); }}});
}

void MainWindow::showStopWith(const QString& remark, const QList<Banner::Offer>& remedies) {
    constexpr qsizetype mostOffers = 4;
    const Session& session = workspace_.session();
    const Stop& stop = session.stop();
    const bool hasEnded = stop.reason == StopReason::Exited;
    QStringList sentences;
    QList<Banner::Offer> offers;
    if (const std::optional<Finding> failure = failureOf(stop); failure && CauseSearch::whyNot(session).isEmpty())
        offers << Banner::Offer{tr("Why?"), [this, failure = *failure] { emit workspace_.causesWanted(failure); }};
    if (stop.launchResult)
        sentences << stop.description + '.';
    for (const Finding& finding : stop.findings) {
        // The Findings pane lists those of the checks.
        if (hasEnded && finding.count > 0)
            continue;
        sentences << finding.message;
        offers << offersFor(finding, stop);
    }
    offers.resize(std::min(offers.size(), mostOffers));
    if (hasEnded && stop.checks)
        sentences << stop.checks->summary;
    const bool failed =
        (stop.reason >= StopReason::Fault && stop.reason <= StopReason::Signal) || stop.reason == StopReason::Check;
    if (sentences.isEmpty() && failed)
        sentences << tr("%1 at %2.").arg(stop.description, stop.place.toString());
    const bool hasFaulted =
        stop.reason == StopReason::Fault || (session.target().kind == TargetKind::Trace && !sentences.isEmpty());
    if (hasFaulted && session.target().startsProgram() && !stop.checks)
        offers << Banner::Offer{tr("Run Again with Checks"), [this] { launcher_.check(); }};
    const bool hasJustHit = stop.reason == StopReason::Breakpoint || stop.reason == StopReason::Check;
    if (stop.rebuild.isInOptimisedKernel && session.isLive() && session.selection().frame.usersCode &&
        !stop.place.file.endsWith(".py") && (hasJustHit || failed)) {
        if (sentences.isEmpty())
            sentences << tr("This kernel is optimised, so it has no variables to show.");
        offers << rebuildOffer(stop.place.file);
    }
    if (hasJustHit && launcher_.whyNotReturnToLaunch().isEmpty()) {
        sentences << tr("Launches came too fast to save each, so this one cannot be replayed yet.");
        offers << returnOffer();
    }
    const bool isClean = stop.findings.isEmpty() && stop.launchResult != LaunchResult::Different;
    const QStringList warnings = std::exchange(warnings_, {});
    if (!remark.isEmpty())
        sentences << remark;
    if (!remedies.isEmpty())
        offers = remedies;
    if (!sentences.isEmpty())
        banner_->present(failed    ? Banner::Severity::Error
                         : isClean ? Banner::Severity::Note
                                   : Banner::Severity::Warning,
                         (sentences + warnings).join('\n'), offers);
}

void MainWindow::offerBlock(const GpuThread& thread) {
    Session& session = workspace_.session();
    if (!session.isLive())
        return showStopWith(tr("Block %1 is not in this dump, which holds only the blocks that were resident.")
                                .arg(thread.block.toString()));
    const Breakpoint destination = workspace_.session().destinationIn(thread);
    if (session.stop().replay.isPossible)
        return session.resume(Motion::ReplayTo, destination);
    QList<Banner::Offer> offers{
        {tr("Run to It"), [&session, destination] { session.resume(Motion::RunTo, destination); }}};
    if (launcher_.whyNotReturnToLaunch().isEmpty())
        offers << returnOffer();
    if (session.target().kind == TargetKind::Launch)
        offers << Banner::Offer{tr("Restart and Stop There"), [this, destination] {
                                    workspace_.narrowBreakpointTo(destination);
                                    launcher_.restart();
                                }};
    showStopWith(tr("Block %1 is not resident, and this launch cannot be replayed. %2\nRunning to it works if it "
                    "has not started, and is slow across many blocks. A restart reaches any block at once.")
                     .arg(thread.block.toString(), session.stop().replay.refusal),
                 offers);
}

void MainWindow::applyOptions(const Options& options) {
    Session& session = workspace_.session();
    if (options.target || !options.project.file.isEmpty())
        launcher_.adopt(projectToOpen(options));
    if (!options.breakpoints.isEmpty())
        workspace_.editProject([&](Project& project) { project.addMissing(options.breakpoints); });
    for (const QString& expression : options.watches)
        workspace_.addWatch(expression);
    connect(
        &session, &Session::stopped, this,
        [&session, options] {
            if (const std::optional<Focus> focus = requestedFocus(options, session.stop(), session.selection().focus))
                session.select(*focus);
        },
        Qt::SingleShotConnection);
    if (std::optional<Target> target = options.target) {
        target->checks.kernels = workspace_.project().checks.kernels;
        target->checks.ignoredLines = workspace_.project().checks.ignoredLines;
        target->goal.stopAtMain |= target->kind == TargetKind::Launch && workspace_.project().stopsAtMain;
        target->goal.stopAtMain |= isLaunchFile(target->program) && workspace_.project().breakpoints.isEmpty() &&
                                   target->checks.checks.isEmpty();
        launcher_.start(*target);
    }
    if (!options.savedReports.isEmpty())
        launcher_.openReports(options.savedReports);
    if (!options.screenshot.isEmpty())
        saveScreenshotWhenSettled(options.screenshot);
}

void MainWindow::saveScreenshotWhenSettled(const QString& path) {
    auto* poll = new QTimer(this);
    auto status = std::make_shared<int>(0);
    connect(&workspace_.session(), &Session::ended, poll, [status](const event::Ended& how) {
        if (how.failure.isEmpty())
            return;
        complain(how.failure);
        *status = how.badInput ? exitBadUsage : exitFailed;
    });
    // Answers lead to more questions, so the window is full only once it has stayed quiet.
    connect(poll, &QTimer::timeout, this, [this, path, status, quietTicks = 0]() mutable {
        const Session& session = workspace_.session();
        quietTicks =
            session.isSettled() && (session.isStopped() || session.state() == State::Idle) ? quietTicks + 1 : 0;
        if (quietTicks < 4)
            return;
        const bool saved = grab().save(path, "PNG");
        if (!saved)
            complain(tr("Cannot write the screenshot %1.").arg(path));
        QApplication::exit(saved ? *status : exitBadUsage);
    });
    poll->start(50);
}

} // namespace warplight
