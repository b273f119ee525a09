#include "widgets/common/source_watcher.h"

#include <QFileInfo>

namespace warplight {

SourceWatcher::SourceWatcher() {
    reader_.setMaxThreadCount(1);
    settling_.setSingleShot(true);
    settling_.setInterval(100);
    connect(&settling_, &QTimer::timeout, this, &SourceWatcher::readPending);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this](const QString& path) {
        pending_ << path;
        saved_ << path;
        settling_.start();
    });
}

void SourceWatcher::watch(const QSet<QString>& paths) {
    for (const QString& path : paths_ - paths)
        watcher_.removePath(path);
    pending_ += paths - paths_;
    paths_ = paths;
    if (!pending_.isEmpty() && !settling_.isActive())
        settling_.start();
}

void SourceWatcher::readPending() {
    for (const QString& path : std::exchange(pending_, {}) & paths_) {
        // A file that has been replaced is no longer watched. One that is missing is tried again at the next watch().
        if (!watcher_.files().contains(path) && !(QFileInfo::exists(path) && watcher_.addPath(path))) {
            paths_.remove(path);
            continue;
        }
        const bool wasSaved = saved_.remove(path);
        reader_.start([this, path, wasSaved] {
            const std::optional<AnchoredFile> file = AnchoredFile::read(path);
            if (!file)
                return;
            QMetaObject::invokeMethod(this, [this, path, file, wasSaved] {
                emit changed(path, *file);
                if (wasSaved)
                    emit saved(path);
            });
        });
    }
}

} // namespace warplight
