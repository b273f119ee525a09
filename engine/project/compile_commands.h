#pragma once

#include "engine/api/rebuild.h"

#include <QJsonArray>

// Reads how a build compiles its CUDA files. These throw a Failure that names the cause.
namespace warplight {

// Only those that run nvcc, each with an absolute file.
QList<CompileCommand> commandsInDatabase(const QJsonArray& entries, const QString& folder);
QList<CompileCommand> commandsInDatabaseFile(const QString& path);
// Of a build that CMake has generated for make.
QList<CompileCommand> commandsInMakefiles(const QString& buildDirectory);

// A command, reduced to what decides the GPU code.
struct NvccCall {
    QString program;
    QString directory;
    QStringList arguments;     // Without any that name an output, a kind of output, a GPU or a level of debugging.
    QStringList architectures; // "90", "90a"
    bool isRelocatable = false;
    QString object;

    static NvccCall of(const CompileCommand& command);
    // For the PTX that this build would have a GPU run, where 90 stands for sm_90.
    QStringList argumentsForPtx(int architecture, bool isDebug, const QString& output) const;
};

} // namespace warplight
