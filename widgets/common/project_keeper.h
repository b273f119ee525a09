#pragma once

#include "engine/project/project.h"

#include <QFileSystemWatcher>
#include <QThreadPool>

namespace warplight {

// Keeps a window's project and its file the same, whichever of them changes, and off the GUI thread. A project without
// a file is kept among the remembered programs.
//
// A job takes the project as the window has it, and merges what has changed since the job before into the file. What
// others have changed comes back, and is merged into whatever the window has by then.
class ProjectKeeper : public QObject {
    Q_OBJECT
public:
    explicit ProjectKeeper(const Project& project);
    // Waits until all is saved.
    ~ProjectKeeper() override;

    // Another project has come.
    void adopt();
    // After each edit.
    void save();

signals:
    void changedElsewhere(const warplight::Project& merged);
    void noticed(const QString& text);

private:
    // Only the worker touches it.
    struct Progress {
        std::optional<QJsonObject> saved; // The window's project at the last job that worked. At first, nothing.
    };

    // With the file that it is kept in, which is empty if there is none.
    Project kept() const;
    void begin(const Project& project);
    void watch();
    void finish(int job, const QJsonObject& sent, const Result<Synchronized>& result);

    const Project& project_;
    QFileSystemWatcher watcher_;
    QString file_;
    std::shared_ptr<Progress> progress_;
    int lastJob_ = 0;
    QThreadPool worker_;
};

} // namespace warplight
