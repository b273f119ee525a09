#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/project/imports.h"
#include "engine/project/json_file.h"

#include <QDir>
#include <QJsonArray>

namespace warplight {

QString queryCMakeTargets(const QString& buildDirectory) {
    const QDir build(buildDirectory);
    if (!build.exists("CMakeCache.txt"))
        return Tr::tr("%1 is not a CMake build directory: it has no CMakeCache.txt.").arg(buildDirectory);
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
