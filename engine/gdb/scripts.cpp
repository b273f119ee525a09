#include "engine/gdb/startup.h"

#include "engine/api/text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warplight {
namespace {

// The interpreter and at most one argument for it. Empty for what is no script.
QStringList interpreterOf(const QString& path) {
    static const QRegularExpression firstLine(R"(^\x{feff}?#!\s*([^\s\0]+)\s*(.*?)\s*$)");
    constexpr qint64 longestLine = 4096;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly) || file.peek(4) == "\177ELF")
        return {};
    const QRegularExpressionMatch match =
        firstLine.match(QString::fromUtf8(file.readLine(longestLine)).section('\r', 0, 0));
    if (match.hasMatch())
        return match.capturedLength(2) > 0 ? match.capturedTexts().sliced(1) : QStringList{match.captured(1)};
    if (path.endsWith(".py"))
        return {"/usr/bin/env", "python3"};
    return path.endsWith(".sh") ? QStringList{"/bin/sh"} : QStringList();
}

} // namespace

Target withInterpreter(Target target) {
    constexpr int deepestNesting = 4;
    for (int depth = 0; depth <= deepestNesting; ++depth) {
        const QStringList interpreter = interpreterOf(target.program);
        if (interpreter.isEmpty())
            return target;
        if (!QFileInfo::exists(interpreter.first()))
            throw Fatal(Tr::tr("The script %1 names the interpreter %2, which does not exist.")
                            .arg(target.program, interpreter.first()),
                        true);
        target.arguments = interpreter.sliced(1) << target.program << target.arguments;
        target.program = QFileInfo(interpreter.first()).absoluteFilePath();
        target.goal.stopAtMain = false;
    }
    throw Fatal(Tr::tr("The interpreter of %1 is itself a script, more than %2 times over.")
                    .arg(target.program, QString::number(deepestNesting)),
                true);
}

} // namespace warplight
