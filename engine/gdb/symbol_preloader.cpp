#include "engine/gdb/symbol_preloader.h"

#include <QFileInfo>

namespace warplight {
namespace {

// Without the prefix, gdb would follow links, and take the file for another than the one that the loader names.
QString wordFor(const QString& path) {
    return mi::consoleWord("target:" + path);
}

} // namespace

void SymbolPreloader::expect(const QByteArray& libraries) {
    constexpr qint64 smallestWorthIt = 8 << 20;
    const QStringList fields = QFile::decodeName(libraries).split(QChar(0));
    for (qsizetype index = 0; index + 1 < fields.size(); index += 2) {
        const QFileInfo file(fields[index]);
        // cuda-gdb acts on the driver's symbols as soon as it has them.
        const bool isDrivers = file.fileName().startsWith("libcuda");
        const bool isLibrary = file.isAbsolute() && file.fileName().contains(".so") && !fields[index].contains('\n');
        if (isLibrary && !isDrivers && file.size() >= smallestWorthIt)
            waiting_ << Library{fields[index], fields[index + 1].toULongLong()};
    }
}

// At its true address, since gdb puts breakpoints of its own into some libraries.
void SymbolPreloader::advance() {
    if (waiting_.isEmpty() || gdb_.owesReply())
        return;
    const Library library = waiting_.takeFirst();
    gdb_.post(mi::console("add-symbol-file " + wordFor(library.path) + " -o " + QString::number(library.bias)));
    loaded_ << library.path;
}

void SymbolPreloader::unload() {
    for (const QString& path : std::exchange(loaded_, {}))
        gdb_.post(mi::console("remove-symbol-file " + mi::consoleWord(path)));
}

} // namespace warplight
