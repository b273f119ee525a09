#pragma once

#include "engine/project/nvcc_call.h"

#include <QJsonArray>

// Reads how a build compiles its CUDA files. These throw a Failure that names the cause.
namespace warplight {

// Only those that run nvcc, each with an absolute file.
QList<CompileCommand> commandsInDatabase(const QJsonArray& entries, const QString& folder);
QList<CompileCommand> commandsInDatabaseFile(const QString& path);
// Of a build that CMake has generated for make.
QList<CompileCommand> commandsInMakefiles(const QString& buildDirectory);

} // namespace warplight
