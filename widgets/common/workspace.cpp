#include "widgets/common/workspace.h"

#include "engine/api/write_file.h"
#include "engine/project/imports.h"

#include <QFuture>

namespace warplight {

Workspace::Workspace() {
    writer_.setMaxThreadCount(1);
    for (const auto signal : {&Session::started, &Session::machineChanged})
        connect(&session_, signal, this, [this] { sources_.clear(); });
    connect(this, &Workspace::buildWanted, this, [this] { sources_.clear(); });
    connect(this, &Workspace::built, this, &Workspace::readBuildSources);
    connect(&session_, &Session::stateChanged, this, [this] {
        history_.clear();
        lastFocus_.reset();
    });
    connect(&session_, &Session::ended, this, &Workspace::followEditedSources);
    connect(&session_, &Session::ended, this, &Workspace::forgetAddresses);
    const auto takeOutcome = [this] {
        if (const std::optional<CheckOutcome>& outcome = session_.stop().checks)
            setCheckOutcome(*outcome);
    };
    connect(&session_, &Session::stopped, this, takeOutcome);
    connect(&session_, &Session::ended, this, takeOutcome);
    connect(&session_, &Session::started, this, [this] {
        if (!session_.target().checks.checks.isEmpty())
            setCheckOutcome({});
    });
    connect(&sourceWatcher_, &SourceWatcher::changed, this, [this](const QString& path, const AnchoredFile& file) {
        editedSources_[path] = file;
        if (session_.state() == State::Idle)
            followEditedSources();
    });
    connect(&sourceWatcher_, &SourceWatcher::saved, this, &Workspace::sourceSaved);
    connect(this, &Workspace::projectChanged, this, &Workspace::watchSources);
    connect(&session_, &Session::stopped, this, &Workspace::watchSources);
    connect(&keeper_, &ProjectKeeper::noticed, this, &Workspace::problem);
    connect(&keeper_, &ProjectKeeper::changedElsewhere, this,
            [this](const Project& merged) { editProject([&](Project& project) { project = merged; }); });
    connect(&session_, &Session::selectionChanged, this, &Workspace::rememberFocus);
    connect(&session_, &Session::breakpointEdited, this, [this](const Breakpoint& breakpoint, bool deleted) {
        deleted ? removeBreakpoint(breakpoint.id) : putBreakpoint(breakpoint);
    });
}

Workspace::~Workspace() {
    writer_.waitForDone();
}

void Workspace::openProject(const Project& project) {
    session_.end();
    project_ = project;
    editedSources_.clear();
    sources_.clear();
    keeper_.adopt();
    session_.setBreakpoints(project_.breakpoints, project_.options);
    emit projectChanged();
    buildSources_.clear();
    emit buildSourcesChanged();
    readBuildSources();
}

void Workspace::readBuildSources() {
    const BuildSettings build = project_.build;
    if (build.directory.isEmpty())
        return;
    QtFuture::makeReadyValueFuture(build)
        .then(QtFuture::Launch::Async, cmakeSourcesOf)
        .then(this, [this, build](const QStringList& paths) {
            if (build.directory != project_.build.directory || paths == buildSources_)
                return;
            buildSources_ = paths;
            emit buildSourcesChanged();
        });
}

void Workspace::editProject(const std::function<void(Project&)>& edit) {
    const Project before = project_;
    edit(project_);
    if (project_.breakpoints != before.breakpoints || project_.options != before.options)
        session_.setBreakpoints(project_.breakpoints, project_.options);
    if (project_.mappings != before.mappings)
        session_.setSources({project_.mappings, session_.target().sources.directories});
    if (project_.sourceEncoding != before.sourceEncoding)
        for (const QString& path : std::exchange(sources_, {}).keys())
            emit sourceChanged(path);
    keeper_.save();
    emit projectChanged();
}

void Workspace::setCheckOutcome(CheckOutcome outcome) {
    for (QList<Finding>* list : {&outcome.findings, &outcome.notes})
        list->removeIf([this](const Finding& finding) { return project_.checks.ignores(finding.place); });
    checkOutcome_ = std::move(outcome);
    emit findingsChanged();
}

void Workspace::putBreakpoint(Breakpoint breakpoint) {
    if (breakpoint.id == 0)
        breakpoint.id = project_.unusedBreakpointId();
    editProject([&](Project& project) {
        const auto found = std::ranges::find(project.breakpoints, breakpoint.id, &Breakpoint::id);
        Breakpoint& kept = found == project.breakpoints.end() ? project.breakpoints.emplace_back() : *found;
        // The user means the line that is shown, whatever the file has become since.
        if (kept.subject != breakpoint.subject || kept.line != breakpoint.line)
            project.anchors[breakpoint.id] =
                AnchoredFile(sources_.value(breakpoint.subject).lines).anchorAt(breakpoint.line);
        kept = breakpoint;
    });
}

void Workspace::expectEdit(const QString& path) {
    expectedEdits_ << path;
    watchSources();
}

void Workspace::watchSources() {
    QSet<QString> paths = project_.sourceFiles() + expectedEdits_;
    if (const Stop& stop = session_.stop(); stop.onDevice && session_.isLive() && stop.place.file.startsWith('/'))
        paths << stop.place.file;
    sourceWatcher_.watch(paths);
}

void Workspace::followCode(const QString& path, const AnchoredFile& file) {
    Project followed = project_;
    const QStringList losses = followed.followCode(path, file);
    if (followed.breakpoints != project_.breakpoints || followed.anchors != project_.anchors)
        editProject([&](Project& project) { project = followed; });
    sources_.remove(path);
    emit sourceChanged(path);
    if (!losses.isEmpty())
        emit problem(losses.join('\n'));
}

void Workspace::followEditedSources() {
    const QHash<QString, AnchoredFile> edited = std::exchange(editedSources_, {});
    for (const auto& [path, file] : edited.asKeyValueRange())
        followCode(path, file);
}

void Workspace::followEdit(const QString& path, QObject* owner, const std::function<void()>& done) {
    const AnchoredFile shown(sources_.take(path).lines);
    for (const Breakpoint& breakpoint : breakpointsIn(path))
        if (project_.anchors.value(breakpoint.id).isEmpty())
            project_.anchors[breakpoint.id] = shown.anchorAt(breakpoint.line);
    readSource(path, owner, [this, path, done](const Result<SourceText>& source) {
        if (source)
            editedSources_[path] = AnchoredFile(source->lines);
        for (const QString& edited : editedSources_.keys())
            if (edited == path || session_.stop().rebuild.files.contains(edited))
                followCode(edited, editedSources_.value(edited));
        done();
    });
}

void Workspace::forgetAddresses() {
    const auto hasOnlyAddress = [](const Breakpoint& each) {
        return each.cell && each.cell->allocationSerial == 0 && !each.cell->block;
    };
    if (std::ranges::none_of(project_.breakpoints, hasOnlyAddress))
        return;
    editProject([&](Project& project) {
        for (Breakpoint& breakpoint : project.breakpoints)
            if (hasOnlyAddress(breakpoint))
                breakpoint.cell.reset();
    });
}

void Workspace::removeBreakpoint(int id) {
    editProject([id](Project& project) {
        project.breakpoints.removeIf([id](const Breakpoint& each) { return each.id == id; });
    });
}

void Workspace::narrowBreakpointTo(Breakpoint destination) {
    for (const Breakpoint& existing : breakpointsIn(destination.subject))
        if (lineOf(existing) == destination.line && existing.condition.isEmpty() && !existing.isLogpoint())
            destination.id = existing.id;
    putBreakpoint(destination);
}

void Workspace::addLogged(const QString& file, int line, const QString& expression) {
    Breakpoint logpoint{0, BreakpointKind::Line, file, line};
    for (const Breakpoint& existing : breakpointsIn(file))
        if (lineOf(existing) == line && existing.isLogpoint())
            logpoint = existing;
    logpoint.logged << expression;
    logpoint.logged.removeDuplicates();
    putBreakpoint(logpoint);
}

void Workspace::toggleBreakpoint(const QString& file, int line) {
    const Breakpoint breakpoint = breakpointOn(file, line);
    breakpoint.id ? removeBreakpoint(breakpoint.id) : putBreakpoint(breakpoint);
}

Breakpoint Workspace::breakpointOn(const QString& file, int line) const {
    for (const Breakpoint& breakpoint : breakpointsIn(file))
        if (lineOf(breakpoint) == line)
            return breakpoint;
    return {0, BreakpointKind::Line, file, line};
}

QList<Breakpoint> Workspace::breakpointsIn(const QString& file) const {
    QList<Breakpoint> found = project_.breakpoints;
    found.removeIf([&](const Breakpoint& each) {
        return each.kind != BreakpointKind::Line || (each.subject != file && !file.endsWith('/' + each.subject));
    });
    return found;
}

int Workspace::lineOf(const Breakpoint& breakpoint) const {
    const int bound = session_.breakpointState(breakpoint.id).value_or(BreakpointState{}).line;
    return bound > 0 ? bound : breakpoint.line;
}

void Workspace::addWatch(const QString& expression) {
    if (!project_.watches.contains(expression))
        editProject([&](Project& project) { project.watches << expression; });
    emit watchAdded();
}

void Workspace::breakOnGpuAccess(const LocateRequest& value, bool onRead) {
    session_.ask(value, this, [this, onRead](const Result<GpuCell>& cell) {
        if (!cell)
            return emit problem(cell.error());
        putBreakpoint(
            {.kind = BreakpointKind::Data, .subject = cell->expression, .stopsOnRead = onRead, .cell = *cell});
    });
}

Place Workspace::sourcePlaceOf(Place compiled) const {
    const QString name = '/' + compiled.file.section('/', -1);
    const auto opened = std::find_if(sources_.keyBegin(), sources_.keyEnd(),
                                     [&name](const QString& path) { return path.endsWith(name); });
    if (sources_.contains(compiled.file))
        return compiled;
    if (Place moved = session_.target().sources.mapped(compiled); moved.file != compiled.file)
        return moved;
    if (opened != sources_.keyEnd() && !session_.target().sources.directories.isEmpty())
        compiled.file = *opened;
    return compiled;
}

void Workspace::readSource(const QString& path, QObject* owner,
                           const std::function<void(const Result<SourceText>&)>& done) {
    if (sources_.contains(path))
        return done(sources_.value(path));
    session_.ask(ReadFileRequest{path}, owner, [this, path, done](const Result<MachineFile>& file) {
        if (!file)
            return done(Error{file.error()});
        const SourceText source = SourceText::from(*file, project_.sourceEncoding);
        sources_[path] = source;
        done(source);
    });
}

void Workspace::exportFile(const QString& path, const std::function<QByteArray()>& contents) {
    writer_.start([this, path, contents] {
        const Result<Done> written = attempt([&] { writeFile(path, contents()); });
        if (!written)
            emit problem(written.error());
    });
}

void Workspace::focusOn(const GpuThread& thread) {
    session_.select({thread, session_.selection().focus.hostThread});
}

void Workspace::goToBlock(const GpuThread& thread) {
    session_.ask(GpuStateRequest{}, this, [this, thread](const Result<GpuState>& state) {
        if (!state)
            return;
        const QList<Warp> warps = state->warpsOf(thread.kernel, thread.block);
        if (warps.isEmpty())
            return emit blockNotResident(thread);
        // Thread 0 stands for the block, and may have ended before the others.
        focusOn(thread.thread == Dim3{} ? state->threadOf(warps.first(), warps.first().liveLanes()) : thread);
    });
}

void Workspace::rememberFocus() {
    const Focus& focus = session_.selection().focus;
    if (lastFocus_ && (lastFocus_->gpu != focus.gpu || lastFocus_->hostThread != focus.hostThread))
        history_ << *lastFocus_;
    lastFocus_ = focus;
}

void Workspace::focusBack() {
    if (history_.isEmpty())
        return emit problem(tr("The focus has not moved since the program stopped."));
    lastFocus_.reset();
    session_.select(history_.takeLast());
}

} // namespace warplight
