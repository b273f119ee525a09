#include "engine/api/arguments.h"
#include "engine/api/text.h"
#include "engine/project/fields.h"
#include "engine/project/imports.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

namespace warplight {
namespace {

// VS Code passes the arguments through a shell, and this is how its users redirect.
void takeRedirections(Project& project) {
    static const QRegularExpression alone(R"(^(<|[12&]?>>?|2>&1)$)");
    static const QRegularExpression joined(R"(^(<|[12&]?>>?)([\w./~][^<>]*)$)");
    QStringList rest = std::exchange(project.arguments, {});
    while (!rest.isEmpty()) {
        QString word = rest.takeFirst();
        if (const QRegularExpressionMatch match = joined.match(word); match.hasMatch()) {
            word = match.captured(1);
            rest.prepend(match.captured(2));
        }
        if (word == "|" || (word.endsWith(">>") && word.contains(alone)))
            throw Failure(Tr::tr("Its arguments have “%1”, which only a shell can do.").arg(word));
        if (word == "2>&1") {
            project.errorFile = project.outputFile;
            continue;
        }
        if (!word.contains(alone) || rest.isEmpty()) {
            project.arguments << word;
            continue;
        }
        const QString file = QDir::cleanPath(QDir(project.workingDirectory).absoluteFilePath(rest.takeFirst()));
        if (word == "<")
            project.inputFile = file;
        if (word == ">" || word == "1>" || word == "&>")
            project.outputFile = file;
        if (word == "2>" || word == "&>")
            project.errorFile = file;
    }
}

class LaunchEntry {
public:
    LaunchEntry(QJsonObject entry, const QDir& workspace, bool isFilledIn)
        : entry_(std::move(entry)), workspace_(workspace), isFilledIn_(isFilledIn) {
        const QJsonObject overrides = entry_["linux"].toObject();
        for (auto each = overrides.begin(); each != overrides.end(); ++each)
            entry_[each.key()] = each.value();
    }

    Project project() const {
        Project project{{}, program(), arguments(), environment(), path(entry_["cwd"], "cwd")};
        project.workingDirectory = project.workingDirectory.isEmpty() ? workspace_.path() : project.workingDirectory;
        takeRedirections(project);
        const QJsonObject mappings = entry_["sourceFileMap"].toObject();
        for (auto each = mappings.begin(); each != mappings.end(); ++each)
            project.mappings << SourceMapping{
                expanded(each.key()),
                path(each->isObject() ? each->toObject().value("editorPath") : *each, "sourceFileMap")};
        project.stopsAtMain = entry_["stopAtEntry"].toBool();
        project.options.everyLaunch = entry_["breakOnLaunch"].toBool();
        project.options.apiErrors = entry_["onAPIError"] != "ignore" && entry_["onAPIError"] != "hide";
        if (entry_.contains("checks"))
            project.checks.checks = checks();
        return project;
    }

    Project projectToLaunch() const {
        if (entry_["request"] == "attach")
            throw Failure(Tr::tr("It attaches. Use File → Attach to a Process."));
        if (program().isEmpty())
            throw Failure(Tr::tr("It has no “program”."));
        return project();
    }

private:
    // A bare name, such as python3, may be one on the PATH.
    QString program() const {
        QString written = text(entry_["program"], "program");
        QString inWorkspace = path(entry_["program"], "program");
        return isCommand(written, inWorkspace) ? written : inWorkspace;
    }

    QStringList checks() const {
        const QJsonValue given = entry_["checks"];
        if (!given.isString() && !given.isArray())
            Fields::refuse("checks", Tr::tr("a string"));
        const QString names = given.toVariant().toStringList().join(',');
        return names.isEmpty() ? QStringList() : checksNamed(names).orThrow();
    }

