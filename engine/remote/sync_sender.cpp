#include "engine/remote/sync_sender.h"

#include "engine/remote/monitor_copier.h"

#include <QDir>
#include <QDirIterator>
#include <QLocale>
#include <QSysInfo>
#include <sys/stat.h>

namespace warplight {

void SyncSender::add(const QString& path) {
    const QFileInfo file(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    struct stat status {};
    if (path.isEmpty() || paths_.contains(file.filePath()) || stat(QFile::encodeName(file.filePath()), &status) != 0 ||
        !S_ISREG(status.st_mode))
        return;
    if (files_.size() == maxFiles)
        return complain(tr("More than %L1 files are listed.").arg(maxFiles));
    paths_ << file.filePath();
    files_ << protocol::FileEntry{file.filePath(), status.st_size, file.lastModified().toMSecsSinceEpoch(),
                                  int(status.st_mode & 0777)};
}

// A folder stands for all that is in it.
void SyncSender::addMatches(const QString& pattern) {
    QStringList matches{pattern.startsWith('/') ? "/" : start_.target.sync.folder};
    for (const QString& part : pattern.split('/', Qt::SkipEmptyParts)) {
        for (const QString& parent : std::exchange(matches, {})) {
            const QDir folder(parent);
            for (const QString& name :
                 folder.exists(part)
                     ? QStringList{part}
                     : folder.entryList({part}, QDir::AllEntries | QDir::NoDotAndDotDot | QDir::CaseSensitive))
                matches << folder.filePath(name);
        }
    }
    if (matches.isEmpty())
        complain(tr("Nothing matches “%1” in %2.").arg(pattern, start_.target.sync.folder));
    for (const QString& match : std::as_const(matches)) {
        add(match);
        for (QDirIterator inside(match, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             inside.hasNext() && error_.isEmpty();)
            add(inside.next());
    }
}

void SyncSender::begin() {
    Target& target = start_.target;
    add(target.program);
    const bool hasProgram = !files_.isEmpty();
    for (const QString& dump : std::as_const(target.dumps))
        add(dump);
    if (hasProgram && target.kind != TargetKind::Dump) {
        target.workingDirectory = QDir(target.workingDirectory).absolutePath();
        const QStringList homes{target.sync.folder, QFileInfo(files_[0].path).path()};
        for (const QString& library : librariesOf(files_[0].path, target.environment)) {
            if (std::ranges::any_of(
                    homes, [&](const QString& home) { return home.size() > 1 && library.startsWith(home + '/'); })) {
                add(library);
                libraryFolders_ << QFileInfo(library).path();
            }
        }
        add(target.files.input.isEmpty() ? QString() : QDir(target.workingDirectory).filePath(target.files.input));
    } else if (target.workingDirectory == target.sync.folder) {
        target.workingDirectory.clear(); // It was only this machine's default.
    }
    for (const QString& pattern :
         target.kind == TargetKind::Dump || target.joinsProgram() ? QStringList() : target.sync.patterns)
        addMatches(pattern);
    if (files_.isEmpty() || (!error_.isEmpty() && target.sync.abortsOnFailure))
        return finish();
    if (target.workingDirectory.isEmpty() && !target.sync.patterns.isEmpty())
        target.workingDirectory = target.sync.folder;
    target.sync.mirrorsSources = hasProgram || !target.dumps.isEmpty();
    emit progressed(tr("Comparing %n file(s)", nullptr, int(files_.size())));
    connect(&channel_, &Channel::bulkWanted, this, &SyncSender::sendMore);
    channel_.send(protocol::SyncPlan{
        start_.run, QSysInfo::machineHostName(), files_,
        hasProgram || target.workingDirectory == target.sync.folder ? target.workingDirectory : QString()});
}

void SyncSender::receive(const protocol::Message& message) {
    if (const auto* needs = std::get_if<protocol::SyncNeeds>(&message); needs && needs->run == start_.run) {
        root_ = needs->root;
        needed_ = needs->files;
        needed_.removeIf([this](int file) { return file < 0 || file >= files_.size(); });
        for (const int file : std::as_const(needed_))
            bytesNeeded_ += files_[file].size;
        isSending_ = !needed_.isEmpty();
        sendMore();
    } else if (const auto* result = std::get_if<protocol::SyncResult>(&message); result && result->run == start_.run) {
        isSending_ = false;
        complain(result->error);
        finish();
    }
}

void SyncSender::sendMore() {
    while (isSending_ && channel_.wantsBulk()) {
        if (needed_.isEmpty()) {
            isSending_ = false;
            return channel_.sendBulk(protocol::SyncEnd{start_.run});
        }
        const protocol::FileEntry& entry = files_[needed_.first()];
        if (!open_.isOpen()) {
            open_.setFileName(entry.path);
            open_.open(QIODevice::ReadOnly);
        }
        const QByteArray bytes = open_.isOpen() ? open_.read(Channel::pieceSize) : QByteArray();
        const bool isLast = open_.atEnd() || bytes.isEmpty();
        // The monitor keeps a file only once it has every byte, so one that is rebuilt meanwhile never lands.
        if (!open_.isOpen() || open_.error() != QFile::NoError)
            complain(tr("Cannot read %1: %2.").arg(entry.path, open_.errorString()));
        else if (isLast && (open_.pos() != entry.size ||
                            open_.fileTime(QFile::FileModificationTime).toMSecsSinceEpoch() != entry.modified))
            complain(tr("%1 changed while it was being sent.").arg(entry.path));
        else
            channel_.sendBulk(protocol::FilePiece{start_.run, needed_.first(), bytes});
        bytesSent_ += bytes.size();
        emit progressed(tr("Sending %1: %2 of %3")
                            .arg(QFileInfo(entry.path).fileName(), QLocale().formattedDataSize(bytesSent_),
                                 QLocale().formattedDataSize(bytesNeeded_)));
        if (isLast) {
            open_.close();
            open_.unsetError();
            needed_.removeFirst();
        }
    }
}

void SyncSender::finish() {
    Target& target = start_.target;
    const auto relocate = [this](QString& path) {
        if (const QString whole = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
            !path.isEmpty() && paths_.contains(whole))
            path = root_ + whole;
    };
    if (!target.workingDirectory.isEmpty() &&
        (target.sync.mirrorsSources || target.workingDirectory == target.sync.folder))
        target.workingDirectory.prepend(root_);
    relocate(target.program);
    for (QString& dump : target.dumps)
        relocate(dump);
    for (QString& argument : target.arguments)
        if (argument.startsWith('/'))
            relocate(argument);
    if (target.files.input.startsWith('/'))
        relocate(target.files.input);
    libraryFolders_.removeDuplicates();
    for (const QString& folder : std::as_const(libraryFolders_))
        target.sync.libraryFolders << root_ + folder;
    emit finished(start_, error_);
}

} // namespace warplight
