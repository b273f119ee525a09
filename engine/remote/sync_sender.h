#pragma once

#include "engine/remote/channel.h"

#include <QFile>

namespace warplight {

// Brings what one run needs to the monitor, and rewrites the run's paths to match.
class SyncSender : public QObject {
    Q_OBJECT
public:
    static constexpr qsizetype maxFiles = 100000;

    SyncSender(Channel& channel, command::Start start) : channel_(channel), start_(std::move(start)) {}
    void begin();
    void receive(const protocol::Message& message);

signals:
    void progressed(const QString& text);
    // `error` names what did not arrive.
    void finished(const warplight::command::Start& start, const QString& error);

private:
    void add(const QString& path);
    void addMatches(const QString& pattern);
    void sendMore();
    void complain(const QString& text) { error_ = error_.isEmpty() ? text : error_; }
    void finish();

    Channel& channel_;
    command::Start start_;
    QList<protocol::FileEntry> files_;
    QSet<QString> paths_;
    QStringList libraryFolders_;
    QString root_;
    QList<int> needed_;
    QFile open_;
    qint64 bytesNeeded_ = 0;
    qint64 bytesSent_ = 0;
    bool isSending_ = false;
    QString error_;
};

} // namespace warplight
