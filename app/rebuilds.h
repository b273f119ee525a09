#pragma once

#include "sequences/rebuild_sequence.h"
#include "widgets/common/workspace.h"

namespace warplight {

// The window's part in a RebuildSequence: the commands that the user has approved, and the breakpoints' lines.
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
    void setFromCommandLine(const Target& target) { sequence_.takeSettingsOf(target); }

private:
    // Of the project's commands, those that this user has seen.
    QList<CompileCommand> approvedCommands() const;
    void followEdit(const QString& file);
    void askForCommand(const QString& file);

    Workspace& workspace_;
    Session& session_;
    QWidget* window_;
    RebuildSequence sequence_{session_};
    QHash<int, int> linesBeforeEdits_; // By breakpoint.
};

} // namespace warplight
