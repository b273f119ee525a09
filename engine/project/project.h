#pragma once

#include "engine/api/breakpoint.h"
#include "engine/api/target.h"

#include <QHash>
#include <QJsonObject>

namespace warplight {

// A CMake build that makes the program.
struct BuildSettings {
    QString directory;
    QString target;
    QString configuration;
    bool beforeLaunch = false;
};

// What a user keeps between sessions. In memory its paths are absolute; in the file they are relative to it.
struct Project {
    static constexpr int version = 1;

    QString file; // Empty until it is saved.
    QString program;
    QStringList arguments;
    QStringList environment;
    QString workingDirectory; // Empty for the project's folder.
    QString inputFile;
    QString connection; // Empty for this machine.
    QStringList syncFiles;
    bool abortsOnSyncFailure = true;
    QList<SourceMapping> mappings;
    QList<Breakpoint> breakpoints;
    QStringList watches;
    BreakOptions options;
    BuildSettings build;

    // As they were read, so that keys from a later release survive a save.
    QJsonObject stored;
    QHash<int, QJsonObject> storedBreakpoints;

    static Result<Project> load(const QString& path);
    // All or nothing. Returns why not, or an empty string.
    QString save() const;
    Target launchTarget() const;
    int unusedBreakpointId() const;
};

} // namespace warplight
