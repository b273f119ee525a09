#pragma once

#include "engine/api/session.h"

namespace warplight {

// Leads a session through Rebuild This File for Debugging, and through Rebuild and Replay.
class RebuildSequence : public QObject {
    Q_OBJECT
public:
    explicit RebuildSequence(Session& session);

    // `commands` are those that the user has approved. A file stays rebuilt in later runs of that program.
    void forDebugging(const QString& program, const QString& file, const QList<CompileCommand>& commands);
    // Rebuild with the old text of an edit, or CompareBuilds. An edit leads to editCompiled().
    void run(const command::Resume& step);
    // After editCompiled(), once the breakpoints are on their new lines.
    void replayEdit();
    // After commandWanted(). Returns false if the file was wanted for debugging, so that forDebugging() is due.
    bool retry(const QList<CompileCommand>& commands);

    void takeSettingsOf(const Target& target);
    // For a run that is about to start.
    void addTo(Target& target) const;

signals:
    // `debugsGenerated` if the file is one that NVRTC compiles, which needs that option.
    void restartWanted(bool debugsGenerated);
    void commandWanted(const QString& file);
    void editCompiled(const QString& file);
    void failed(const QString& reason);

private:
    void onRebuilt(const RebuildOutcome& outcome);

    Session& session_;
    RebuildSettings settings_;
    QString program_; // That the settings are for.
    std::optional<command::Resume> lastStep_;
    std::optional<QString> compiledEdit_; // Whose stop is yet to come.
    bool mayChangeHostCode_ = false;
};

} // namespace warplight
