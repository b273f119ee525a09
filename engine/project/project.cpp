#include "engine/project/project.h"

#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/project/json_file.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace warplight {
namespace {

// Reads one JSON object, and refuses values of the wrong type by name.
class Fields {
public:
    Fields(QJsonObject object, const QDir& folder) : object_(std::move(object)), folder_(folder) {}

    QString text(const char* key) const { return get(key, QJsonValue::String, Tr::tr("a string")).toString(); }
    QString path(const char* key) const {
        return text(key).isEmpty() ? QString() : QDir::cleanPath(folder_.absoluteFilePath(text(key)));
    }
    bool flag(const char* key, bool otherwise) const {
        return get(key, QJsonValue::Bool, Tr::tr("true or false")).toBool(otherwise);
    }
    int number(const char* key, int otherwise, int least) const {
        const QJsonValue value = get(key, QJsonValue::Double, Tr::tr("a number"));
        if (value.isDouble() && value.toInt(least - 1) < least)
            refuse(key, Tr::tr("a whole number of %1 or more").arg(least));
        return value.toInt(otherwise);
    }
    std::optional<Dim3> coordinates(const char* key) const {
        if (!text(key).isEmpty() && !Dim3::parse(text(key)))
            refuse(key, Tr::tr("coordinates such as \"1,0,0\""));
        return Dim3::parse(text(key));
    }
    QJsonObject object(const char* key) const { return get(key, QJsonValue::Object, Tr::tr("an object")).toObject(); }
    QJsonArray list(const char* key, QJsonValue::Type of) const {
        const QString expected = of == QJsonValue::String ? Tr::tr("a list of strings") : Tr::tr("a list of objects");
        QJsonArray array = get(key, QJsonValue::Array, expected).toArray();
        for (const auto& item : std::as_const(array))
            if (item.type() != of)
                refuse(key, expected);
        return array;
    }
    QStringList texts(const char* key) const {
        return QVariant(list(key, QJsonValue::String).toVariantList()).toStringList();
    }

    [[noreturn]] static void refuse(const QString& key, const QString& expected) {
        throw Failure(Tr::tr("“%1” must be %2.").arg(key, expected));
    }

private:
    QJsonValue get(const char* key, QJsonValue::Type type, const QString& expected) const {
        QJsonValue value = object_[key];
        if (!value.isUndefined() && !value.isNull() && value.type() != type)
            refuse(key, expected);
        return value;
    }

