#include "engine/gdb/symbol_preloader.h"

#include "engine/protocol/family.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warplight {
namespace {

// One of the user's own may be rebuilt and loaded again elsewhere. cuda-gdb acts on the driver's symbols at once.
bool isWorthPreloading(const QString& path) {
    constexpr qint64 smallestSize = 8 << 20;
    const QFileInfo file(path);
    return file.isAbsolute() && !path.contains('\n') && agent::isInstalledFile(path.toStdString()) &&
           !file.fileName().startsWith("libcuda") && file.size() >= smallestSize;
}

// Whatever gdb's regular expressions may take for an operator matches any byte.
QString libraryPatternFor(const QString& path) {
    static const QRegularExpression unusual("[^A-Za-z0-9_/-]");
    return QString::fromLatin1(QFile::encodeName(path)).replace(unusual, ".") + '$';
}

} // namespace

void SymbolPreloader::expect(const QByteArray& libraries) {
    const QStringList fields = QFile::decodeName(libraries).split(QChar(0));
    waiting_.clear();
    for (qsizetype index = 0; index + 1 < fields.size(); index += 2)
        if (!loaded_.contains(fields[index]) && isWorthPreloading(fields[index]))
            waiting_ << Library{fields[index], fields[index + 1].toULongLong()};
}

void SymbolPreloader::advance() {
    if (waiting_.isEmpty() || gdb_.owesReply())
        return;
    const Library library = waiting_.takeFirst();
    gdb_.post(mi::console("add-symbol-file " + mi::consoleWord(library.path) + " -o " + QString::number(library.bias)));
    loaded_ << library.path;
}

void SymbolPreloader::beforeAttach() {
    if (!loaded_.isEmpty())
        gdb_.post("-gdb-set auto-solib-add off");
}

void SymbolPreloader::afterAttach() {
    if (loaded_.isEmpty())
        return;
    QStringList patterns;
    const Reply listed = gdb_.tryRun("-file-list-shared-libraries");
    QStringList unloaded = loaded_;
    for (const mi::Value& library : listed["shared-libraries"]) {
        unloaded.removeAll(library["target-name"].text);
        if (!loaded_.contains(library["target-name"].text))
            patterns << libraryPatternFor(library["host-name"].text);
    }
    for (const QString& path : std::as_const(unloaded))
        gdb_.post(mi::console("remove-symbol-file " + mi::consoleWord(QFileInfo(path).canonicalFilePath())));
    gdb_.tryRun(mi::console("sharedlibrary " + patterns.join("\\|")));
    gdb_.post("-gdb-set auto-solib-add on");
}

} // namespace warplight