    QString expanded(const QString& text) const {
        if (isFilledIn_)
            return text;
        static const QRegularExpression variable(R"(\$\{([^{}]*)\})");
        const QHash<QString, QString> known{{"workspaceFolder", workspace_.path()},
                                            {"workspaceRoot", workspace_.path()},
                                            {"cwd", workspace_.path()},
                                            {"workspaceFolderBasename", workspace_.dirName()},
                                            {"userHome", QDir::homePath()},
                                            {"pathSeparator", "/"},
                                            {"/", "/"}};
        QString result;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : variable.globalMatch(text)) {
            const QString name = match.captured(1);
            if (!known.contains(name) && !name.startsWith("env:"))
                throw Failure(Tr::tr("It uses %1, which only VS Code can fill in.").arg(match.captured()));
            result += text.sliced(done, match.capturedStart() - done) +
                      known.value(name, qEnvironmentVariable(name.mid(4).toUtf8()));
            done = match.capturedEnd();
        }
        return result + text.sliced(done);
    }

    QString text(const QJsonValue& value, const char* key) const {
        if (value.isArray() || value.isObject())
            throw Failure(Tr::tr("“%1” must be %2.").arg(key, Tr::tr("a string")));
        return expanded(value.toVariant().toString());
    }

    QString path(const QJsonValue& value, const char* key) const {
        return text(value, key).isEmpty() ? QString() : QDir::cleanPath(workspace_.absoluteFilePath(text(value, key)));
    }

    QStringList arguments() const {
        const Result<QStringList> split = splitArguments(entry_["args"].toString());
        if (!split)
            throw Failure(split.error());
        QStringList arguments;
        for (const auto& argument :
             entry_["args"].isArray() ? entry_["args"].toArray() : QJsonArray::fromStringList(*split))
            arguments << text(argument, "args");
        return arguments;
    }

    QStringList environment() const {
        const QString file = path(entry_["envFile"], "envFile");
        QStringList variables = file.isEmpty() ? QStringList() : readEnvironmentFile(file);
        for (const char* key : {"env", "environment"}) {
            const QJsonValue given = entry_[key];
            if (!given.isArray() && !given.isObject() && !given.isUndefined() && !given.isNull())
                throw Failure(Tr::tr("“%1” must be %2.").arg(key, Tr::tr("an object")));
            const QJsonObject byName = given.toObject();
            for (auto each = byName.begin(); each != byName.end(); ++each)
                variables << each.key() + '=' + text(each.value(), key);
            for (const auto& each : given.toArray())
                variables << (each.isString() ? text(each, key)
                                              : text(each[u"name"], key) + '=' + text(each[u"value"], key));
        }
        return variables;
    }

    QJsonObject entry_;
    QDir workspace_;
    bool isFilledIn_;
};

} // namespace

Project projectOfFilledEntry(const QJsonObject& entry, const QDir& workspace) {
    return LaunchEntry(entry, workspace, true).project();
}

Result<QList<ImportedProject>> importLaunchJson(const QString& path) {
    QDir workspace = QFileInfo(path).absoluteDir();
    if (workspace.dirName() == ".vscode")
        workspace.cdUp();
    const Result<QJsonObject> root = attempt([&] { return readJsonFile(path); });
    QList<ImportedProject> imported;
    for (const auto& item : root ? (*root)["configurations"].toArray() : QJsonArray()) {
        const QJsonObject entry = item.toObject();
        if (entry["type"] != "warplight" && entry["type"] != "cuda-gdb" && entry["type"] != "cppdbg")
            continue;
        const Result<Project> project = attempt([&] { return LaunchEntry(entry, workspace, false).projectToLaunch(); });
        imported << ImportedProject{entry["name"].toString(), project ? *project : Project{}, project.error()};
    }
    if (imported.isEmpty())
        return Error{Tr::tr("Cannot import %1. %2")
                         .arg(path, root ? Tr::tr("It has no entry of the type “warplight”, “cuda-gdb” or “cppdbg”.")
                                         : root.error())};
    return imported;
}

} // namespace warplight
