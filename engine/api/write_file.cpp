#include "engine/api/write_file.h"

#include "engine/api/result.h"
#include "engine/api/text.h"

#include <QSaveFile>

namespace warplight {

void writeFile(const QString& path, const QByteArray& contents) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size() || !file.commit())
        throw Failure(Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()));
}

} // namespace warplight
