#pragma once

#include "app/command_line.h"
#include "app/rebuilds.h"
#include "sequences/launch_return.h"

namespace warplight {

// Every way to begin: programs, dumps, projects and demos.
class Launcher : public QObject {
    Q_OBJECT
public:
    Launcher(Workspace& workspace, const Options& options, QWidget* window);

    const QString& debugger() const { return debugger_; }
    Rebuilds& rebuilds() { return rebuilds_; }

    // Asks for a program first if the project has none. The project may ask for a stop at main, too.
    void launch(bool stopAtMain);
    void chooseProgram(bool stopAtMain = false);
    void trace();
    void check();
    void chooseReports();
    void openReports(const QStringList& paths);
    void restart();
    // Runs the same program again, up to this stop, and saves its launch for a replay.
    void returnToLaunch() { startBuilt(return_.begin()); }
    QString whyNotReturnToLaunch() const { return return_.whyNot(); }
    // To the same program as last time, once it runs.
    void reattach();
    bool canReattach() const { return !lastAttached_.isEmpty(); }
    // After the project's build, if it has one.
    void start(const Target& target);
    void chooseDumps();
    void chooseLaunchFile();
    void chooseProject();
    // A project file, or a program that has been debugged before.
    void openProject(const QString& path);
    void adopt(const Project& project);
    void saveProjectAs();
    void openDemo(const QString& name);

signals:
    void projectOpened();
    void demoStarted(const QString& name);

private:
    void launchTo(bool stopAtMain);
    // Calls `next` after the project's build, or at once if the target needs none.
    void afterBuilding(const Target& target, const std::function<void()>& next);
    // With the debugger, the rebuilt files and the places of the sources.
    Target completed(Target target) const;
    void startBuilt(const Target& target);
    void followConnection();
    void leaveDemo();
    // Asks for a program if the project has none, and then calls `retry`. Returns whether it has asked.
    bool askForProgram(const QString& acceptLabel, void (Launcher::*retry)());

    Workspace& workspace_;
    QWidget* window_;
    LaunchReturn return_{workspace_.session()};
    Rebuilds rebuilds_{workspace_, window_};
    QThreadPool reader_;
    QString debugger_;
    std::function<void()> afterBuild_;
    QString lastAttached_;
    Machine givenMachine_; // From the command line. It holds while the project names the connection that it had then.
    QString connectionThen_;
    JobChoice givenJob_; // From the command line, for each launch.
    std::optional<LaunchChoice> nextStop_;
    QStringList sourceDirectories_;
    QStringList projectWarnings_; // Said again at the first start, which clears all notices.
};

} // namespace warplight
