#include "app/docks.h"

#include "widgets/breakpoints/breakpoints_pane.h"
#include "widgets/buffer/buffer_pane.h"
#include "widgets/causes/runs_pane.h"
#include "widgets/causes/saved_launch_pane.h"
#include "widgets/causes/why_pane.h"
#include "widgets/changes/changes_pane.h"
#include "widgets/code/code_panes.h"
#include "widgets/findings/findings_pane.h"
#include "widgets/gpu/gpu_info_pane.h"
#include "widgets/gpu/groups_pane.h"
#include "widgets/grid/grid_pane.h"
#include "widgets/gridwatch/grid_watch_pane.h"
#include "widgets/history/allocations_pane.h"
#include "widgets/history/launches_pane.h"
#include "widgets/history/list_panes.h"
#include "widgets/history/tensors_pane.h"
#include "widgets/lanes/warp_watch_pane.h"
#include "widgets/log/log_pane.h"
#include "widgets/output/build_pane.h"
#include "widgets/output/text_panes.h"
#include "widgets/past/past_pane.h"
#include "widgets/past/writers_pane.h"
#include "widgets/processes/processes_pane.h"
#include "widgets/sources/sources_pane.h"
#include "widgets/stack/stack_pane.h"
#include "widgets/timeline/timeline_pane.h"
#include "widgets/variables/variable_panes.h"

#include <QDockWidget>
#include <QLayout>
#include <QPlainTextEdit>
#include <QTimer>

