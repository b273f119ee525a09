#include "engine/remote/sync_receiver.h"

#include "engine/api/text.h"

#include <QDateTime>
#include <QDir>
#include <QUrl>
#include <sys/stat.h>
#include <unistd.h>

namespace warplight {
namespace {

void requirePlainPath(const QString& path) {
    if (!path.startsWith('/') || QDir::cleanPath(path) != path || path.split('/').contains("..") ||
        path.contains(QChar(0)))
        throw Failure(Tr::tr("The path %1 would lead out of the sync directory.").arg(path));
}

} // namespace

SyncReceiver::SyncReceiver(const QString& folder, protocol::SyncPlan plan)
    : plan_(std::move(plan)), folder_(QDir(folder).absolutePath()),
      root_("/from-" + QUrl::toPercentEncoding(plan_.client.left(60))) {}

template <typename Work>
void SyncReceiver::noting(Work work) {
    const Result<Done> done = attempt(work);
    error_ = error_.isEmpty() ? done.error() : error_;
}

// Step by step, since a link at any of them could lead anywhere.
QString SyncReceiver::makeFolder(const QString& path) {
    requirePlainPath(path);
    QString reached = folder_;
    for (const QString& part : (root_ + path).split('/', Qt::SkipEmptyParts)) {
        reached += '/' + part;
        if (madeFolders_.contains(reached))
            continue;
        if (QFileInfo(reached).isSymLink())
            throw Failure(Tr::tr("%1 is a link, which could lead out of the sync directory.").arg(reached));
        if (mkdir(QFile::encodeName(reached), 0700) != 0 && (errno != EEXIST || !QFileInfo(reached).isDir()))
            throw Failure(Tr::tr("Cannot write to %1: %2.").arg(reached, qt_error_string()));
        madeFolders_ << reached;
    }
    return reached;
}

protocol::SyncNeeds SyncReceiver::needs() {
    protocol::SyncNeeds needs{plan_.run, folder_ + root_};
    QDir().mkpath(folder_);
    if (!plan_.workingDirectory.isEmpty())
        noting([&] { makeFolder(plan_.workingDirectory); });
    for (int file = 0; file < plan_.files.size(); ++file) {
        noting([&, &entry = plan_.files[file]] {
            requirePlainPath(entry.path);
            const QString path = makeFolder(QFileInfo(entry.path).path()) + '/' + QFileInfo(entry.path).fileName();
            struct stat status {};
            if (lstat(QFile::encodeName(path), &status) != 0 || !S_ISREG(status.st_mode) ||
                status.st_size != entry.size || int(status.st_mode & 0777) != entry.mode ||
                QFileInfo(path).lastModified().toMSecsSinceEpoch() != entry.modified)
                needs.files << file;
        });
    }
    needed_ = {needs.files.begin(), needs.files.end()};
    return needs;
}

void SyncReceiver::write(const protocol::FilePiece& piece) {
    if (needed_.contains(piece.file))
        noting([&] { append(piece); });
}

void SyncReceiver::append(const protocol::FilePiece& piece) {
    const protocol::FileEntry& entry = plan_.files[piece.file];
    const QString path = folder_ + root_ + entry.path;
    const auto require = [&](bool holds) {
        if (holds)
            return;
        needed_.remove(piece.file);
        throw Failure(Tr::tr("Cannot write %1: %2.").arg(path, std::exchange(open_, nullptr)->errorString()));
    };
    if (std::exchange(openFile_, piece.file) != piece.file) {
        // QSaveFile would write through a link, and refuses to replace a read-only file.
        if (const QFileInfo there(path); there.isSymLink() || !there.isWritable())
            QFile::remove(path);
        open_ = std::make_unique<QSaveFile>(path);
        require(open_->open(QIODevice::WriteOnly));
    }
    require(open_->write(piece.bytes) == piece.bytes.size() && open_->flush());
    // Or the commit of a large file could take longer than the other side waits for a heartbeat.
    if (open_->pos() % (16 << 20) == 0)
        fdatasync(open_->handle());
    if (open_->pos() != entry.size)
        return;
    fchmod(open_->handle(), mode_t(entry.mode & 0777));
    open_->setFileTime(QDateTime::fromMSecsSinceEpoch(entry.modified), QFile::FileModificationTime);
    require(open_->commit());
    needed_.remove(piece.file);
}

} // namespace warplight
