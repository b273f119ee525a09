#include "engine/project/project.h"

#include "engine/api/signal_names.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/project/fields.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace warplight {
namespace {

Breakpoint readBreakpoint(Fields& fields) {
    const QString file = fields.path("file");
    const QString fileName = fields.text("fileName");
    const QString function = fields.text("function");
    const QString data = fields.text("data");
    const int line = file.isEmpty() && fileName.isEmpty() ? 0 : fields.number("line", 0, 1);
    Breakpoint breakpoint;
    if (line > 0)
        breakpoint = {0, BreakpointKind::Line, file.isEmpty() ? QDir::cleanPath(fileName) : file, line};
    else if (!function.isEmpty())
        breakpoint = {0, BreakpointKind::Function, function};
    else if (!data.isEmpty())
        breakpoint = {0, BreakpointKind::Data, data};
    else
        throw Failure(Tr::tr("Each breakpoint needs “file” and “line”, or “function”, or “data”."));
    breakpoint.condition = fields.text("condition");
    breakpoint.logged = fields.texts("log");
    if (breakpoint.isLogpoint() && breakpoint.kind == BreakpointKind::Data)
        throw Failure(Tr::tr("Values can be logged only at a line or a function."));
    breakpoint.stopsOnRead = fields.flag("onRead", false);
    breakpoint.block = fields.coordinates("block");
    breakpoint.thread = fields.coordinates("thread");
    breakpoint.launch = fields.number("launch", 0, 0);
    breakpoint.firstHit = fields.number("firstHit", 1, 1);
    breakpoint.enabled = fields.flag("enabled", true);
    if (const int rank = fields.number("rank", -1, 0); rank >= 0)
        breakpoint.rank = rank;
    return breakpoint;
}

BreakOptions readOptions(Fields& fields) {
    BreakOptions options;
    options.everyLaunch = fields.flag("breakOnEveryLaunch", options.everyLaunch);
    options.apiErrors = fields.flag("breakOnApiErrors", options.apiErrors);
    options.thrownExceptions = fields.flag("breakOnThrownExceptions", options.thrownExceptions);
    options.pythonExceptions = fields.flag("breakOnPythonExceptions", options.pythonExceptions);
    options.justMyCode = fields.flag("justMyCode", options.justMyCode);
    options.followChild = fields.flag("followForkedChild", options.followChild);
    options.agent = fields.flag("agent", options.agent);
    options.debugGenerated = fields.flag("debugGeneratedKernels", options.debugGenerated);
    options.lateDebugger = !fields.flag("debuggerFromStart", false);
    const int budget = fields.number("replayBudgetMiB", -1, 0);
    options.replayBudgetGrows = budget < 0;
    if (!options.replayBudgetGrows)
        options.replayBudgetMiB = budget;
    options.savesEveryLaunch = fields.flag("saveEveryLaunch", options.savesEveryLaunch);
    options.replayPatienceSeconds = fields.number("replayPatienceSeconds", options.replayPatienceSeconds, 1);
    options.stoppingSignals = signalsNamed(fields.texts("stopOnSignals").join(' ')).orThrow();
    options.passingSignals = signalsNamed(fields.texts("passSignals").join(' ')).orThrow();
    return options;
}

CheckSettings readChecks(Fields& fields) {
    CheckSettings settings{{}, fields.texts("kernels"), fields.texts("ignore")};
    for (const QString& name : checkNames())
        if (fields.flag(name, usualChecks().contains(name)))
            settings.checks << name;
    return settings;
}

// A bare name is a file beside the project if there is one or a build will make it, and otherwise one on the PATH.
QString programIn(Fields& fields, bool isBuilt) {
    QString written = fields.text("program");
    QString beside = fields.path("program");
    return !isBuilt && isCommand(written, beside) ? written : beside;
}

Project readProject(const QJsonObject& root, const QString& file) {
    const QDir folder = QFileInfo(file).absoluteDir();
    Fields fields(root, folder);
    if (!root.contains("version"))
        throw Failure(Tr::tr("It has no “version”, so it is not a Warplight project."));
    if (fields.number("version", 0, 1) > Project::version)
        throw Failure(Tr::tr("It has version %1, and needs a newer Warplight.").arg(root["version"].toInt()));
    Project project{file, programIn(fields, root.contains("build")), fields.texts("arguments")};
    project.stored = root;
    const QJsonObject environment = fields.object("environment");
    for (auto entry = environment.begin(); entry != environment.end(); ++entry) {
        if (!entry->isString())
            Fields::refuse(entry.key(), Tr::tr("a string"));
        project.environment << entry.key() + '=' + entry->toString();
    }
    project.workingDirectory = fields.path("workingDirectory");
    project.inputFile = fields.path("inputFile");
    project.outputFile = fields.path("outputFile");
    project.errorFile = fields.path("errorFile");
    project.sourceEncoding = fields.text("sourceEncoding");
    project.connection = fields.text("connection");
    project.syncFiles = fields.texts("syncFiles");
    project.abortsOnSyncFailure = fields.flag("abortOnSyncFailure", true);
    project.watches = fields.texts("watches");
    for (const auto& item : fields.list("sourceMappings", QJsonValue::Object)) {
        Fields mapping(item.toObject(), folder);
        project.mappings << SourceMapping{mapping.text("from"), mapping.path("to")};
    }
    for (const auto& item : fields.list("breakpoints", QJsonValue::Object)) {
        Fields each(item.toObject(), folder);
        Breakpoint& breakpoint = project.breakpoints.emplace_back(readBreakpoint(each));
        breakpoint.id = int(project.breakpoints.size());
        project.storedBreakpoints[breakpoint.id] = item.toObject();
        project.anchors[breakpoint.id] = each.texts("anchor");
        project.warnings << each.misspellings();
    }
    for (const auto& item : fields.list("compileCommands", QJsonValue::Object)) {
        Fields each(item.toObject(), folder);
        const QString directory = each.path("directory");
        project.compileCommands << CompileCommand{each.path("file"), directory.isEmpty() ? folder.path() : directory,
                                                  each.text("command")};
        project.warnings << each.misspellings();
    }
    Fields build(fields.object("build"), folder);
    project.build = {build.path("directory"), build.text("target"), build.text("configuration"),
                     build.flag("beforeLaunch", false)};
    Fields options(fields.object("options"), folder);
    project.options = readOptions(options);
    project.stopsAtMain = options.flag("stopAtMain", false);
    Fields checks(fields.object("checks"), folder);
    project.checks = readChecks(checks);
    project.warnings << checks.misspellings() << fields.misspellings() << build.misspellings()
                     << options.misspellings();
    project.warnings.removeDuplicates();
    return project;
}

void put(QJsonObject& object, const char* key, const QJsonValue& value, bool wanted) {
    object[key] = wanted ? value : QJsonValue::Undefined;
}

QJsonObject writeBreakpoint(const Breakpoint& breakpoint, QJsonObject object, const QDir& folder) {
    const bool byLine = breakpoint.kind == BreakpointKind::Line;
    put(object, "file", folder.relativeFilePath(breakpoint.subject), byLine && breakpoint.subject.startsWith('/'));
    put(object, "fileName", breakpoint.subject, byLine && !breakpoint.subject.startsWith('/'));
    put(object, "line", breakpoint.line, byLine);
    put(object, "function", breakpoint.subject, breakpoint.kind == BreakpointKind::Function);
    put(object, "data", breakpoint.subject, breakpoint.kind == BreakpointKind::Data);
    put(object, "condition", breakpoint.condition, !breakpoint.condition.isEmpty());
    put(object, "log", QJsonArray::fromStringList(breakpoint.logged), breakpoint.isLogpoint());
    put(object, "onRead", true, breakpoint.stopsOnRead);
    put(object, "block", breakpoint.block.value_or(Dim3{}).toString(), breakpoint.block.has_value());
    put(object, "thread", breakpoint.thread.value_or(Dim3{}).toString(), breakpoint.thread.has_value());
    put(object, "launch", breakpoint.launch, breakpoint.launch > 0);
    put(object, "firstHit", breakpoint.firstHit, breakpoint.firstHit > 1);
    put(object, "rank", breakpoint.rank.value_or(0), breakpoint.rank.has_value());
    put(object, "enabled", false, !breakpoint.enabled);
    return object;
}

QJsonObject writeChecks(const CheckSettings& settings, QJsonObject object) {
    for (const QString& name : checkNames()) {
        const bool isOn = settings.checks.contains(name);
        put(object, qPrintable(name), isOn, isOn != usualChecks().contains(name));
    }
    put(object, "kernels", QJsonArray::fromStringList(settings.kernels), !settings.kernels.isEmpty());
    put(object, "ignore", QJsonArray::fromStringList(settings.ignoredLines), !settings.ignoredLines.isEmpty());
    return object;
}

// One that was stored stays used, or a new breakpoint would inherit a deleted one's keys.
QSet<int> usedIdsOf(const Project& project) {
    QSet<int> used(project.storedBreakpoints.keyBegin(), project.storedBreakpoints.keyEnd());
    for (const Breakpoint& breakpoint : project.breakpoints)
        used << breakpoint.id;
    return used;
}

bool isSameButForId(Breakpoint one, const Breakpoint& other) {
    one.id = other.id;
    one.cell = other.cell;
    return one == other;
}

} // namespace

