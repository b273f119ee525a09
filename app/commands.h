#pragma once

#include "app/launcher.h"

class QAction;
class QMenu;

namespace warplight {

class SourceTabs;

// Actions that are enabled while what they need is there. One that is disabled says why in its tooltip.
class Commands : public QObject {
    Q_OBJECT
public:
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
        HasRun = 1024,
        OnHost = 2048,
        SkippedLaunch = 4096,
        Edited = 8192,
        Local = 16384,
        Past = 32768, // A replay, or a fault from which another run can go back.
        Failure = 65536,
        SavableLaunch = 131072
    };

    Commands(Session& session, const Launcher& launcher, const SourceTabs& sources, QObject* parent);

    QAction* add(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, int needs,
                 const std::function<void()>& run);
    QList<QAction*> all() const { return needs_.keys(); }
    void updateAvailability();

private:
    QString whyNot(int needs) const;

    Session& session_;
    const Launcher& launcher_;
    const SourceTabs& sources_;
    QHash<QAction*, int> needs_;
};

} // namespace warplight
