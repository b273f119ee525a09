#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/project/fields.h"
#include "engine/project/imports.h"

#include <QDir>
#include <QJsonArray>

namespace warplight {

Result<QString> cmakeBuildIn(const QString& folder) {
    // As in out/build/debug, which presets make.
    constexpr int deepest = 3;
    QStringList level{folder};
    for (int depth = 0; depth <= deepest; ++depth) {
        QStringList builds = level;
        builds.removeIf([](const QString& each) { return !QDir(each).exists("CMakeCache.txt"); });
        if (builds.size() == 1)
            return builds.first();
        if (builds.contains(QDir(folder).filePath("build")))
            return QDir(folder).filePath("build");
        if (!builds.isEmpty())
            return Error{Tr::tr("%1 holds several builds. Choose one of them: %2").arg(folder, builds.join(", "))};
        for (const QString& parent : std::exchange(level, {})) {
            const bool looksLikeOutput = parent.endsWith("/out") || QDir(parent).dirName().contains("build");
            if (depth > 0 && !looksLikeOutput)
                continue;
            for (const QFileInfo& child : QDir(parent).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
                level << child.filePath();
        }
    }
    return Error{Tr::tr("%1 is not a CMake build directory: it has no CMakeCache.txt.").arg(folder)};
}

QString queryCMakeTargets(const QString& buildDirectory) {
    const QDir build(buildDirectory);
    build.mkpath(".cmake/api/v1/query/client-warplight");
    return attempt([&] { writeFile(build.filePath(".cmake/api/v1/query/client-warplight/codemodel-v2"), {}); }).error();
}

Result<QList<ImportedProject>> importCMakeTargets(const QString& buildDirectory) {
    const QDir build(QDir(buildDirectory).absolutePath());
    const QDir replies(build.filePath(".cmake/api/v1/reply"));
    const auto read = [&](const QJsonValue& name) {
        return QJsonValue(readJsonFile(replies.filePath(name.toString())));
    };
    const Result<QList<ImportedProject>> targets = attempt([&] {
        const QJsonValue index =
            read(replies.entryList({"index-*.json"}, QDir::Files, QDir::Name | QDir::Reversed).value(0));
        const QJsonArray configurations =
            read(index["reply"]["client-warplight"]["codemodel-v2"]["jsonFile"])["configurations"].toArray();
        QList<ImportedProject> found;
        for (const auto& configuration : configurations) {
            const QString kind = configurations.size() > 1 ? configuration[u"name"].toString() : QString();
            for (const auto& listed : configuration[u"targets"].toArray()) {
                const QJsonValue target = read(listed[u"jsonFile"]);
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

} // namespace warplight
