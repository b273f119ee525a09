#pragma once

#include "engine/project/project.h"

#include <QDir>

#include <QStringList>

// Projects made from what other tools keep.
namespace warplight {

struct ImportedProject {
    QString name;
    Project project;
    QString problem; // Why it cannot be used.
};

// The warplight, cuda-gdb and cppdbg entries of a VS Code launch.json.
Result<QList<ImportedProject>> importLaunchJson(const QString& path);
// One entry, whose variables an editor has filled in. It may lack a program. Throws a Failure if a key is wrong.
Project projectOfFilledEntry(const QJsonObject& entry, const QDir& workspace);

// The folder itself if it is a build directory, and otherwise those that it holds.
QStringList cmakeBuildsIn(const QString& folder);
// Asks CMake to describe a build directory the next time that it runs there. Returns why not, or an empty string.
QString queryCMakeTargets(const QString& buildDirectory);
// The executables in that description.
Result<QList<ImportedProject>> importCMakeTargets(const QString& buildDirectory);
// The source files in it, with those of the chosen target first. Empty if there is no description.
QStringList cmakeSourcesOf(const BuildSettings& build);

// NAME=VALUE for each assignment in a text as dotenv reads it. Other lines are passed over.
QStringList parseEnvironment(QString text);
// Throws a Failure if the file cannot be read.
QStringList readEnvironmentFile(const QString& path);

} // namespace warplight
