#include "app/menus.h"

#include "app/docks.h"
#include "app/importer.h"
#include "app/pickers.h"
#include "widgets/breakpoints/breakpoint_dialog.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/attach_dialog.h"
#include "widgets/dialogs/doctor_dialog.h"
#include "widgets/dialogs/file_dialogs.h"
#include "widgets/dialogs/project_dialog.h"
#include "widgets/gpu/focus_controls.h"
#include "widgets/source/source_tabs.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace warplight {

Menus::Menus(QMainWindow& window, Workspace& workspace, Launcher& launcher, SourceTabs& sources, Docks& docks)
    : QObject(&window), window_(window), workspace_(workspace), session_(workspace.session()), launcher_(launcher),
      sources_(sources), docks_(docks) {
    addFileMenu();
    addGoMenu();
    addDebugMenu();
    addFocusMenu();
    addViewMenu();
    QToolBar* bar = window.addToolBar(tr("Debug"));
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (const char* name : {"start", "pause", "stop", "restart", "over", "into", "out", "block-step"})
        bar->addAction(findChild<QAction*>(name));
    bar->insertSeparator(findChild<QAction*>("over"));
    bar->addSeparator();
    bar->addWidget(new FocusFields(workspace, false));
    connect(&session_, &Session::stateChanged, this, &Menus::updateAvailability);
    connect(&session_, &Session::selectionChanged, this, &Menus::updateAvailability);
    connect(&sources, &SourceTabs::editorChanged, this, &Menus::updateAvailability, Qt::QueuedConnection);
    updateAvailability();
}

QMenu* Menus::addMenu(const QString& title) {
    QMenu* menu = window_.menuBar()->addMenu(title);
    menu->setToolTipsVisible(true);
    return menu;
}

QAction* Menus::add(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, int needs,
                    const std::function<void()>& run) {
    auto* action = new QAction(theme::icon(name), text, this);
    action->setObjectName(name);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, [this, needs, run] {
        if (whyNot(needs).isEmpty())
            run();
    });
    menu->addAction(action);
    needs_[action] = needs;
    return action;
}

QString Menus::whyNot(int needs) const {
    const State state = session_.state();
    if (needs & IdleOrSteppable && state != State::Idle)
        needs |= Live | Stopped;
    if (needs & (Debugging | Live | Stopped | Running | OnGpu) && state == State::Idle)
        return tr("Nothing is being debugged.");
    if (needs & Attached &&
        (state == State::Idle || state == State::Starting || session_.target().kind != TargetKind::Attach))
        return tr("No process is attached. Stop ends a program that Warplight launched.");
    if (needs & HasRun && !session_.hasRun())
        return tr("Nothing is being debugged.");
    if (needs & WasAttached && !launcher_.canReattach())
        return tr("No process has been attached yet.");
    if (needs & (Live | Running | Stopped | OnGpu) && session_.isTracing())
        return tr("A traced run has no debugger. It can only be stopped.");
    if (needs & (Live | Running) && !session_.isLive())
        return tr("A core dump cannot run.");
    if (needs & (Stopped | OnGpu) && state != State::Stopped)
        return tr("The program is running. Pause it first.");
    if (needs & Running && state != State::Running)
        return tr("The program is not running.");
    if (needs & OnGpu && !session_.selection().focus.gpu)
        return tr("The focus is on a host thread.");
    if (needs & Replay && !session_.stop().replay.isPossible)
        return session_.stop().replay.refusal;
    if (needs & File && !sources_.editor())
        return tr("No source file is open.");
    return {};
}

void Menus::updateAvailability() {
    findChild<QAction*>("start")->setText(session_.state() == State::Idle ? tr("&Start") : tr("&Continue"));
    findChild<QAction*>("stop")->setText(
        session_.isLive() && session_.target().kind == TargetKind::Attach ? tr("De&tach") : tr("S&top"));
    for (auto entry = needs_.cbegin(); entry != needs_.cend(); ++entry) {
        QAction* action = entry.key();
        const QString reason = whyNot(entry.value());
        const QString key = action->shortcut().toString(QKeySequence::NativeText);
        const QString title = key.isEmpty() ? action->iconText() : tr("%1 (%2)").arg(action->iconText(), key);
        action->setEnabled(reason.isEmpty());
        action->setToolTip((title + '\n' + (reason.isEmpty() ? action->statusTip() : reason)).trimmed());
    }
}

