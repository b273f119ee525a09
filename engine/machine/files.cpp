#include "engine/machine/files.h"

#include "engine/api/result.h"
#include "engine/api/source_paths.h"
#include "engine/api/text.h"

#include <QFileInfo>

namespace warplight {

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

MachineFile readFile(const ReadFileRequest& request) {
    return readLocalFile(request.path, ReadFileRequest::maxSize);
}

MachineFile readLocalFile(const QString& path, qint64 maxSize) {
    const QFileInfo info(path);
    if (!info.isFile())
        throw Failure(Tr::tr("There is no file %1.").arg(path));
    if (info.size() > maxSize)
        throw Failure(Tr::tr("%1 is larger than %2 MiB.").arg(path, QString::number(maxSize >> 20)));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Failure(Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    // read() reserves all that it is asked for.
    return {file.read(info.size()), info.lastModified().toMSecsSinceEpoch()};
}

QString lineOfFile(const QString& path, int line) {
    const Result<MachineFile> file = attempt([&] { return readFile({path}); });
    return file ? QString::fromUtf8(file->contents.split('\n').value(line - 1)) : QString();
}

bool namesSameFile(const QString& one, const QString& other) {
    return isSameSource(one, other) || QFileInfo(one) == QFileInfo(other);
}

QByteArrayList processStatus(qint64 pid) {
    const QByteArray status = contentsOf(QString("/proc/%1/stat").arg(pid));
    // The name before these fields may hold spaces and parentheses of its own.
    return status.isEmpty() ? QByteArrayList() : status.mid(status.lastIndexOf(')') + 2).split(' ');
}

QString shellQuote(QString text) {
    return '\'' + text.replace('\'', R"('\'')") + '\'';
}

} // namespace warplight
