#pragma once

#include "engine/api/breakpoint.h"
#include "engine/api/target.h"
#include "engine/project/line_anchor.h"

#include <QHash>
#include <QJsonObject>
#include <QSet>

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
    BreakOptions options{.replayBudgetGrows = true};
    BuildSettings build;
    QString outputFile;
    QString errorFile;
    QString sourceEncoding;                // For sources that are not Unicode.
    QHash<int, QStringList> anchors;       // By breakpoint.
    bool isPassing = false;                // Without a file, it is not remembered either.
    CheckSettings checks{usualChecks()};   // For Run with Checks.
    bool stopsAtMain = false;              // When it is started from the window.
    QList<CompileCommand> compileCommands; // For files whose build Warplight cannot find.
    QStringList warnings;                  // From reading it.

    // As they were read, so that keys from a later release survive a save.
    QJsonObject stored;
    QHash<int, QJsonObject> storedBreakpoints;

    // The same as read(), and breakpoints then follow their code.
    static Result<Project> load(const QString& path);
    static Result<Project> read(const QString& path);
    // Breakpoints that stay the same keep their ids.
    Result<Project> withContents(const QJsonObject& contents) const;
    QJsonObject toJson() const;
    // All or nothing. Returns why not, or an empty string.
    QString save() const;
    Target launchTarget() const;
    int unusedBreakpointId() const;
    // Those that it does not have yet, with ids of their own.
    void addMissing(const QList<Breakpoint>& added);
    // Those with breakpoints in them.
    QSet<QString> sourceFiles() const;
    // Moves the file's breakpoints to where their code is now. Returns a sentence for each whose code has gone.
    QStringList followCode(const QString& path, const AnchoredFile& source);
};

// What the user has set up for a program that has no project of its own. It is kept in the format of a project file.
QString memoryFileOf(const QString& program);
// As a project without a file.
std::optional<Project> rememberedProject(const QString& program);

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