namespace warplight {

Docks::Docks(Workspace& workspace, QWidget* sources, bool keepsLayout) : layouts_(*this, keepsLayout) {
    setWindowFlags(Qt::Widget);
    setCentralWidget(sources);
    setDockNestingEnabled(true);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    connect(&workspace.session(), &Session::selectionChanged, this,
            [this, &workspace] { followSide(workspace.session()); });
    add("sources", tr("Sources"), new SourcesPane(workspace));
    add("locals", tr("Locals"), new LocalsPane(workspace));
    add("watch", tr("Watch"), new WatchPane(workspace));
    add("registers", tr("Registers"), new RegistersPane(workspace));
    add("stack", tr("Call Stack"), new StackPane(workspace));
    add("breakpoints", tr("Breakpoints"), new BreakpointsPane(workspace));
    add("output", tr("Output"), new OutputPane(workspace.session()));
    add("console", tr("Console"), new ConsolePane(workspace.session()));
    add("log", tr("Log"), new LogPane(workspace));
    connect(&workspace.session(), &Session::logged, this, [this, &workspace] {
        if (!hasLogged_ && workspace.session().log().size() > 0)
            reveal("log");
        hasLogged_ = workspace.session().log().size() > 0;
    });
    connect(&workspace.session(), &Session::started, this, [this] { hasLogged_ = false; });
    // Before the panes hear of it, so that they are showing by then.
    connect(&workspace, &Workspace::valuesOverTimeWanted, this, [this] { reveal("past"); });
    connect(&workspace, &Workspace::writerWanted, this, [this] { reveal("writers"); });
    connect(&workspace, &Workspace::lastWriterWanted, this, [this] { reveal("writers"); });
    connect(&workspace, &Workspace::loadsFound, this, [this](const QList<GpuCell>& loads) {
        if (!loads.isEmpty())
            reveal("writers");
    });
    add("past", tr("History"), new PastPane(workspace));
    add("writers", tr("Writers"), new WritersPane(workspace));
    connect(&workspace, &Workspace::causesWanted, this, [this] { reveal("why"); });
    add("why", tr("Why"), new WhyPane(workspace));
    connect(&workspace.session(), &Session::launchOpened, this, [this] { reveal("savedLaunch"); });
    add("savedLaunch", tr("Saved Launch"), new SavedLaunchPane(workspace));
    add("runs", tr("Compare Runs"), new RunsPane(workspace));
    add("grid", tr("Grid"), new GridPane(workspace));
    add("groups", tr("Where Is Everyone"), new GroupsPane(workspace));
    add("warpWatch", tr("Warp Watch"), new WarpWatchPane(workspace));
    add("buffer", tr("Buffer"), new BufferPane(workspace));
    add("gpuInfo", tr("GPU Info"), new GpuInfoPane(workspace));
    add("disassembly", tr("Disassembly"), new DisassemblyPane(workspace));
    add("gridWatch", tr("Grid Watch"), new GridWatchPane(workspace));
    add("launches", tr("Launches"), new LaunchesPane(workspace));
    connect(&workspace, &Workspace::tensorsWanted, this, [this] { reveal("tensors"); });
    add("tensors", tr("Tensors"), new TensorsPane(workspace));
    add("allocations", tr("Allocations"), new AllocationsPane(workspace));
    add("modules", tr("Modules"), new ModulesPane(workspace));
    add("findings", tr("Findings"), new FindingsPane(workspace));
    connect(&workspace, &Workspace::findingsChanged, this, [this, &workspace] {
        // At a stop, the notice has the finding and the grid shows where it is.
        if (!workspace.session().isStopped() && !workspace.checkOutcome().summary.isEmpty())
            QTimer::singleShot(0, this, [this] { reveal("findings"); });
    });
    add("processes", tr("Processes"), new ProcessesPane(workspace.session()));
    connect(&workspace.session(), &Session::processesChanged, this, [this, &workspace, had = false]() mutable {
        const bool has = !workspace.session().processes().isEmpty();
        if (has && !had)
            reveal("processes");
        had = has;
    });
    connect(&workspace.session(), &Session::stacksMerged, this, [this, &workspace, had = false]() mutable {
        const bool has = !workspace.session().mergedStacks().groups.isEmpty();
        if (has && !had)
            reveal("processes");
        had = has;
    });
    add("build", tr("Build"), new BuildPane(workspace));
    connect(&workspace, &Workspace::buildWanted, this,
            [this] { QTimer::singleShot(0, this, [this] { reveal("build"); }); });
    connect(&workspace, &Workspace::built, this, [this](bool succeeded) {
        if (succeeded)
            dock("build")->hide();
    });
    connect(&workspace.session(), &Session::rebuilt, this, [this](const RebuildOutcome& outcome) {
        if (outcome.error.isEmpty())
            dock("build")->hide();
        else if (!outcome.log.isEmpty())
            reveal("build");
    });
    add("changes", tr("Changes"), new ChangesPane(workspace));
    connect(&workspace.session(), &Session::compared, this, [this] { reveal("changes"); });
    connect(&workspace, &Workspace::runsCompared, this, [this](const RunComparison& comparison) {
        if (comparison.difference)
            reveal("changes");
    });
    add("timeline", tr("Timeline"), new TimelinePane(workspace));
    connect(&workspace.session(), &Session::started, this, [this, &workspace] {
        if (workspace.session().target().kind == TargetKind::Trace)
            QTimer::singleShot(0, this, [this] {
                reveal("output");
                reveal("timeline");
            });
    });
    showOutputBetweenRuns(workspace.session());
    connect(&workspace, &Workspace::bufferWanted, this, [this] { reveal("buffer"); });
    connect(&workspace, &Workspace::typedBufferWanted, this, [this] { reveal("buffer"); });
    // After the layout has followed the stop.
    const auto revealCause = [this, &workspace] {
        const Stop& stop = workspace.session().stop();
        if (stop.isOutOfMemory)
            reveal("allocations");
        if (std::ranges::count(stop.findings, Finding::streamRace, &Finding::kind) > 0)
            reveal("timeline");
        // Such a kernel has no variables. From then on, the user chooses which pane is in front.
        if (stop.pythonPlace && stop.rebuild.isInOptimisedKernel && dock("tensors")->isHidden())
            reveal("tensors");
    };
    connect(&workspace.session(), &Session::stopped, this, revealCause, Qt::QueuedConnection);
    connect(&workspace.session(), &Session::ended, this, revealCause, Qt::QueuedConnection);
    connect(&workspace, &Workspace::warpWatchWanted, this, [this] { reveal("warpWatch"); });
    connect(&workspace, &Workspace::changesWanted, this, [this] { reveal("buffer"); });
    connect(&workspace, &Workspace::gridWatchWanted, this, [this] { reveal("gridWatch"); });
    connect(&workspace, &Workspace::watchAdded, this, [this] { reveal("watch"); });
}

Docks::~Docks() {
    if (outputStandsIn_)
        dock("stack")->raise();
    layouts_.store();
}

// A host stop counts as the GPU's while there is a kernel to look at or to replay.
void Docks::followSide(const Session& session) {
    const bool hasKernel = !session.stop().kernels.isEmpty() || session.stop().replay.isPossible;
    if (!session.isStopped())
        return;
    if (outputStandsIn_ && paneOf("output")->isVisible())
        dock("stack")->raise();
    outputStandsIn_ = false;
    layouts_.use(hasKernel ? Layouts::Side::Gpu : Layouts::Side::Host);
}

// Once a program has ended, the Call Stack in front of its output has nothing to show.
void Docks::showOutputBetweenRuns(const Session& session) {
    const auto isInFront = [this](const char* name) { return paneOf(name)->isVisible(); };
    connect(&session, &Session::ended, this, [this, isInFront](const event::Ended& how) {
        if (how.exit && isInFront("stack") && !isInFront("output") && !isInFront("build") &&
            !dock("output")->isHidden()) {
            outputStandsIn_ = true;
            dock("output")->raise();
        }
    });
}

void Docks::add(const char* name, const QString& title, QWidget* pane) {
    auto* added = new QDockWidget(title, this);
    added->setObjectName(name);
    for (QWidget* part : pane->findChildren<QPlainTextEdit*>())
        part->setAccessibleName(title);
    auto* holder = new QWidget;
    auto* layout = new QVBoxLayout(holder);
    layout->setContentsMargins({});
    layout->addWidget(pane);
    added->setWidget(holder);
    added->hide();
    docks_ << added;
    // A dock behind another tab is only moved out of sight, and its pane would go on reading.
    connect(added, &QDockWidget::visibilityChanged, pane, &QWidget::setVisible);
}

QDockWidget* Docks::dock(const QString& name) const {
    return findChild<QDockWidget*>(name, Qt::FindDirectChildrenOnly);
}

QWidget* Docks::paneOf(const QString& name) const {
    return dock(name)->widget()->layout()->itemAt(0)->widget();
}

void Docks::enter(const QString& name) {
    reveal(name);
    QWidget* pane = paneOf(name);
    pane->show();
    pane->activateWindow();
    moveKeyboardInto(pane);
}

void Docks::showEvent(QShowEvent*) {
    if (!arranged_)
        QTimer::singleShot(0, this, [this] { layouts_.open(); });
    arranged_ = true;
}

} // namespace warplight
