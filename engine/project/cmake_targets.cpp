#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/project/fields.h"
#include "engine/project/imports.h"

#include <QDir>
#include <QJsonArray>

namespace warplight {

namespace {

// What CMake's file API has said of a build.
class CodeModel {
public:
    explicit CodeModel(const QDir& build) : replies_(build.filePath(".cmake/api/v1/reply")) {
        const QString index = replies_.entryList({"index-*.json"}, QDir::Files, QDir::Name | QDir::Reversed).value(0);
        root_ = read(read(index)["reply"]["client-warplight"]["codemodel-v2"]["jsonFile"]);
    }

    QDir sourceFolder() const { return root_["paths"]["source"].toString(); }
    QJsonArray configurations() const { return root_["configurations"].toArray(); }

    QList<QJsonValue> targetsOf(const QJsonValue& configuration) const {
        QList<QJsonValue> targets;
        for (const auto& listed : configuration["targets"].toArray())
            targets << read(listed[u"jsonFile"]);
        return targets;
    }

private:
    QJsonValue read(const QJsonValue& name) const { return readJsonFile(replies_.filePath(name.toString())); }

    QDir replies_;
    QJsonValue root_;
};

} // namespace

QStringList cmakeBuildsIn(const QString& folder) {
    // As in out/build/debug, which presets make.
    constexpr int deepest = 3;
    QStringList level{folder};
    for (int depth = 0; depth <= deepest; ++depth) {
        QStringList builds = level;
        builds.removeIf([](const QString& each) { return !QDir(each).exists("CMakeCache.txt"); });
        if (!builds.isEmpty())
            return builds;
        for (const QString& parent : std::exchange(level, {})) {
            const bool looksLikeOutput = parent.endsWith("/out") || QDir(parent).dirName().contains("build");
            if (depth > 0 && !looksLikeOutput)
                continue;
            for (const QFileInfo& child : QDir(parent).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
                level << child.filePath();
        }
    }
    return {};
}

QString queryCMakeTargets(const QString& buildDirectory) {
    const QDir build(buildDirectory);
    build.mkpath(".cmake/api/v1/query/client-warplight");
    return attempt([&] { writeFile(build.filePath(".cmake/api/v1/query/client-warplight/codemodel-v2"), {}); }).error();
}

Result<QList<ImportedProject>> importCMakeTargets(const QString& buildDirectory) {
    const QDir build(QDir(buildDirectory).absolutePath());
    const Result<QList<ImportedProject>> targets = attempt([&] {
        const CodeModel model(build);
        const QJsonArray configurations = model.configurations();
        QList<ImportedProject> found;
        for (const auto& configuration : configurations) {
            const QString kind = configurations.size() > 1 ? configuration[u"name"].toString() : QString();
            for (const QJsonValue& target : model.targetsOf(configuration)) {
                if (target["type"] != "EXECUTABLE")
                    continue;
                Project project{{}, build.absoluteFilePath(target["artifacts"][0]["path"].toString())};
                project.workingDirectory = QFileInfo(project.program).path();
                project.build = {build.path(), target["name"].toString(), kind, true};
                found << ImportedProject{
                    kind.isEmpty() ? project.build.target : project.build.target + " (" + kind + ')', project};
            }
        }
        if (found.isEmpty())
            throw Failure(Tr::tr("It has no executable target."));
        return found;
    });
    return targets ? targets : Error{Tr::tr("Cannot import %1. %2").arg(buildDirectory, targets.error())};
}

QStringList cmakeSourcesOf(const BuildSettings& build) {
    const auto read = [&build] {
        const CodeModel model(build.directory);
        const QDir folder = model.sourceFolder();
        QStringList own;
        QStringList others;
        for (const QJsonValue& target : model.targetsOf(QJsonValue(model.configurations())[0]))
            for (const auto& source : target["sources"].toArray())
                if (!source[u"isGenerated"].toBool())
                    (target["name"] == build.target ? own : others)
                        << folder.absoluteFilePath(source[u"path"].toString());
        own << others;
        own.removeDuplicates();
        return own;
    };
    return attempt(read).valueOr({});
}

} // namespace warplight
