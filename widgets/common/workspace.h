#pragma once

#include "engine/api/latest.h"
#include "engine/project/project.h"
#include "sequences/fault_return.h"
#include "sequences/run_search.h"
#include "widgets/common/project_keeper.h"
#include "widgets/common/source_text.h"
#include "widgets/common/source_watcher.h"

#include <QThreadPool>

namespace warplight {

using TargetTaker = std::function<void(const Target&)>;

// What the panes share: the session, the project, and requests that they make of each other.
class Workspace : public QObject {
    Q_OBJECT
public:
    Workspace();
    ~Workspace() override;

    Session& session() { return session_; }
    FaultReturn& faultReturn() { return faultReturn_; }
    const Project& project() const { return project_; }
    void openProject(const Project& project);
    // Applies a change, hands it to the session, and saves the project.
    void editProject(const std::function<void(Project&)>& edit);

    // Adds it if its id is 0 or unknown, and replaces it otherwise.
    void putBreakpoint(Breakpoint breakpoint);
    void removeBreakpoint(int id);
    // Limits the breakpoint at the destination's place to its block and thread, or adds one.
    void narrowBreakpointTo(Breakpoint destination);
    void toggleBreakpoint(const QString& file, int line);
    // The line's own, or a new one with an id of 0.
    Breakpoint breakpointOn(const QString& file, int line) const;
    QList<Breakpoint> breakpointsIn(const QString& file) const;
    // Where it stops, which may be past the line that was asked for.
    int lineOf(const Breakpoint& breakpoint) const;
    // Adds it to the line's logpoint, or makes one.
    void addLogged(const QString& file, int line, const QString& expression);
    void breakOnGpuAccess(const LocateRequest& value, bool onRead);
    void addWatch(const QString& expression);

    // Of the project's CMake build, with its target's first. These are known before any run.
    const QStringList& buildSources() const { return buildSources_; }
    // From the path that the compiler saw to the one that the source has now.
    Place sourcePlaceOf(Place compiled) const;
    // Calls back once, possibly at once. Texts are kept until the next run.
    void readSource(const QString& path, QObject* owner, const std::function<void(const Result<SourceText>&)>& done);
    // The GPU is to run the file as it is now, so its breakpoints go to their new lines before the program has ended.
    void followEdit(const QString& path, QObject* owner, const std::function<void()>& done);
    // From now on, its changes are followed even if it has no breakpoint.
    void expectEdit(const QString& path);
    // Writes off the GUI thread, and reports a failure.
    void exportFile(const QString& path, const std::function<QByteArray()>& contents);

    // Of the present or the last run with checks, or of saved reports.
    const CheckOutcome& checkOutcome() const { return checkOutcome_; }
    // Leaves out the findings on lines that the project ignores.
    void setCheckOutcome(CheckOutcome outcome);

    void focusOn(const GpuThread& thread);
    // Focuses on the block if it is resident, and offers to run to it if not.
    void goToBlock(const GpuThread& thread);
    void focusBack();

signals:
    void projectChanged();
    void findingsChanged();
    void buildSourcesChanged();
    // What has been read of it is stale.
    void sourceChanged(const QString& file);
    // While the program runs, in a file that has a breakpoint or the stop.
    void sourceSaved(const QString& file);
    void sourceWanted(const QString& file, int line);
    void bufferWanted(const QString& expression);
    void typedBufferWanted(const warplight::BufferView& buffer);
    // The same, compared with what it held before the launch.
    void changesWanted(const QString& expression);
    void gridWatchWanted(const warplight::RecordingPlan& plan);
    void valuesOverTimeWanted(const QString& name);
    void originWanted(const QString& expression);
    void writerWanted(const warplight::LocateRequest& value);
    void lastWriterWanted(const warplight::GpuCell& cell); // Of a program that has ended.
    // The line that has given a variable its value has read these.
    void loadsFound(const QList<warplight::GpuCell>& loads);
    // A recorded moment is to be shown in the source. Without a place, the present one.
    void pastShown(const warplight::Place& place, const QList<warplight::Variable>& values);
    void warpWatchWanted(const QString& expression);
    void blockNotResident(const warplight::GpuThread& thread);
    // To stop in it at the next run, or to start that run now.
    void launchChosen(const warplight::LaunchChoice& launch, bool now);
    void tensorsWanted(qint64 launch);
    void causesWanted(const warplight::Finding& failure);
    // Without a launch, that of the stop. Without a target, of the session's program.
    void launchFileWanted(const std::optional<warplight::LaunchSpan>& launch,
                          const std::optional<warplight::Target>& target = {});
    // The project's program as a launch would start it, after its build. It is not given if that fails.
    void builtTargetWanted(const warplight::TargetTaker& take);
    void runsCompared(const warplight::RunComparison& comparison, const std::array<warplight::RunSource, 2>& runs);
    void runWanted(const warplight::Target& target);
    void restartWanted();
    void buildWanted();
    void built(bool succeeded);
    void problem(const QString& text);
    void watchAdded();
    void sourceLocated(const warplight::SourceMapping& mapping);

private:
    void rememberFocus();
    // Of data breakpoints. In the next run, other memory may lie there.
    void forgetAddresses();
    // Moves breakpoints to where edits have taken their code. That waits for the old program to end.
    void followEditedSources();
    void followCode(const QString& path, const AnchoredFile& file);
    void watchSources();
    void readBuildSources();

    Session session_;
    FaultReturn faultReturn_{session_};
    Project project_;
    ProjectKeeper keeper_{project_};
    SourceWatcher sourceWatcher_;
    QHash<QString, AnchoredFile> editedSources_;
    QHash<QString, SourceText> sources_;
    QStringList buildSources_;
    QSet<QString> expectedEdits_;
    CheckOutcome checkOutcome_;
    QList<Focus> history_;
    std::optional<Focus> lastFocus_;
    QThreadPool writer_;
};

} // namespace warplight
