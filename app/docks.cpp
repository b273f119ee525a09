#include "app/docks.h"

#include "widgets/breakpoints/breakpoints_pane.h"
#include "widgets/buffer/buffer_pane.h"
#include "widgets/code/code_panes.h"
#include "widgets/findings/findings_pane.h"
#include "widgets/gpu/gpu_info_pane.h"
#include "widgets/gpu/groups_pane.h"
#include "widgets/grid/grid_pane.h"
#include "widgets/gridwatch/grid_watch_pane.h"
#include "widgets/history/launches_pane.h"
#include "widgets/history/list_panes.h"
#include "widgets/lanes/warp_watch_pane.h"
#include "widgets/output/build_pane.h"
#include "widgets/output/log_panes.h"
#include "widgets/processes/processes_pane.h"
#include "widgets/stack/stack_pane.h"
#include "widgets/timeline/timeline_pane.h"
#include "widgets/variables/variable_panes.h"

#include <QDockWidget>
#include <QLayout>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTimer>

namespace warplight {
namespace {

constexpr int layoutVersion = 1;
const std::array<QStringList, 5> tabGroups{{{"locals", "watch", "registers", "build"},
                                            {"stack", "breakpoints", "output", "console"},
                                            {"grid", "groups", "launches", "allocations", "modules", "findings"},
                                            {"warpWatch", "gridWatch", "buffer", "gpuInfo", "disassembly", "processes"},
                                            {"timeline"}}};

} // namespace

Docks::Docks(Workspace& workspace, QWidget* sources, bool keepsLayout) : keepsLayout_(keepsLayout) {
    setWindowFlags(Qt::Widget);
    setCentralWidget(sources);
    setDockNestingEnabled(true);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    add("locals", tr("Locals"), new LocalsPane(workspace));
    add("watch", tr("Watch"), new WatchPane(workspace));
    add("registers", tr("Registers"), new RegistersPane(workspace));
    add("stack", tr("Call Stack"), new StackPane(workspace));
    add("breakpoints", tr("Breakpoints"), new BreakpointsPane(workspace));
    add("output", tr("Output"), new OutputPane(workspace.session()));
    add("console", tr("Console"), new ConsolePane(workspace.session()));
    add("grid", tr("Grid"), new GridPane(workspace));
    add("groups", tr("Where Is Everyone"), new GroupsPane(workspace));
    add("warpWatch", tr("Warp Watch"), new WarpWatchPane(workspace));
    add("buffer", tr("Buffer"), new BufferPane(workspace));
    add("gpuInfo", tr("GPU Info"), new GpuInfoPane(workspace));
    add("disassembly", tr("Disassembly"), new DisassemblyPane(workspace));
    add("gridWatch", tr("Grid Watch"), new GridWatchPane(workspace));
    add("launches", tr("Launches"), new LaunchesPane(workspace));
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
    add("build", tr("Build"), new BuildPane(workspace));
    connect(&workspace, &Workspace::buildWanted, this,
            [this] { QTimer::singleShot(0, this, [this] { reveal("build"); }); });
    connect(&workspace, &Workspace::built, this, [this](bool succeeded) {
        if (succeeded)
            reveal("locals");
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
    connect(&workspace, &Workspace::warpWatchWanted, this, [this] { reveal("warpWatch"); });
    connect(&workspace, &Workspace::changesWanted, this, [this] { reveal("buffer"); });
    connect(&workspace, &Workspace::gridWatchWanted, this, [this] { reveal("gridWatch"); });
    connect(&workspace, &Workspace::watchAdded, this, [this] { reveal("watch"); });
}

Docks::~Docks() {
    if (outputStandsIn_)
        dock("stack")->raise();
    if (arranged_ && keepsLayout_)
        QSettings().setValue("layout", saveState(layoutVersion));
}

// Once a program has ended, the Call Stack in front of its output has nothing to show.
void Docks::showOutputBetweenRuns(const Session& session) {
    const auto isInFront = [this](const char* name) { return paneOf(name)->isVisible(); };
    connect(&session, &Session::ended, this, [this, isInFront](const event::Ended& how) {
        if (how.exit && isInFront("stack") && !isInFront("output") && !dock("output")->isHidden()) {
            outputStandsIn_ = true;
            dock("output")->raise();
        }
    });
    connect(&session, &Session::stopped, this, [this, isInFront] {
        if (std::exchange(outputStandsIn_, false) && isInFront("output"))
            dock("stack")->raise();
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

void Docks::reveal(const QString& name) {
    dock(name)->show();
    dock(name)->raise();
}

void Docks::enter(const QString& name) {
    reveal(name);
    QWidget* pane = paneOf(name);
    pane->show();
    pane->activateWindow();
    moveKeyboardInto(pane);
}

void Docks::showEvent(QShowEvent*) {
    if (std::exchange(arranged_, true))
        return;
    // Sizes only take hold once this widget has its own.
    QTimer::singleShot(0, this, [this] {
        resetLayout();
        const QByteArray stored = QSettings().value("layout").toByteArray();
        if (keepsLayout_ && restoreState(stored, layoutVersion))
            placeNewDocks(stored);
    });
}

// Qt would give each pane that the stored layout lacks a strip of its own.
void Docks::placeNewDocks(const QByteArray& stored) {
    const auto isStored = [&](const QString& name) {
        QByteArray spelled;
        QDataStream stream(&spelled, QIODevice::WriteOnly);
        stream << name;
        return stored.contains(spelled);
    };
    for (const QStringList& names : tabGroups) {
        for (const QString& name : names) {
            if (isStored(name))
                continue;
            QDockWidget* leader = dock(names.first());
            const bool canJoin = name != names.first() && !leader->isHidden() && !leader->isFloating();
            canJoin ? tabifyDockWidget(leader, dock(name)) : dock(name)->hide();
            if (name == "processes")
                dock(name)->hide();
            leader->raise();
        }
    }
}

void Docks::resetLayout() {
    const auto group = [this](Qt::DockWidgetArea area, const QStringList& names) {
        for (const QString& name : names) {
            dock(name)->setFloating(false);
            dock(name)->show();
            name == names.first() ? addDockWidget(area, dock(name)) : tabifyDockWidget(dock(names.first()), dock(name));
        }
        dock(names.first())->raise();
        return dock(names.first());
    };
    for (QDockWidget* each : std::as_const(docks_))
        removeDockWidget(each);
    QDockWidget* locals = group(Qt::BottomDockWidgetArea, tabGroups[0]);
    QDockWidget* stack = group(Qt::BottomDockWidgetArea, tabGroups[1]);
    QDockWidget* grid = group(Qt::RightDockWidgetArea, tabGroups[2]);
    QDockWidget* lanes = group(Qt::RightDockWidgetArea, tabGroups[3]);
    QDockWidget* timeline = group(Qt::TopDockWidgetArea, tabGroups[4]);
    layout()->activate();
    resizeDocks({timeline}, {fontMetrics().height() * 9}, Qt::Vertical);
    timeline->hide();
    dock("processes")->hide();
    const QSize room = window()->size();
    resizeDocks({grid, locals, stack}, {room.width() * 38 / 100, room.width() * 34 / 100, room.width() * 28 / 100},
                Qt::Horizontal);
    resizeDocks({grid, lanes, locals}, {room.height() * 31 / 100, room.height() * 55 / 100, room.height() * 32 / 100},
                Qt::Vertical);
}

} // namespace warplight
