#include "app/result_file.h"

#include "engine/api/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>

namespace warplight {

bool isStream(const QString& path) {
    static const QRegularExpression descriptor(R"(^/(dev/(stdout|stderr|fd/\d+)|proc/\w+/fd/\d+)$)");
    const QFileInfo file(path);
    return file.absoluteFilePath().contains(descriptor) || (file.exists() && !file.isFile() && !file.isDir());
}

bool canWriteResult(const QString& path) {
    const QFileInfo folder(QFileInfo(path).absolutePath());
    return isStream(path) || (!path.isEmpty() && folder.isDir() && folder.isWritable());
}

Result<Done> writeResult(const QString& path, const QByteArray& contents) {
    const auto failure = [&path](const QFileDevice& file) {
        return Error{Tr::tr("Cannot write %1: %2.").arg(path, file.errorString())};
    };
    if (isStream(path)) {
        QFile stream(path);
        // Behind /dev/stdout may be a file that already has the program's output.
        const QIODevice::OpenMode mode = QFileInfo(path).isFile() ? QIODevice::Append : QIODevice::WriteOnly;
        const bool isWritten = stream.open(mode) && stream.write(contents) == contents.size() && stream.flush();
        return isWritten ? Result(Done{}) : failure(stream);
    }
    QSaveFile file(path);
    const bool isWritten = file.open(QIODevice::WriteOnly) && file.write(contents) == contents.size() && file.commit();
    return isWritten ? Result(Done{}) : failure(file);
}

} // namespace warplight