Result<Project> Project::read(const QString& path) {
    const Result<Project> project =
        attempt([&] { return readProject(readJsonFile(path), QFileInfo(path).absoluteFilePath()); });
    return project ? project : Error{Tr::tr("Cannot open the project %1. %2").arg(path, project.error())};
}

Result<Project> Project::load(const QString& path) {
    Result<Project> stored = read(path);
    if (!stored)
        return stored;
    Project project = *stored;
    for (const QString& source : project.sourceFiles())
        if (const std::optional<AnchoredFile> now = AnchoredFile::read(source))
            project.warnings << project.followCode(source, *now);
    return project;
}

Result<Project> Project::withContents(const QJsonObject& contents) const {
    Result<Project> read = attempt([&] { return readProject(contents, file); });
    if (!read)
        return read;
    Project changed = *read;
    changed.storedBreakpoints.clear();
    changed.anchors.clear();
    QList<Breakpoint> unclaimed = breakpoints;
    Project numbering = *this;
    for (Breakpoint& breakpoint : changed.breakpoints) {
        const int position = breakpoint.id;
        const auto same =
            std::ranges::find_if(unclaimed, [&](const Breakpoint& each) { return isSameButForId(each, breakpoint); });
        breakpoint.id = same == unclaimed.end() ? numbering.unusedBreakpointId() : same->id;
        if (same != unclaimed.end())
            unclaimed.erase(same);
        numbering.storedBreakpoints[breakpoint.id] = {};
        changed.storedBreakpoints[breakpoint.id] = read->storedBreakpoints[position];
        changed.anchors[breakpoint.id] = read->anchors[position];
    }
    return changed;
}

