#pragma once

#include "engine/api/latest.h"

namespace warplight {

// Looks for a text in files of the debugged machine, one file after another, so that it can be cancelled.
class FileSearch : public QObject {
    Q_OBJECT
public:
    static constexpr qsizetype mostMatches = 2000;

    struct Match {
        int line = 0;
        QString text;
    };

    explicit FileSearch(Session& session) : request_(session) {}

    void start(const QStringList& paths, const QString& sought, const QString& encoding);
    void cancel() { request_.cancel(); }
    bool isRunning() const { return request_.isWaiting(); }
    // How far it has come, or what it came to.
    QString summary() const;

signals:
    void found(const QString& path, const QList<warplight::FileSearch::Match>& matches);
    void progressed();

private:
    void readNext();
    void search(const QString& path, const MachineFile& file);

    Latest request_;
    QStringList paths_;
    QString sought_;
    QString encoding_;
    qsizetype done_ = 0;
    qsizetype unread_ = 0;
    qsizetype matches_ = 0;
};

} // namespace warplight
