#pragma once

#include "widgets/common/workspace.h"

namespace warplight {

// Rebuild This File for Debugging, and Rebuild and Replay, as the window does them.
class Rebuilds : public QObject {
    Q_OBJECT
public:
    Rebuilds(Workspace& workspace, QWidget* window);

    void forDebugging(const QString& file);
    void replayEdited(const QString& file);
    void compareBuilds();
    void revertEdits();
    // For a run that is about to start.
    void addTo(Target& target) const;
    void setFromCommandLine(const Target& target);

private:
    // Of the project's commands, those that this user has seen.
    QList<CompileCommand> approvedCommands() const;
    void onRebuilt(const RebuildOutcome& outcome);
    void onStop();
    void askForCommand(const QString& file);

    Workspace& workspace_;
    Session& session_;
    QWidget* window_;
    RebuildSettings settings_;
    QString program_; // That the settings are for.
    std::function<void()> retry_;
    std::optional<RebuildOutcome> edit_; // That has compiled, and whose replay is yet to begin.
    QHash<int, int> linesBeforeEdits_;   // By breakpoint.
};

} // namespace warplight
