#pragma once

#include "app/commands.h"

#include <QMainWindow>

namespace warplight {

class Docks;

// Every command, in menus and on the toolbar.
class Menus : public QObject {
    Q_OBJECT
public:
    Menus(QMainWindow& window, Workspace& workspace, Launcher& launcher, SourceTabs& sources, Docks& docks);

    const QList<QAction*>& beginnings() const { return beginnings_; }
    const QList<QAction*>& demos() const { return demos_; }

signals:
    void startPageWanted();

private:
    using enum Commands::Need;

    QMenu* addMenu(const QString& title);
    void addFileMenu();
    void addSourceMenu();
    void addValueCommands(QMenu* menu);
    void addDebugMenu();
    void addBreakpointCommands(QMenu* menu);
    void addBackwardCommands(QMenu* menu);
    void addRebuildCommands(QMenu* menu);
    void addProjectSwitches(QMenu* menu);
    void addScopes(QMenu* menu);
    void editHere();
    void searchInFiles();
    void addFocusMenu();
    void addViewMenu();
    void addHelpMenu();
    void addKeyboardCommands(QMenu* menu);
    void confirmKill();
    void saveDump(bool gpu);
    Breakpoint atCursor() const;

    QMainWindow& window_;
    Workspace& workspace_;
    Session& session_;
    Launcher& launcher_;
    SourceTabs& sources_;
    Docks& docks_;
    Commands commands_{session_, launcher_, sources_, this};
    QList<QAction*> beginnings_;
    QList<QAction*> demos_;
};

} // namespace warplight
