#include "engine/machine/gpu_paths.h"

#include <QRegularExpression>

namespace warplight {

QString escapedGpuPath(const QString& path) {
    constexpr uchar lastAscii = 127;
    QString escaped;
    for (const char byte : path.toUtf8())
        escaped += uchar(byte) > lastAscii ? '\\' + QString::number(uchar(byte), 8) : QString(QChar(byte));
    return escaped;
}

QString unescapedGpuPath(const QString& path) {
    static const QRegularExpression escapes(R"((\\[23][0-7][0-7])+)");
    if (!path.contains('\\'))
        return path;
    QString plain;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : escapes.globalMatch(path)) {
        QByteArray bytes;
        for (const QString& digits : match.captured().split('\\', Qt::SkipEmptyParts))
            bytes += char(digits.toInt(nullptr, 8));
        plain += path.sliced(copied, match.capturedStart() - copied) + QString::fromUtf8(bytes);
        copied = match.capturedEnd();
    }
    return plain + path.sliced(copied);
}

bool isSameSource(const QString& one, const QString& other) {
    return one == other || one.endsWith('/' + other) || other.endsWith('/' + one);
}

} // namespace warplight
