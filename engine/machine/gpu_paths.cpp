#include "engine/machine/gpu_clients.h"

#include <QRegularExpression>

namespace warplight {

QString escapedGpuPath(const QString& path) {
    constexpr uchar lastAscii = 127;
    QString escaped;
    for (const char byte : path.toUtf8())
        escaped += uchar(byte) > lastAscii ? '\\' + QString::number(uchar(byte), 8) : QString(QChar(byte));
    const qsizetype last = escaped.lastIndexOf('\\');
    if (escaped != path && last > escaped.lastIndexOf('/'))
        escaped[last] = '/';
    return escaped;
}

QString unescapedGpuPath(const QString& path) {
    // A slash stands for a backslash only before the last byte of a character.
    static const QRegularExpression cutCharacter(
        R"((\\3[0-3][0-7]|\\3[45][0-7]\\2[0-7]{2}|\\36[0-7](?:\\2[0-7]{2}){2})/(2[0-7]{2}[^/]*)$)");
    static const QRegularExpression escapes(R"((\\[23][0-7][0-7])+)");
    if (!path.contains('\\'))
        return path;
    const QString whole = QString(path).replace(cutCharacter, R"(\1\\2)");
    QString plain;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : escapes.globalMatch(whole)) {
        QByteArray bytes;
        for (const QString& digits : match.captured().split('\\', Qt::SkipEmptyParts))
            bytes += char(digits.toInt(nullptr, 8));
        plain += whole.sliced(copied, match.capturedStart() - copied) + QString::fromUtf8(bytes);
        copied = match.capturedEnd();
    }
    return plain + whole.sliced(copied);
}

} // namespace warplight