void Menus::addFileMenu() {
    QMenu* menu = addMenu(tr("&File"));
    const auto begin = [&](const char* name, const QString& text, const QKeySequence& key, const QString& tip,
                           const std::function<void()>& run) {
        beginnings_.emplace_back(add(menu, name, text, key, Nothing, run))->setStatusTip(tip);
    };
    begin("launch", tr("&Launch a Program…"), Qt::CTRL | Qt::Key_L,
          tr("Choose a program, its arguments and its environment"), [this] { launcher_.chooseProgram(); });
    begin("attach", tr("&Attach to a Process…"), Qt::CTRL | Qt::ALT | Qt::Key_P,
          tr("It needs no preparation, and runs on when you stop"), [this] {
              auto* dialog = new AttachDialog(session_, &window_);
              connect(dialog, &AttachDialog::chosen, &launcher_, &Launcher::start);
              dialog->open();
          });
    begin("openDump", tr("Open a Core &Dump…"), {}, tr("From the GPU, the host or both; plain, .xz or .gz"),
          [this] { launcher_.chooseDumps(); });
    begin("openProject", tr("&Open a Project…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
          tr("A program with its breakpoints and watches"), [this] { launcher_.chooseProject(); });
    begin("openCMake", tr("Open a &CMake Build…"), {}, tr("Pick a target, and build it before each launch"),
          [this] { chooseCMakeBuild(launcher_, &window_); });
    begin("importLaunch", tr("&Import from VS Code…"), {}, tr("An entry of its launch.json"),
          [this] { chooseLaunchJson(launcher_, &window_); });
    begin("doctor", tr("Check This &Machine…"), {}, tr("Debugger, driver, GPU and attach rights"),
          [this] { (new DoctorDialog(session_, launcher_.debugger(), &window_))->open(); });
    QMenu* demos = menu->addMenu(tr("D&emos"));
    const auto demo = [&](const char* name, const QString& text, const QString& tip) {
        demos_.emplace_back(add(demos, name, text, {}, Nothing, [this, name] { launcher_.openDemo(name); }))
            ->setStatusTip(tip);
    };
    demo("matmul", tr("Tiled Matrix Multiply"), tr("Find the indexing bug by looking at a tile"));
    demo("reduction", tr("Reduction"), tr("Watch sums fold in shared memory"));
    demo("hang", tr("A Hang"), tr("See where every thread is waiting"));
    demo("nan", tr("One NaN in 16 Million"), tr("See a variable across the whole grid; needs a GPU"));
    menu->addSeparator();
    add(menu, "properties", tr("Project &Properties…"), Qt::ALT | Qt::Key_Return, Nothing,
        [this] { (new ProjectDialog(workspace_, tr("OK"), &window_))->open(); });
    add(menu, "saveProject", tr("&Save Project As…"), QKeySequence::Save, Nothing,
        [this] { launcher_.saveProjectAs(); });
    add(menu, "saveGpuDump", tr("Save &GPU Core Dump…"), {}, Live | Stopped, [this] { saveDump(true); });
    add(menu, "saveHostDump", tr("Save &Host Core Dump…"), {}, Live | Stopped, [this] { saveDump(false); });
    menu->addSeparator();
    add(menu, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, Nothing, [this] { window_.close(); });
}

void Menus::confirmKill() {
    const qint64 pid = session_.target().pid;
    auto* box = new QMessageBox(QMessageBox::Warning, tr("Kill the Process"),
                                tr("Kill process %1? Whatever it has not saved is lost.").arg(pid), QMessageBox::Cancel,
                                &window_);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box->addButton(tr("Kill"), QMessageBox::DestructiveRole), &QPushButton::clicked, this, [this, pid] {
        if (session_.target().pid == pid)
            session_.end(true);
    });
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

void Menus::saveDump(bool gpu) {
    askSavePath(&window_, tr("Save Core Dump"), gpu ? "cudacore" : "core", [this, gpu](const QString& path) {
        session_.ask(SaveDumpRequest{path, gpu}, this, [this](const Result<Done>& done) {
            if (!done)
                emit workspace_.problem(done.error());
        });
    });
}

void Menus::addGoMenu() {
    QMenu* menu = addMenu(tr("&Source"));
    add(menu, "openFile", tr("&Open File…"), QKeySequence::Open, Nothing, [this] {
        askOpenPaths(&window_, tr("Open a Source File"), {},
                     [this](const QStringList& paths) { emit workspace_.sourceWanted(paths.first(), 0); });
    });
    add(menu, "quickOpen", tr("&Go to File…"), Qt::CTRL | Qt::Key_P, Stopped,
        [this] { pickSourceFile(workspace_, &window_); });
    add(menu, "goToLine", tr("Go to &Line…"), Qt::CTRL | Qt::Key_G, File, [this] {
        auto* dialog = new QInputDialog(&window_);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Go to Line"));
        dialog->setLabelText(tr("Line:"));
        dialog->setIntRange(1, sources_.editor()->blockCount());
        dialog->setIntValue(sources_.editor()->cursorLine());
        connect(dialog, &QInputDialog::intValueSelected, sources_.editor(), &SourceEditor::goToLine);
        dialog->open();
    });
    add(menu, "find", tr("&Find"), QKeySequence::Find, File, [this] { sources_.startFind(); });
    add(menu, "findNext", tr("Find &Next"), Qt::Key_F3, File, [this] { sources_.findNext(false); });
    add(menu, "findPrevious", tr("Find &Previous"), Qt::SHIFT | Qt::Key_F3, File, [this] { sources_.findNext(true); });
    const auto edit = [this](bool asks) {
        return [this, asks] { openInEditor(workspace_, &window_, {{}, atCursor().subject, atCursor().line}, asks); };
    };
    add(menu, "editor", tr("Open in &Editor"), Qt::CTRL | Qt::Key_E, File, edit(false));
    add(menu, "chooseEditor", tr("Open in &Another Editor…"), {}, File, edit(true));
    add(menu, "closeFile", tr("&Close File"), Qt::CTRL | Qt::Key_W, File, [this] { sources_.closeCurrent(); });
}

Breakpoint Menus::atCursor() const {
    return {0, BreakpointKind::Line, sources_.editor()->path(), sources_.editor()->cursorLine()};
}

void Menus::addDebugMenu() {
    QMenu* menu = addMenu(tr("&Debug"));
    const auto move = [this](Motion motion) {
        return [this, motion] {
            session_.state() == State::Idle ? launcher_.launch(motion != Motion::Continue) : session_.resume(motion);
        };
    };
    add(menu, "start", {}, Qt::Key_F5, IdleOrSteppable, move(Motion::Continue));
    add(menu, "pause", tr("&Pause"), Qt::Key_F6, Running, [this] { session_.pause(); });
    add(menu, "stop", tr("S&top"), Qt::SHIFT | Qt::Key_F5, Debugging, [this] { session_.end(); });
    add(menu, "restart", tr("&Restart"), Qt::CTRL | Qt::SHIFT | Qt::Key_F5, HasRun, [this] { launcher_.restart(); });
    add(menu, "trace", tr("Run with Tr&ace"), Qt::ALT | Qt::Key_F5, Nothing, [this] {
        launcher_.trace();
    })->setStatusTip(tr("At full speed and without the debugger, onto a timeline"));
    add(menu, "reattach", tr("R&eattach"), Qt::SHIFT | Qt::ALT | Qt::Key_P, WasAttached, [this] {
        launcher_.reattach();
    })->setStatusTip(tr("To the same command line, as soon as it runs"));
    add(menu, "kill", tr("&Kill the Attached Process…"), {}, Attached, [this] { confirmKill(); });
    menu->addSeparator();
    add(menu, "over", tr("Step &Over"), Qt::Key_F10, IdleOrSteppable, move(Motion::Over));
    add(menu, "into", tr("Step &Into"), Qt::Key_F11, IdleOrSteppable, move(Motion::Into))
        ->setStatusTip(tr("On a launch, steps into the kernel"));
    add(menu, "out", tr("Step O&ut"), Qt::SHIFT | Qt::Key_F11, Live | Stopped, move(Motion::Out));
    add(menu, "block-step", tr("Step &Block"), Qt::SHIFT | Qt::Key_F10, Live | OnGpu, move(Motion::Block))
        ->setStatusTip(tr("Moves every warp of the block to the next line"));
    add(menu, "instruction", tr("Step I&nstruction"), Qt::CTRL | Qt::Key_F11, Live | Stopped,
        move(Motion::Instruction));
    add(menu, "runToCursor", tr("Run to Cursor"), Qt::CTRL | Qt::Key_F10, Live | Stopped | File,
        [this] { session_.resume(Motion::RunTo, atCursor()); });
    add(menu, "nextHit", tr("Continue to the Next &Hit in This Thread"), Qt::CTRL | Qt::Key_F5, Live | OnGpu,
        move(Motion::NextHitInThread));
    add(menu, "restartLaunch", tr("Restart &Launch"), Qt::CTRL | Qt::Key_R, Live | Stopped | Replay,
        move(Motion::RestartLaunch))
        ->setStatusTip(tr("Restores GPU memory and runs this launch again"));
    add(menu, "finishLaunch", tr("Run to the End of the Launch"), Qt::CTRL | Qt::SHIFT | Qt::Key_F11,
        Live | Stopped | Replay, move(Motion::FinishLaunch));
    menu->addSeparator();
    addBreakpointCommands(menu);
}

void Menus::addBreakpointCommands(QMenu* menu) {
    add(menu, "breakpoint", tr("To&ggle Breakpoint"), Qt::Key_F9, File,
        [this] { workspace_.toggleBreakpoint(atCursor().subject, atCursor().line); });
    add(menu, "newBreakpoint", tr("Ne&w Breakpoint…"), Qt::CTRL | Qt::Key_B, Nothing,
        [this] { (new BreakpointDialog(workspace_, {}, &window_))->open(); });
    add(menu, "deleteBreakpoints", tr("&Delete All Breakpoints"), Qt::CTRL | Qt::SHIFT | Qt::Key_F9, Nothing,
        [this] { workspace_.editProject([](Project& project) { project.breakpoints.clear(); }); });
    QAction* hexadecimal = add(menu, "hexadecimal", tr("He&xadecimal Values"), {}, Nothing,
                               [this] { session_.setHexadecimal(!session_.isHexadecimal()); });
    hexadecimal->setCheckable(true);
    connect(menu, &QMenu::aboutToShow, this,
            [this, hexadecimal] { hexadecimal->setChecked(session_.isHexadecimal()); });
}

void Menus::addFocusMenu() {
    QMenu* menu = addMenu(tr("F&ocus"));
    add(menu, "focus", tr("&Debug Focus…"), Qt::CTRL | Qt::Key_K, Stopped,
        [this] { (new FocusDialog(workspace_, &window_))->open(); });
    const auto step = [&](const char* name, const QString& text, Qt::Key key, FocusUnit unit, bool forwards) {
        add(menu, name, text, Qt::ALT | key, OnGpu, [this, unit, forwards] { stepFocus(workspace_, unit, forwards); });
    };
    step("nextLane", tr("Next Lane"), Qt::Key_Right, FocusUnit::Lane, true);
    step("previousLane", tr("Previous Lane"), Qt::Key_Left, FocusUnit::Lane, false);
    step("nextWarp", tr("Next Warp"), Qt::Key_Down, FocusUnit::Warp, true);
    step("previousWarp", tr("Previous Warp"), Qt::Key_Up, FocusUnit::Warp, false);
    step("nextBlock", tr("Next Block"), Qt::Key_PageDown, FocusUnit::Block, true);
    step("previousBlock", tr("Previous Block"), Qt::Key_PageUp, FocusUnit::Block, false);
    add(menu, "focusBack", tr("&Back to the Last Focus"), Qt::ALT | Qt::Key_Backspace, Stopped,
        [this] { workspace_.focusBack(); });
}

void Menus::addViewMenu() {
    QMenu* menu = addMenu(tr("&View"));
    for (const QDockWidget* dock : docks_.all())
        menu->addAction(dock->windowTitle(), this, [this, name = dock->objectName()] { docks_.enter(name); });
    menu->addSeparator();
    add(menu, "palette", tr("&Commands…"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, Nothing, [this] { pickCommand(window_); });
    add(menu, "source", tr("Back to the So&urce"), Qt::CTRL | Qt::Key_1, File,
        [this] { sources_.editor()->setFocus(); });
    add(menu, "resetLayout", tr("&Reset Layout"), {}, Nothing, [this] { docks_.resetLayout(); });
    add(menu, "startPage", tr("&Start Page"), {}, Nothing, [this] { emit startPageWanted(); });
    add(menu, "about", tr("&About Warplight"), {}, Nothing, [this] {
        auto* box = new QMessageBox(
            QMessageBox::NoIcon, tr("About Warplight"),
            tr("Warplight %1, a debugger for CUDA, under the MIT licence.").arg(QCoreApplication::applicationVersion()),
            QMessageBox::Close, &window_);
        box->setInformativeText(tr("It uses Qt under the LGPL 3. Its German and Chinese texts are model-translated."));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
    QMenu* themes = menu->addMenu(tr("&Theme"));
    auto* group = new QActionGroup(this);
    for (const QString& name : {tr("Follow the &Desktop"), tr("&Light"), tr("Dar&k")}) {
        const int scheme = int(group->actions().size());
        QAction* action = group->addAction(themes->addAction(name, this, [scheme] {
            QSettings().setValue("theme", scheme);
            theme::apply(theme::Scheme(scheme));
        }));
        action->setCheckable(true);
        action->setChecked(QSettings().value("theme").toInt() == scheme);
    }
}

} // namespace warplight
