#include "app/menus.h"

#include "app/docks.h"
#include "app/importer.h"
#include "app/key_choices.h"
#include "app/pickers.h"
#include "sequences/side_run.h"
#include "widgets/breakpoints/breakpoint_dialog.h"
#include "widgets/dialogs/attach_dialog.h"
#include "widgets/dialogs/doctor_dialog.h"
#include "widgets/dialogs/file_dialogs.h"
#include "widgets/dialogs/join_dialog.h"
#include "widgets/dialogs/project_dialog.h"
#include "widgets/dialogs/settings_dialog.h"
#include "widgets/findings/checks_dialog.h"
#include "widgets/gpu/focus_controls.h"
#include "widgets/source/edit_dialog.h"
#include "widgets/source/source_tabs.h"
#include "widgets/source/value_commands.h"
#include "widgets/sources/sources_pane.h"

#include <QActionGroup>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QToolBar>
#include <QToolButton>

namespace warplight {

Menus::Menus(QMainWindow& window, Workspace& workspace, Launcher& launcher, SourceTabs& sources, Docks& docks)
    : QObject(&window), window_(window), workspace_(workspace), session_(workspace.session()), launcher_(launcher),
      sources_(sources), docks_(docks) {
    addFileMenu();
    addSourceMenu();
    addDebugMenu();
    addFocusMenu();
    addViewMenu();
    addHelpMenu();
    applyChosenKeys(commands_.all());
    QToolBar* bar = window.addToolBar(tr("Debug"));
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (const char* name : {"start", "runChecked", "pause", "stop", "restart", "over", "into", "out", "block-step"})
        bar->addAction(findChild<QAction*>(name));
    for (const char* name : {"backOver", "backInto", "backOut", "backToHit"}) {
        bar->addAction(findChild<QAction*>(name));
        qobject_cast<QToolButton*>(bar->widgetForAction(bar->actions().last()))
            ->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
    bar->insertSeparator(findChild<QAction*>("backOver"));
    bar->insertSeparator(findChild<QAction*>("over"));
    bar->addSeparator();
    bar->addWidget(new FocusFields(workspace, false));
    commands_.updateAvailability();
}

QMenu* Menus::addMenu(const QString& title) {
    QMenu* menu = window_.menuBar()->addMenu(title);
    menu->setToolTipsVisible(true);
    return menu;
}

void Menus::addFileMenu() {
    QMenu* menu = addMenu(tr("&File"));
    const auto begin = [&](const char* name, const QString& text, const QKeySequence& key, const QString& tip,
                           const std::function<void()>& run) {
        beginnings_.emplace_back(commands_.add(menu, name, text, key, Nothing, run))->setStatusTip(tip);
    };
    begin("launch", tr("&Launch a Program…"), Qt::CTRL | Qt::Key_L,
          tr("Choose a program, its arguments and its environment"), [this] { launcher_.chooseProgram(); });
    begin("attach", tr("&Attach to a Process…"), Qt::CTRL | Qt::ALT | Qt::Key_P,
          tr("It needs no preparation, and runs on when you stop"), [this] {
              auto* dialog = new AttachDialog(session_, &window_);
              connect(dialog, &AttachDialog::chosen, &launcher_, &Launcher::start);
              dialog->open();
          });
    begin("join", tr("&Join a Job…"), {}, tr("Ranks on standby, by their Slurm job or their hosts"), [this] {
        auto* dialog = new JoinDialog(&window_);
        connect(dialog, &JoinDialog::chosen, &launcher_, &Launcher::start);
        dialog->open();
    });
    begin("openDump", tr("Open a Core &Dump…"), {}, tr("From the GPU, the host or both; plain or compressed"),
          [this] { launcher_.chooseDumps(); });
    begin("openLaunch", tr("Open a Saved Launch…"), {}, tr("One kernel with its inputs, without its program"),
          [this] { launcher_.chooseLaunchFile(); });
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
        demos_.emplace_back(commands_.add(demos, name, text, {}, Nothing, [this, name] { launcher_.openDemo(name); }))
            ->setStatusTip(tip);
    };
    demo("matmul", tr("Tiled Matrix Multiply"), tr("Find the indexing bug by looking at a tile"));
    demo("reduction", tr("Reduction"), tr("Watch sums fold in shared memory"));
    demo("hang", tr("A Hang"), tr("See where every thread is waiting"));
    demo("nan", tr("One NaN in 16 Million"), tr("See a variable across the whole grid; needs a GPU"));
    demo("race", tr("A Race"), tr("Let the checks find it unaided; needs a GPU"));
    demo("streams", tr("A Race Between Streams"), tr("See the wait that is missing; needs a GPU"));
    demo("crash", tr("A Crash"), tr("Ask why, and come to its cause; needs a GPU"));
    demo("pipeline", tr("Who Wrote This?"), tr("Walk back through three kernels to a bug; needs a GPU"));
    commands_.add(menu, "openReports", tr("Open &Findings…"), {}, Nothing, [this] { launcher_.chooseReports(); })
        ->setStatusTip(tr("From the JSON reports of runs with --keep-going"));
    menu->addSeparator();
    commands_.add(menu, "properties", tr("Project &Properties…"), Qt::ALT | Qt::Key_Return, Nothing,
                  [this] { (new ProjectDialog(workspace_, tr("OK"), &window_))->open(); });
    commands_.add(menu, "saveProject", tr("&Save Project As…"), QKeySequence::Save, Nothing,
                  [this] { launcher_.saveProjectAs(); });
    commands_
        .add(menu, "saveLaunch", tr("Save This Launch…"), {}, SavableLaunch,
             [this] { emit workspace_.launchFileWanted({}); })
        ->setStatusTip(tr("As a file that runs without the program. It holds the program's data and source"));
    commands_.add(menu, "saveGpuDump", tr("Save &GPU Core Dump…"), {}, Live | Stopped, [this] { saveDump(true); });
    commands_.add(menu, "saveHostDump", tr("Save &Host Core Dump…"), {}, Live | Stopped, [this] { saveDump(false); });
    menu->addSeparator();
    commands_.add(menu, "settings", tr("Se&ttings…"), Qt::CTRL | Qt::Key_Comma, Nothing, [this] {
        auto* dialog = new SettingsDialog(&window_);
        connect(dialog, &QDialog::accepted, &sources_, &SourceTabs::readInlineValues);
        dialog->open();
    });
    commands_.add(menu, "changeKey", tr("Change a &Key…"), {}, Nothing,
                  [this] { pickCommandForKey(window_, commands_); });
    commands_.add(menu, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, Nothing, [this] { window_.close(); });
}

void Menus::confirmKill() {
    const qint64 pid = session_.target().process.pid;
    auto* box = new QMessageBox(QMessageBox::Warning, tr("Kill the Process"),
                                tr("Kill process %1? Whatever it has not saved is lost.").arg(pid), QMessageBox::Cancel,
                                &window_);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box->addButton(tr("Kill"), QMessageBox::DestructiveRole), &QPushButton::clicked, this, [this, pid] {
        if (session_.target().process.pid == pid)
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

void Menus::addSourceMenu() {
    QMenu* menu = addMenu(tr("&Source"));
    commands_.add(menu, "openFile", tr("&Open File…"), QKeySequence::Open, Nothing, [this] {
        askOpenPaths(&window_, tr("Open a Source File"), {},
                     [this](const QStringList& paths) { sources_.enter(paths.first()); });
    });
    commands_.add(menu, "quickOpen", tr("&Go to File…"), Qt::CTRL | Qt::Key_P, Nothing,
                  [this] { pickSourceFile(workspace_, sources_); });
    commands_.add(menu, "goToFunction", tr("Go to F&unction…"), Qt::CTRL | Qt::Key_T, Nothing,
                  [this] { pickFunction(workspace_, sources_); });
    commands_.add(menu, "goToLine", tr("Go to &Line…"), Qt::CTRL | Qt::Key_G, File, [this] {
        sources_.editor()->setFocus();
        auto* dialog = new QInputDialog(&window_);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Go to Line"));
        dialog->setLabelText(tr("Line:"));
        dialog->setIntRange(1, sources_.editor()->blockCount());
        dialog->setIntValue(sources_.editor()->cursorLine());
        connect(dialog, &QInputDialog::intValueSelected, sources_.editor(), &SourceEditor::goToLine);
        dialog->open();
    });
    commands_.add(menu, "find", tr("&Find"), QKeySequence::Find, File, [this] { sources_.findBar().begin(); });
    commands_.add(menu, "findNext", tr("Find &Next"), Qt::Key_F3, File, [this] { sources_.findBar().findNext(false); });
    commands_.add(menu, "findPrevious", tr("Find &Previous"), Qt::SHIFT | Qt::Key_F3, File,
                  [this] { sources_.findBar().findNext(true); });
    commands_.add(menu, "searchInFiles", tr("&Search in Files"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, Nothing,
                  [this] { searchInFiles(); });
    const auto edit = [this](bool asks) {
        return [this, asks] { openInEditor(workspace_, &window_, {{}, atCursor().subject, atCursor().line}, asks); };
    };
    commands_.add(menu, "editHere", tr("Edit &Here…"), Qt::Key_F4, File | Local, [this] { editHere(); });
    commands_.add(menu, "editor", tr("Open in &Editor"), Qt::CTRL | Qt::Key_E, File, edit(false));
    commands_.add(menu, "chooseEditor", tr("Open in &Another Editor…"), {}, File, edit(true));
    commands_.add(menu, "closeFile", tr("&Close File"), Qt::CTRL | Qt::Key_W, File,
                  [this] { sources_.closeCurrent(); });
    menu->addSeparator();
    addValueCommands(menu);
}

void Menus::editHere() {
    const Place place{{}, atCursor().subject, atCursor().line};
    auto* dialog = new EditDialog(workspace_, place, &window_);
    connect(dialog, &EditDialog::replayWanted, this, [this, place] { launcher_.rebuilds().replayEdited(place.file); });
    connect(dialog, &QDialog::accepted, this, [this] {
        if (session_.state() != State::Idle && !session_.stop().replay.isPossible)
            emit workspace_.problem(
                tr("The file is saved. Until this run ends, the source shows the code that is running."));
    });
    dialog->open();
}

void Menus::searchInFiles() {
    const QString selected = sources_.editor() ? sources_.editor()->textCursor().selectedText() : QString();
    docks_.enter("sources");
    docks_.findChild<SourcesPane*>()->beginSearch(selected);
}

void Menus::addValueCommands(QMenu* menu) {
    for (const ValueCommand& command : valueCommands())
        commands_.add(menu, command.name, command.text, {}, File, [this, command] {
            if (const QString expression = sources_.editor()->expressionAtCursor(); !expression.isEmpty())
                return command.run(workspace_, {atCursor().subject, atCursor().line, expression});
            emit workspace_.problem(tr("Put the cursor on a variable in the source, or select an expression."));
        });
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
    commands_.add(menu, "start", {}, Qt::Key_F5, IdleOrSteppable, move(Motion::Continue));
    commands_.add(menu, "pause", tr("&Pause"), Qt::Key_F6, Running, [this] { session_.pause(); });
    commands_.add(menu, "stop", tr("S&top"), Qt::SHIFT | Qt::Key_F5, Debugging, [this] { session_.end(); });
    commands_.add(menu, "restart", tr("&Restart"), Qt::CTRL | Qt::SHIFT | Qt::Key_F5, HasRun,
                  [this] { launcher_.restart(); });
    commands_.add(menu, "runChecked", tr("Run with Checks"), Qt::Key_F7, Nothing, [this] { launcher_.check(); })
        ->setStatusTip(tr("Stops at overruns, races, uninitialised reads and the first NaN"));
    commands_.add(menu, "checks", tr("Checks…"), {}, Nothing,
                  [this] { (new ChecksDialog(workspace_, &window_))->open(); });
    commands_
        .add(menu, "compareRunsPane", tr("Compare Runs"), {}, Nothing,
             [this] {
                 emit launcher_.projectOpened();
                 docks_.enter("runs");
             })
        ->setStatusTip(tr("Finds the first launch that gives other results in two runs"));
    commands_.add(menu, "trace", tr("Run with Tr&ace"), Qt::ALT | Qt::Key_F5, Nothing, [this] { launcher_.trace(); })
        ->setStatusTip(tr("At full speed and without the debugger, onto a timeline"));
    commands_
        .add(menu, "reattach", tr("R&eattach"), Qt::SHIFT | Qt::ALT | Qt::Key_P, WasAttached,
             [this] { launcher_.reattach(); })
        ->setStatusTip(tr("To the same command line, as soon as it runs"));
    commands_.add(menu, "kill", tr("&Kill the Attached Process…"), {}, Attached, [this] { confirmKill(); });
    menu->addSeparator();
    commands_.add(menu, "over", tr("Step &Over"), Qt::Key_F10, IdleOrSteppable, move(Motion::Over));
    commands_.add(menu, "into", tr("Step &Into"), Qt::Key_F11, IdleOrSteppable, move(Motion::Into))
        ->setStatusTip(tr("On a launch, steps into the kernel"));
    commands_.add(menu, "out", tr("Step O&ut"), Qt::SHIFT | Qt::Key_F11, Live | Stopped, move(Motion::Out));
    commands_.add(menu, "block-step", tr("Step &Block"), Qt::SHIFT | Qt::Key_F10, Live | OnGpu, move(Motion::Block))
        ->setStatusTip(tr("Moves every warp of the block to the next line"));
    commands_.add(menu, "instruction", tr("Step I&nstruction"), Qt::CTRL | Qt::Key_F11, Live | Stopped,
                  move(Motion::Instruction));
    commands_.add(menu, "runToCursor", tr("Run to Cursor"), Qt::CTRL | Qt::Key_F10, Live | Stopped | File,
                  [this] { session_.resume(Motion::RunTo, atCursor()); });
    commands_
        .add(menu, "setNext", tr("Set Next Statement"), Qt::CTRL | Qt::SHIFT | Qt::Key_F10,
             Live | Stopped | OnHost | File, [this] { session_.resume(Motion::JumpTo, atCursor()); })
        ->setStatusTip(tr("Goes on from the cursor's line, without running the lines between"));
    commands_.add(menu, "nextHit", tr("Continue to the Next &Hit in This Thread"), Qt::CTRL | Qt::Key_F5, Live | OnGpu,
                  move(Motion::NextHitInThread));
    commands_
        .add(menu, "restartLaunch", tr("Restart &Launch"), Qt::CTRL | Qt::Key_R, Live | Stopped | Replay,
             move(Motion::RestartLaunch))
        ->setStatusTip(tr("Restores GPU memory and runs this launch again"));
    commands_.add(menu, "finishLaunch", tr("Run to the End of the Launch"), Qt::CTRL | Qt::SHIFT | Qt::Key_F11,
                  Live | Stopped | Replay, move(Motion::FinishLaunch));
    commands_.add(menu, "returnToLaunch", tr("Run Again and Save This Launch"), {}, Live | Stopped | SkippedLaunch,
                  [this] { launcher_.returnToLaunch(); });
    commands_
        .add(menu, "why", tr("Wh&y?"), Qt::CTRL | Qt::Key_Y, Failure,
             [this] { emit workspace_.causesWanted(failureOf(session_.stop()).value_or(Finding{})); })
        ->setStatusTip(tr("Runs the program again, and follows the bad value back to its cause"));
    addBackwardCommands(menu->addMenu(tr("Go Backwards")));
    addRebuildCommands(menu->addMenu(tr("Change the Code")));
    menu->addSeparator();
    addBreakpointCommands(menu);
    addProjectSwitches(menu);
}

void Menus::addBackwardCommands(QMenu* menu) {
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key, Motion motion) {
        return commands_.add(menu, name, text, key, Live | OnGpu | Past, [this, motion] {
            workspace_.faultReturn().thenDo([this, motion] { session_.resume(motion); });
        });
    };
    menu->setToolTipsVisible(true);
    add("backOver", tr("Step &Back"), Qt::Key_F8, Motion::BackOver);
    add("backInto", tr("Step Back &Into"), Qt::CTRL | Qt::Key_F8, Motion::BackInto);
    add("backOut", tr("Step Back &Out"), Qt::SHIFT | Qt::Key_F8, Motion::BackOut);
    add("backToHit", tr("&Continue Backwards"), Qt::CTRL | Qt::SHIFT | Qt::Key_F8, Motion::BackToHit)
        ->setStatusTip(tr("To this thread's previous hit of a breakpoint, or to the kernel's start"));
}

void Menus::addRebuildCommands(QMenu* menu) {
    Rebuilds* rebuilds = &launcher_.rebuilds();
    menu->setToolTipsVisible(true);
    commands_
        .add(menu, "rebuildFile", tr("Rebuild This &File for Debugging"), {}, File,
             [this, rebuilds] { rebuilds->forDebugging(atCursor().subject); })
        ->setStatusTip(tr("Compiles its GPU code with -G, for the kernels that have breakpoints"));
    commands_
        .add(menu, "rebuildAndReplay", tr("&Rebuild and Replay"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
             Live | Stopped | File, [this, rebuilds] { rebuilds->replayEdited(atCursor().subject); })
        ->setStatusTip(tr("Runs this launch again with the file as you have saved it"));
    commands_.add(menu, "revertEdits", tr("Re&vert to the Program's Code"), {}, Live | Stopped | Edited,
                  [rebuilds] { rebuilds->revertEdits(); });
    commands_
        .add(menu, "compareBuilds", tr("&Compare with the Other Build"), {}, Live | Stopped | Replay,
             [rebuilds] { rebuilds->compareBuilds(); })
        ->setStatusTip(tr("Runs this launch optimised and with -G, and shows what differs"));
}

void Menus::addProjectSwitches(QMenu* menu) {
    const auto addSwitch = [&](const char* name, const QString& text, auto flagIn) {
        QAction* action = commands_.add(menu, name, text, {}, Commands::Nothing, [this, flagIn] {
            workspace_.editProject([flagIn](Project& project) { flagIn(project) = !flagIn(project); });
        });
        action->setCheckable(true);
        const auto follow = [this, action, flagIn] { action->setChecked(flagIn(workspace_.project())); };
        follow();
        connect(&workspace_, &Workspace::projectChanged, action, follow);
    };
    addSwitch(
        "justMyCode", tr("&Just My Code"), [](auto& project) -> auto& { return project.options.justMyCode; });
    addSwitch(
        "breakOnThrow", tr("Break on Thrown Exceptions"),
        [](auto& project) -> auto& { return project.options.thrownExceptions; });
    addSwitch(
        "breakOnPython", tr("Break on Uncaught Python Exceptions and Failed Tests"),
        [](auto& project) -> auto& { return project.options.pythonExceptions; });
    addSwitch(
        "stopAtMain", tr("Stop at &main"), [](auto& project) -> auto& { return project.stopsAtMain; });
    addScopes(menu->addMenu(tr("What Moves on the GPU")));
}

void Menus::addScopes(QMenu* menu) {
    auto* group = new QActionGroup(menu);
    const auto addScope = [&](const char* name, const QString& text, Scope scope) {
        QAction* action = commands_.add(menu, name, text, {}, Commands::Nothing, [this, scope] {
            workspace_.editProject([scope](Project& project) { project.options.scope = scope; });
        });
        action->setCheckable(true);
        group->addAction(action);
        const auto follow = [this, action, scope] { action->setChecked(workspace_.project().options.scope == scope); };
        follow();
        connect(&workspace_, &Workspace::projectChanged, action, follow);
    };
    addScope("moveAsUsual", tr("The Warp in a Step, and Everything on Continue"), Scope::Usual);
    addScope("moveWarp", tr("Only the Warp"), Scope::Warp);
    addScope("moveBlock", tr("Only the Block"), Scope::Block);
    addScope("moveEverything", tr("Everything, in a Step Too"), Scope::Everything);
}

void Menus::addBreakpointCommands(QMenu* menu) {
    commands_.add(menu, "breakpoint", tr("To&ggle Breakpoint"), Qt::Key_F9, File,
                  [this] { workspace_.toggleBreakpoint(atCursor().subject, atCursor().line); });
    commands_.add(menu, "editBreakpoint", tr("Condition on This Line…"), Qt::SHIFT | Qt::Key_F9, File,
                  [this] { sources_.editor()->editBreakpoint(atCursor().line); });
    commands_.add(menu, "newBreakpoint", tr("Ne&w Breakpoint…"), Qt::CTRL | Qt::Key_B, Nothing,
                  [this] { (new BreakpointDialog(workspace_, {}, &window_))->open(); });
    commands_.add(menu, "deleteBreakpoints", tr("&Delete All Breakpoints"), Qt::CTRL | Qt::SHIFT | Qt::Key_F9, Nothing,
                  [this] { workspace_.editProject([](Project& project) { project.breakpoints.clear(); }); });
    QAction* hexadecimal = commands_.add(menu, "hexadecimal", tr("He&xadecimal Values"), {}, Nothing,
                                         [this] { session_.setHexadecimal(!session_.isHexadecimal()); });
    hexadecimal->setCheckable(true);
    connect(menu, &QMenu::aboutToShow, this,
            [this, hexadecimal] { hexadecimal->setChecked(session_.isHexadecimal()); });
}

void Menus::addFocusMenu() {
    QMenu* menu = addMenu(tr("F&ocus"));
    commands_.add(menu, "focus", tr("&Debug Focus…"), Qt::CTRL | Qt::Key_K, Stopped,
                  [this] { (new FocusDialog(workspace_, &window_))->open(); });
    const auto step = [&](const char* name, const QString& text, Qt::Key key, FocusUnit unit, bool forwards) {
        commands_.add(menu, name, text, Qt::ALT | key, OnGpu,
                      [this, unit, forwards] { stepFocus(workspace_, unit, forwards); });
    };
    step("nextLane", tr("Next Lane"), Qt::Key_Right, FocusUnit::Lane, true);
    step("previousLane", tr("Previous Lane"), Qt::Key_Left, FocusUnit::Lane, false);
    step("nextWarp", tr("Next Warp"), Qt::Key_Down, FocusUnit::Warp, true);
    step("previousWarp", tr("Previous Warp"), Qt::Key_Up, FocusUnit::Warp, false);
    step("nextBlock", tr("Next Block"), Qt::Key_PageDown, FocusUnit::Block, true);
    step("previousBlock", tr("Previous Block"), Qt::Key_PageUp, FocusUnit::Block, false);
    commands_.add(menu, "focusBack", tr("&Back to the Last Focus"), Qt::ALT | Qt::Key_Backspace, Stopped,
                  [this] { workspace_.focusBack(); });
}

} // namespace warplight
