#include "app/launcher.h"

#include "engine/project/findings_json.h"
#include "widgets/common/recent.h"
#include "widgets/dialogs/file_dialogs.h"
#include "widgets/dialogs/project_dialog.h"

#include <QDir>
#include <QInputDialog>
#include <QSettings>

namespace warplight {

Launcher::Launcher(Workspace& workspace, const Options& options, QWidget* window)
    : workspace_(workspace), window_(window), debugger_(options.debugger), givenMachine_(options.machine),
      connectionThen_(options.project.connection), sourceDirectories_(options.sourceDirectories) {
    workspace.session().setMachine(options.machine);
    if (options.target && options.target->kind == TargetKind::Launch)
        givenJob_ = options.target->job;
    if (options.target)
        rebuilds_.setFromCommandLine(*options.target);
    connect(&return_, &LaunchReturn::failed, &workspace, &Workspace::problem);
    connect(&workspace, &Workspace::projectChanged, this, &Launcher::followConnection);
    connect(&workspace.session(), &Session::stopped, this, [this] {
        if (const Target& target = workspace_.session().target(); target.kind == TargetKind::Attach)
            lastAttached_ = target.process.command;
    });
    connect(&workspace, &Workspace::launchChosen, this, [this](const LaunchChoice& chosen, bool now) {
        nextStop_ = chosen;
        if (now)
            launch(false);
    });
    connect(&workspace.faultReturn(), &FaultReturn::failed, &workspace, &Workspace::problem);
    connect(&workspace, &Workspace::runWanted, &workspace.session(), &Session::start);
    connect(&workspace, &Workspace::restartWanted, this, &Launcher::restart);
    connect(&workspace, &Workspace::built, this, [this](bool succeeded) {
        const std::function<void()> next = std::exchange(afterBuild_, nullptr);
        if (next && succeeded)
            next();
        else if (next)
            emit workspace_.problem(tr("The build failed or was cancelled, so nothing was started."));
    });
    connect(&workspace, &Workspace::builtTargetWanted, this, [this](const TargetTaker& take) {
        const Target target = workspace_.project().launchTarget();
        afterBuilding(target, [this, target, take] { take(completed(target)); });
    });
    // Mappings are kept for dumps and unsaved projects too, so that nobody is asked twice where a file is.
    connect(&workspace, &Workspace::sourceLocated, this, [](const SourceMapping& mapping) {
        QVariantMap known = QSettings().value("sourceMappings").toMap();
        known[mapping.from] = mapping.to;
        QSettings().setValue("sourceMappings", known);
    });
}

void Launcher::followConnection() {
    const QString& name = workspace_.project().connection;
    const Result<Machine> machine = name == connectionThen_ && givenMachine_.name.isEmpty() && !givenMachine_.isLocal()
                                        ? givenMachine_
                                        : Machine::named(name);
    workspace_.session().setMachine(machine ? *machine : Machine{});
}

// A demo's breakpoints and watches mean nothing in the user's own program.
void Launcher::leaveDemo() {
    if (!workspace_.project().isPassing)
        return;
    Project blank;
    blank.connection = workspace_.project().connection;
    adopt(blank);
}

void Launcher::start(const Target& target) {
    if (target.joinsProgram())
        leaveDemo();
    afterBuilding(target, [this, target] { startBuilt(target); });
}

void Launcher::afterBuilding(const Target& target, const std::function<void()>& next) {
    const Project& project = workspace_.project();
    afterBuild_ = nullptr;
    if (!project.build.beforeLaunch || project.build.directory.isEmpty() || target.program != project.program ||
        target.kind == TargetKind::Dump)
        return next();
    workspace_.session().end();
    afterBuild_ = next;
    emit workspace_.buildWanted();
}

Target Launcher::completed(Target target) const {
    target.debugger = debugger_;
    if (target.kind == TargetKind::Launch)
        target.job = givenJob_;
    rebuilds_.addTo(target);
    target.sources.directories << sourceDirectories_;
    target.sources.directories.removeDuplicates();
    target.sources.mappings = workspace_.project().mappings;
    const QVariantMap known = QSettings().value("sourceMappings").toMap();
    for (const QString& from : known.keys())
        if (!QFileInfo::exists(from))
            target.sources.mappings << SourceMapping{from, known[from].toString()};
    return target;
}

void Launcher::startBuilt(const Target& target) {
    const Project& project = workspace_.project();
    if (project.file.isEmpty() && !project.isPassing && !project.program.isEmpty() && project.program == target.program)
        recent::add(project.program);
    workspace_.session().start(completed(target));
    if (!projectWarnings_.isEmpty())
        emit workspace_.session().warned(projectWarnings_.join('\n'));
    projectWarnings_.clear();
    if (const Result<Machine> named = Machine::named(workspace_.project().connection);
        !named && workspace_.session().machine().isLocal())
        emit workspace_.problem(named.error() + ' ' + tr("Until then, this machine is used."));
}

void Launcher::launch(bool stopAtMain) {
    if (workspace_.project().program.isEmpty())
        return chooseProgram(stopAtMain);
    launchTo(stopAtMain || workspace_.project().stopsAtMain);
}

void Launcher::launchTo(bool stopAtMain) {
    Target target = workspace_.project().launchTarget();
    target.goal.stopAtMain = stopAtMain && !nextStop_;
    target.goal.stopInLaunch = std::exchange(nextStop_, std::nullopt);
    start(target);
}

bool Launcher::askForProgram(const QString& acceptLabel, void (Launcher::*retry)()) {
    if (!workspace_.project().program.isEmpty())
        return false;
    auto* dialog = new ProjectDialog(workspace_, acceptLabel, window_);
    connect(dialog, &QDialog::accepted, this, retry);
    dialog->open();
    return true;
}

void Launcher::check() {
    const bool hasAsked = askForProgram(tr("Run with Checks"), &Launcher::check);
    if (hasAsked)
        return;
    Target target = workspace_.project().launchTarget();
    target.checks = workspace_.project().checks;
    if (target.checks.checks.isEmpty())
        return emit workspace_.problem(tr("Every check is switched off. Choose some under Debug → Checks."));
    start(target);
}

void Launcher::chooseReports() {
    askOpenPaths(
        window_, tr("Open the Findings of Reports"), tr("Reports (*.json);;All files (*)"),
        [this](const QStringList& paths) { openReports(paths); }, true);
}

void Launcher::openReports(const QStringList& paths) {
    reader_.start([this, paths] {
        QMetaObject::invokeMethod(this, [this, saved = readFindings(paths)] {
            if (const std::optional<CheckOutcome>& outcome = saved.outcome) {
                emit projectOpened();
                workspace_.setCheckOutcome(*outcome);
                if (const Place place = outcome->findings.value(0).place; !place.file.isEmpty())
                    emit workspace_.sourceWanted(place.file, place.line);
            }
            // The Findings pane lists them all.
            constexpr qsizetype mostShown = 3;
            if (!saved.problems.isEmpty())
                emit workspace_.problem(saved.problems.mid(0, mostShown).join(' '));
        });
    });
}

void Launcher::trace() {
    const bool hasAsked = askForProgram(tr("Run with Trace"), &Launcher::trace);
    if (hasAsked)
        return;
    Target target = workspace_.project().launchTarget();
    target.kind = TargetKind::Trace;
    start(target);
}

void Launcher::reattach() {
    Target target{TargetKind::Attach};
    target.process.command = lastAttached_;
    start(target);
}

void Launcher::chooseProgram(bool stopAtMain) {
    auto* dialog = new ProjectDialog(workspace_, tr("Launch"), window_);
    connect(dialog, &QDialog::accepted, this, [this, stopAtMain] { launch(stopAtMain); });
    dialog->open();
}

void Launcher::restart() {
    const Target& last = workspace_.session().target();
    if (!workspace_.session().hasRun())
        return launch(false);
    if (last.kind != TargetKind::Launch)
        return start(last);
    const auto stops = [](const Breakpoint& each) { return each.enabled && !each.isLogpoint(); };
    const bool hasBreakpoints = std::ranges::any_of(workspace_.project().breakpoints, stops);
    if (last.checks.checks.isEmpty())
        return launchTo(last.goal.stopAtMain && !hasBreakpoints);
    // The same checks as before, which the command line may have chosen.
    Target target = workspace_.project().launchTarget();
    target.checks = workspace_.project().checks;
    if (target.checks.checks == usualChecks())
        target.checks.checks = last.checks.checks;
    start(target);
}

void Launcher::chooseDumps() {
    const auto open = [this](const QStringList& paths) {
        Target target{TargetKind::Dump};
        target.dumps = paths;
        leaveDemo();
        start(target);
    };
    if (!workspace_.session().machine().isLocal()) {
        auto* dialog = new QInputDialog(window_);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Open a Core Dump"));
        dialog->setLabelText(tr("Its path on the other machine, or on this one to send it there:"));
        connect(dialog, &QInputDialog::textValueSelected, this, [open](const QString& path) { open({path}); });
        return dialog->open();
    }
    askOpenPaths(window_, tr("Open a Core Dump, or a GPU and a Host Dump Together"), {}, open, true);
}

void Launcher::chooseLaunchFile() {
    askOpenPaths(window_, tr("Open a Saved Launch"), tr("Saved launches (*.%1)").arg(launchFileSuffix),
                 [this](const QStringList& paths) {
                     if (!isLaunchFile(paths.first()))
                         return emit workspace_.problem(
                             tr("The name of a saved launch ends in .%1.").arg(launchFileSuffix));
                     Project project = rememberedProject(paths.first()).value_or(Project{});
                     project.program = paths.first();
                     project.connection = workspace_.project().connection;
                     adopt(project);
                     launchTo(project.breakpoints.isEmpty());
                 });
}

void Launcher::chooseProject() {
    askOpenPaths(window_, tr("Open Project"), tr("Projects (*.warplight *.json);;All files (*)"),
                 [this](const QStringList& paths) { openProject(paths.first()); });
}

void Launcher::openProject(const QString& path) {
    if (const std::optional<Project> remembered = rememberedProject(path))
        return adopt(*remembered);
    const Result<Project> project = Project::load(path);
    project ? adopt(*project) : emit workspace_.problem(project.error());
}

void Launcher::adopt(const Project& project) {
    afterBuild_ = nullptr;
    workspace_.openProject(project);
    if (!project.file.isEmpty())
        recent::add(project.file);
    emit projectOpened();
    projectWarnings_ = project.warnings;
    if (!project.warnings.isEmpty())
        emit workspace_.problem(project.warnings.join('\n'));
    for (const Breakpoint& breakpoint : project.breakpoints)
        if (breakpoint.subject.startsWith('/'))
            return emit workspace_.sourceWanted(breakpoint.subject, breakpoint.line);
}

void Launcher::saveProjectAs() {
    askSavePath(window_, tr("Save Project"), "warplight", [this](const QString& path) {
        workspace_.editProject([&](Project& project) { project.file = path; });
        recent::add(path);
        emit projectOpened();
    });
}

void Launcher::openDemo(const QString& name) {
    const QString folder = QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/warplight/demos");
    workspace_.session().ask(CheckupRequest{debugger_}, this, [this, folder, name](const Result<Checkup>& checkup) {
        const Result<Project> stored = Project::load(folder + '/' + name + ".warplight");
        if (!stored)
            return emit workspace_.problem(stored.error());
        Project project = *stored;
        project.connection = workspace_.project().connection;
        project.file.clear(); // Changes are not written back into the installation.
        project.isPassing = true;
        const bool live = checkup && checkup->canDebugGpu && QFileInfo::exists(project.program);
        if (!live && !QFileInfo::exists(folder + '/' + name + ".cudacore.xz"))
            return emit workspace_.problem(
                tr("This demo needs a GPU. File → Check This Machine says what is missing."));
        Target target = live ? project.launchTarget() : Target{TargetKind::Dump};
        if (!live) {
            target.dumps << folder + '/' + name + ".cudacore.xz";
            project.program.clear();
        }
        if (live && project.stored.contains("checks"))
            target.checks = project.checks;
        target.sources.directories << folder;
        adopt(project);
        start(target);
        emit demoStarted(name);
    });
}

} // namespace warplight