QString Project::save() const {
    return attempt([&] { writeFile(file, QJsonDocument(toJson()).toJson()); }).error();
}

QJsonObject Project::toJson() const {
    const QDir folder = QFileInfo(file).absoluteDir();
    QJsonObject root = stored;
    const auto putPath = [&](const char* key, const QString& path) {
        const QString written = stored[key].toString();
        const bool isAsWritten = written.startsWith("~/") && Fields(stored, folder).path(key) == path;
        if (!isAsWritten)
            put(root, key, path.startsWith('/') ? folder.relativeFilePath(path) : path, !path.isEmpty());
    };
    root["version"] = version;
    putPath("program", program);
    putPath("workingDirectory", workingDirectory);
    putPath("inputFile", inputFile);
    putPath("outputFile", outputFile);
    putPath("errorFile", errorFile);
    put(root, "sourceEncoding", sourceEncoding, !sourceEncoding.isEmpty());
    put(root, "connection", connection, !connection.isEmpty());
    put(root, "syncFiles", QJsonArray::fromStringList(syncFiles), !syncFiles.isEmpty());
    put(root, "abortOnSyncFailure", false, !abortsOnSyncFailure);
    root["arguments"] = QJsonArray::fromStringList(arguments);
    root["watches"] = QJsonArray::fromStringList(watches);
    QJsonObject variables;
    for (const QString& entry : environment)
        variables[entry.section('=', 0, 0)] = entry.section('=', 1);
    root["environment"] = variables;
    QJsonArray list;
    for (const SourceMapping& mapping : mappings) {
        QJsonObject object{{"from", mapping.from}};
        for (const auto& earlier : stored["sourceMappings"].toArray())
            object = earlier.toObject()["from"] == mapping.from ? earlier.toObject() : object;
        object["to"] = folder.relativeFilePath(mapping.to);
        list << object;
    }
    root["sourceMappings"] = std::exchange(list, {});
    for (const Breakpoint& breakpoint : breakpoints) {
        QJsonObject object = writeBreakpoint(breakpoint, storedBreakpoints[breakpoint.id], folder);
        put(object, "anchor", QJsonArray::fromStringList(anchors[breakpoint.id]), !anchors[breakpoint.id].isEmpty());
        list << object;
    }
    root["breakpoints"] = list;
    QJsonArray commands;
    for (const CompileCommand& each : compileCommands)
        commands << QJsonObject{{"file", folder.relativeFilePath(each.file)},
                                {"directory", folder.relativeFilePath(each.directory)},
                                {"command", each.command}};
    put(root, "compileCommands", commands, !commands.isEmpty());
    QJsonObject cmake = stored["build"].toObject();
    cmake["directory"] = folder.relativeFilePath(build.directory);
    cmake["target"] = build.target;
    put(cmake, "configuration", build.configuration, !build.configuration.isEmpty());
    cmake["beforeLaunch"] = build.beforeLaunch;
    put(root, "build", cmake, !build.directory.isEmpty());
    QJsonObject switches = stored["options"].toObject();
    switches["breakOnEveryLaunch"] = options.everyLaunch;
    switches["breakOnApiErrors"] = options.apiErrors;
    switches["followForkedChild"] = options.followChild;
    switches["agent"] = options.agent;
    switches["debugGeneratedKernels"] = options.debugGenerated;
    put(switches, "replayBudgetMiB", options.replayBudgetMiB, !options.replayBudgetGrows);
    switches["replayPatienceSeconds"] = options.replayPatienceSeconds;
    put(switches, "stopOnSignals", QJsonArray::fromStringList(options.stoppingSignals),
        !options.stoppingSignals.isEmpty());
    put(switches, "passSignals", QJsonArray::fromStringList(options.passingSignals), !options.passingSignals.isEmpty());
    put(switches, "breakOnThrownExceptions", true, options.thrownExceptions);
    put(switches, "breakOnPythonExceptions", false, !options.pythonExceptions);
    put(switches, "debuggerFromStart", true, !options.lateDebugger);
    put(switches, "justMyCode", false, !options.justMyCode);
    put(switches, "saveEveryLaunch", true, options.savesEveryLaunch);
    put(switches, "stopAtMain", true, stopsAtMain);
    root["options"] = switches;
    const QJsonObject checking = writeChecks(checks, stored["checks"].toObject());
    put(root, "checks", checking, !checking.isEmpty());
    return root;
}

