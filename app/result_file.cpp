#include "app/result_file.h"

#include "engine/api/text.h"
#include "engine/api/write_file.h"

#include <QFileInfo>
#include <QRegularExpression>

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
    if (!isStream(path))
        return attempt([&] { writeFile(path, contents); });
    QFile stream(path);
    // Behind /dev/stdout may be a file that already has the program's output.
    const QIODevice::OpenMode mode = QFileInfo(path).isFile() ? QIODevice::Append : QIODevice::WriteOnly;
    const bool isWritten = stream.open(mode) && stream.write(contents) == contents.size() && stream.flush();
    if (!isWritten)
        return Error{Tr::tr("Cannot write %1: %2.").arg(path, stream.errorString())};
    return Done{};
}

} // namespace warplight
