#pragma once

#include "engine/project/line_anchor.h"

#include <QFileSystemWatcher>
#include <QSet>
#include <QThreadPool>
#include <QTimer>

namespace warplight {

// Reads source files of this machine off the GUI thread, at first and whenever they change.
class SourceWatcher : public QObject {
    Q_OBJECT
public:
    SourceWatcher();
    ~SourceWatcher() override { reader_.waitForDone(); }

    void watch(const QSet<QString>& paths);

signals:
    void changed(const QString& path, const warplight::AnchoredFile& file);
    // After changed(), unless that was for the first reading.
    void saved(const QString& path);

private:
    void readPending();

    QFileSystemWatcher watcher_;
    QSet<QString> paths_;
    QSet<QString> pending_;
    QSet<QString> saved_;
    QTimer settling_; // An editor saves in several steps.
    QThreadPool reader_;
};

} // namespace warplight