Target Project::launchTarget() const {
    Target target{TargetKind::Launch, program,          arguments,
                  environment,        workingDirectory, {inputFile, outputFile, errorFile}};
    if (workingDirectory.isEmpty() && !file.isEmpty())
        target.workingDirectory = QFileInfo(file).absolutePath();
    target.sources.mappings = mappings;
    target.sync = {file.isEmpty() ? QDir::currentPath() : QFileInfo(file).absolutePath(), syncFiles,
                   abortsOnSyncFailure};
    return target;
}

int Project::unusedBreakpointId() const {
    const QSet<int> used = usedIdsOf(*this);
    int id = 1;
    while (used.contains(id))
        ++id;
    return id;
}

void Project::addMissing(const QList<Breakpoint>& added) {
    const QList<Breakpoint> earlier = breakpoints;
    QSet<int> used = usedIdsOf(*this);
    int id = 1;
    for (Breakpoint breakpoint : added) {
        if (std::ranges::any_of(earlier, [&](const Breakpoint& each) { return isSameButForId(each, breakpoint); }))
            continue;
        while (used.contains(id))
            ++id;
        breakpoint.id = id;
        used << id;
        breakpoints << breakpoint;
    }
}

QSet<QString> Project::sourceFiles() const {
    QSet<QString> paths;
    for (const Breakpoint& breakpoint : breakpoints)
        if (breakpoint.kind == BreakpointKind::Line && breakpoint.subject.startsWith('/'))
            paths << breakpoint.subject;
    return paths;
}

QStringList Project::followCode(const QString& path, const AnchoredFile& source) {
    QStringList losses;
    for (Breakpoint& breakpoint : breakpoints) {
        if (breakpoint.kind != BreakpointKind::Line || breakpoint.subject != path)
            continue;
        QStringList& anchor = anchors[breakpoint.id];
        const int found = anchor.isEmpty() ? breakpoint.line : source.find(anchor, breakpoint.line);
        if (found > 0)
            breakpoint.line = found;
        else
            losses << Tr::tr("The code of the breakpoint at %1 is no longer in the file, so it stays on that line.")
                          .arg(breakpoint.location());
        anchor = source.anchorAt(breakpoint.line);
    }
    return losses;
}

} // namespace warplight
