#pragma once

#include "engine/project/project.h"

namespace warplight {

// Joins two sets of changes to the same project, as a version control system does. Where both have changed one
// setting, ours stays, and a sentence that holds theirs is added to `conflicts`.
QJsonObject mergeProjects(const QJsonObject& base, const QJsonObject& ours, const QJsonObject& theirs,
                          QStringList& conflicts);

struct Synchronized {
    QJsonObject contents; // Of the file, now.
    QStringList notices;
};

// Merges a project with its file, which held `base` when it was last seen. The file is written only if that changes
// what it means. Throws a Failure, and leaves the file alone, if it cannot be read or written.
Synchronized synchronizeProject(const QString& file, const QJsonObject& base, const QJsonObject& ours);

} // namespace warplight
