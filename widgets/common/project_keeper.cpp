#include "widgets/common/project_keeper.h"

#include "engine/project/project.h"

#include <QDir>

namespace warplight {

ProjectKeeper::ProjectKeeper(const Project& project) : project_(project) {
    worker_.setMaxThreadCount(1);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &ProjectKeeper::save);
    // Some editors take the old file away before they put the new one there.
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (watcher_.files().isEmpty() && QFileInfo::exists(file_))
            save();
    });
}

ProjectKeeper::~ProjectKeeper() {
    worker_.waitForDone();
}

Project ProjectKeeper::kept() const {
    Project project = project_;
    if (project.file.isEmpty() && !project.program.isEmpty() && !project.isPassing)
        project.file = memoryFileOf(project.program);
    return project;
}

void ProjectKeeper::adopt() {
    begin(kept());
    ++lastJob_;
    if (project_.file.isEmpty())
        return save();
    // Opening a project does not write it, although its breakpoints may have moved.
    if (const Result<Project> stored = project_.withContents(project_.stored))
        progress_->saved = stored->toJson();
    watch();
}

// Saving replaces the file, which ends the watch on it.
void ProjectKeeper::watch() {
    if (project_.file.isEmpty() || !watcher_.files().isEmpty() || !QFileInfo::exists(file_))
        return;
    watcher_.addPath(file_);
    if (watcher_.directories().isEmpty())
        watcher_.addPath(QFileInfo(file_).path());
}

void ProjectKeeper::begin(const Project& project) {
    file_ = project.file;
    progress_ = std::make_shared<Progress>();
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
}

void ProjectKeeper::save() {
    const Project project = kept();
    if (project.file != file_)
        begin(project);
    ++lastJob_;
    if (file_.isEmpty())
        return;
    watch();
    worker_.start([this, project, progress = progress_, job = lastJob_, isRemembered = project_.file.isEmpty()] {
        const QJsonObject ours = project.toJson();
        if (isRemembered)
            QDir().mkpath(QFileInfo(project.file).path());
        const Result<Synchronized> result = attempt([&] {
            if (progress->saved)
                return synchronizeProject(project.file, *progress->saved, ours);
            if (const QString error = project.save(); !error.isEmpty())
                throw Failure(error);
            return Synchronized{ours};
        });
        if (result)
            progress->saved = ours;
        QMetaObject::invokeMethod(this, [this, ours, result, job] { finish(job, ours, result); });
    });
}

void ProjectKeeper::finish(int job, const QJsonObject& sent, const Result<Synchronized>& result) {
    if (!result)
        emit noticed(result.error() + ' ' + tr("Changes stay in this window, and are saved once that is put right."));
    else if (!result->notices.isEmpty())
        emit noticed(result->notices.join('\n'));
    watch();
    // A later job brings the same news, and has the edits that were made meanwhile.
    if (job != lastJob_)
        return;
    if (!result || result->contents == sent || project_.file.isEmpty())
        return;
    if (const Result<Project> merged = project_.withContents(result->contents))
        emit changedElsewhere(*merged);
}

} // namespace warplight
