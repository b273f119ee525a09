#pragma once

#include "app/launcher.h"

#include <QMainWindow>

namespace warplight {

class Docks;
class SourceTabs;

// Every command, in menus and on the toolbar. One that is disabled says why in its tooltip.
class Menus : public QObject {
    Q_OBJECT
public:
    Menus(QMainWindow& window, Workspace& workspace, Launcher& launcher, SourceTabs& sources, Docks& docks);

    const QList<QAction*>& beginnings() const { return beginnings_; }
    const QList<QAction*>& demos() const { return demos_; }

signals:
    void startPageWanted();

private:
    enum Need {
        Nothing = 0,
        Debugging = 1,
        Live = 2,
        Stopped = 4,
        Running = 8,
        OnGpu = 16,
        File = 32,
        IdleOrSteppable = 64,
        Attached = 128,
        WasAttached = 256,
        Replay = 512,
        HasRun = 1024
    };

    QMenu* addMenu(const QString& title);
    QAction* add(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, int needs,
                 const std::function<void()>& run);
    void addFileMenu();
    void addGoMenu();
    void addDebugMenu();
    void addBreakpointCommands(QMenu* menu);
    void addFocusMenu();
    void addViewMenu();
    void confirmKill();
    void saveDump(bool gpu);
    Breakpoint atCursor() const;
    QString whyNot(int needs) const;
    void updateAvailability();

    QMainWindow& window_;
    Workspace& workspace_;
    Session& session_;
    Launcher& launcher_;
    SourceTabs& sources_;
    Docks& docks_;
    QHash<QAction*, int> needs_;
    QList<QAction*> beginnings_;
    QList<QAction*> demos_;
};

} // namespace warplight
