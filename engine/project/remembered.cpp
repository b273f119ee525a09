#include "engine/project/project.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace warplight {

QString memoryFileOf(const QString& program) {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/warplight/programs");
    return folder.filePath(QCryptographicHash::hash(program.toUtf8(), QCryptographicHash::Sha1).toHex() + ".warplight");
}

std::optional<Project> rememberedProject(const QString& program) {
    const Result<Project> stored = Project::load(memoryFileOf(program));
    if (!stored)
        return std::nullopt;
    Project project = *stored;
    project.file.clear();
    project.program = program;
    return project;
}

} // namespace warplight