    QJsonObject object_;
    QDir folder_;
};

Breakpoint readBreakpoint(const Fields& fields) {
    Breakpoint breakpoint;
    if (!fields.text("file").isEmpty() && fields.number("line", 0, 1) > 0)
        breakpoint = {0, BreakpointKind::Line, fields.path("file"), fields.number("line", 0, 1)};
    else if (!fields.text("fileName").isEmpty() && fields.number("line", 0, 1) > 0)
        breakpoint = {0, BreakpointKind::Line, fields.text("fileName"), fields.number("line", 0, 1)};
    else if (!fields.text("function").isEmpty())
        breakpoint = {0, BreakpointKind::Function, fields.text("function")};
    else if (!fields.text("data").isEmpty())
        breakpoint = {0, BreakpointKind::Data, fields.text("data")};
    else
        throw Failure(Tr::tr("Each breakpoint needs “file” and “line”, or “function”, or “data”."));
    breakpoint.condition = fields.text("condition");
    breakpoint.block = fields.coordinates("block");
    breakpoint.thread = fields.coordinates("thread");
    breakpoint.launch = fields.number("launch", 0, 0);
    breakpoint.firstHit = fields.number("firstHit", 1, 1);
    breakpoint.enabled = fields.flag("enabled", true);
    return breakpoint;
}

Project readProject(const QJsonObject& root, const QDir& folder) {
    const Fields fields(root, folder);
    if (!root.contains("version"))
        throw Failure(Tr::tr("It has no “version”, so it is not a Warplight project."));
    if (fields.number("version", 0, 1) > Project::version)
        throw Failure(Tr::tr("It has version %1, and needs a newer Warplight.").arg(root["version"].toInt()));
    Project project{{}, fields.path("program"), fields.texts("arguments")};
    project.stored = root;
    const QJsonObject environment = fields.object("environment");
    for (auto entry = environment.begin(); entry != environment.end(); ++entry) {
        if (!entry->isString())
            Fields::refuse(entry.key(), Tr::tr("a string"));
        project.environment << entry.key() + '=' + entry->toString();
    }
    project.workingDirectory = fields.path("workingDirectory");
    project.inputFile = fields.path("inputFile");
    project.connection = fields.text("connection");
    project.syncFiles = fields.texts("syncFiles");
    project.abortsOnSyncFailure = fields.flag("abortOnSyncFailure", true);
    project.watches = fields.texts("watches");
    for (const auto& item : fields.list("sourceMappings", QJsonValue::Object)) {
        const Fields mapping(item.toObject(), folder);
        project.mappings << SourceMapping{mapping.text("from"), mapping.path("to")};
    }
    for (const auto& item : fields.list("breakpoints", QJsonValue::Object)) {
        Breakpoint& breakpoint = project.breakpoints.emplace_back(readBreakpoint({item.toObject(), folder}));
        breakpoint.id = int(project.breakpoints.size());
        project.storedBreakpoints[breakpoint.id] = item.toObject();
    }
    const Fields build(fields.object("build"), folder);
    project.build = {build.path("directory"), build.text("target"), build.text("configuration"),
                     build.flag("beforeLaunch", false)};
    const Fields options(fields.object("options"), folder);
    project.options = {options.flag("breakOnEveryLaunch", false),
                       options.flag("breakOnApiErrors", true),
                       options.flag("followForkedChild", false),
                       options.flag("agent", true),
                       options.flag("debugGeneratedKernels", false),
                       options.number("replayBudgetMiB", BreakOptions().replayBudgetMiB, 0),
                       options.number("replayPatienceSeconds", BreakOptions().replayPatienceSeconds, 1)};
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
    put(object, "block", breakpoint.block.value_or(Dim3{}).toString(), breakpoint.block.has_value());
    put(object, "thread", breakpoint.thread.value_or(Dim3{}).toString(), breakpoint.thread.has_value());
    put(object, "launch", breakpoint.launch, breakpoint.launch > 0);
    put(object, "firstHit", breakpoint.firstHit, breakpoint.firstHit > 1);
    put(object, "enabled", false, !breakpoint.enabled);
    return object;
}

} // namespace

Result<Project> Project::load(const QString& path) {
    const QFileInfo info(path);
    const Result<Project> project = attempt([&] {
        Project read = readProject(readJsonFile(path), info.absoluteDir());
        read.file = info.absoluteFilePath();
        return read;
    });
    return project ? project : Error{Tr::tr("Cannot open the project %1. %2").arg(path, project.error())};
}

QString Project::save() const {
    const QDir folder = QFileInfo(file).absoluteDir();
    QJsonObject root = stored;
    const auto putPath = [&](const char* key, const QString& path) {
        put(root, key, folder.relativeFilePath(path), !path.isEmpty());
    };
    root["version"] = version;
    putPath("program", program);
    putPath("workingDirectory", workingDirectory);
    putPath("inputFile", inputFile);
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
    for (const Breakpoint& breakpoint : breakpoints)
        list << writeBreakpoint(breakpoint, storedBreakpoints[breakpoint.id], folder);
    root["breakpoints"] = list;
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
    switches["replayBudgetMiB"] = options.replayBudgetMiB;
    switches["replayPatienceSeconds"] = options.replayPatienceSeconds;
    root["options"] = switches;
    return attempt([&] { writeFile(file, QJsonDocument(root).toJson()); }).error();
}

Target Project::launchTarget() const {
    Target target{TargetKind::Launch, program, arguments, environment, workingDirectory, inputFile};
    if (workingDirectory.isEmpty() && !file.isEmpty())
        target.workingDirectory = QFileInfo(file).absolutePath();
    target.sources.mappings = mappings;
    target.sync = {file.isEmpty() ? QDir::currentPath() : QFileInfo(file).absolutePath(), syncFiles,
                   abortsOnSyncFailure};
    return target;
}

int Project::unusedBreakpointId() const {
    // Never one that was stored, or a new breakpoint would inherit a deleted one's keys.
    int id = int(storedBreakpoints.size()) + 1;
    while (std::ranges::find(breakpoints, id, &Breakpoint::id) != breakpoints.end())
        ++id;
    return id;
}

} // namespace warplight
