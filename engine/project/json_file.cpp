#include "engine/project/fields.h"

#include "engine/api/text.h"
#include "engine/machine/files.h"

#include <QFileInfo>

namespace warplight {
namespace {

// Everything keeps its place, so that an error's line stays right.
void blankCommentsAndTrailingCommas(QByteArray& json) {
    qsizetype comma = -1;
    for (qsizetype at = 0; at < json.size(); ++at) {
        const QByteArrayView rest = QByteArrayView(json).sliced(at);
        if (rest.startsWith("//") || rest.startsWith("/*")) {
            const qsizetype close = rest[1] == '/' ? json.indexOf('\n', at) : json.indexOf("*/", at + 2);
            if (close < 0 && rest[1] == '*')
                return;
            const qsizetype end = close < 0 ? json.size() : close + (rest[1] == '/' ? 0 : 2);
            std::replace_if(
                json.begin() + at, json.begin() + end, [](char each) { return each != '\n'; }, ' ');
            at = end - 1;
        } else if (rest[0] == '"') {
            for (comma = -1, ++at; at < json.size() && json[at] != '"'; ++at)
                at += json[at] == '\\';
        } else if (!QByteArrayView(" \t\r\n").contains(rest[0])) {
            if (comma >= 0 && (rest[0] == ']' || rest[0] == '}'))
                json[comma] = ' ';
            comma = rest[0] == ',' ? at : -1;
        }
    }
}

QByteArray textOf(const QString& path, qint64 maxSize = maxJsonFileSize) {
    if (QFileInfo(path).size() > maxSize)
        throw Failure(Tr::tr("It is larger than %1 MiB.").arg(maxSize >> 20));
    const QByteArray bytes = readLocalFile(path, maxSize).contents;
    QStringDecoder decoder(QStringConverter::encodingForData(bytes, u'{').value_or(QStringConverter::Utf8));
    QByteArray json = QString(decoder(bytes)).toUtf8();
    if (decoder.hasError())
        throw Failure(Tr::tr("It is not UTF-8 text."));
    return json.replace("\r\n", "\n").replace('\r', '\n');
}

} // namespace

bool hasComments(const QString& path) {
    QByteArray json = textOf(path);
    const qsizetype slashes = json.count('/');
    blankCommentsAndTrailingCommas(json);
    return json.count('/') != slashes;
}

QJsonDocument readJsonDocument(const QString& path, qint64 maxSize) {
    QByteArray json = textOf(path, maxSize);
    blankCommentsAndTrailingCommas(json);
    QJsonParseError problem;
    QJsonDocument document = QJsonDocument::fromJson(json, &problem);
    if (document.isNull())
        throw Failure(Tr::tr("Line %1 is not JSON: %2.")
                          .arg(json.left(problem.offset).count('\n') + 1)
                          .arg(problem.errorString()));
    return document;
}

QJsonObject readJsonFile(const QString& path) {
    return readJsonDocument(path, maxJsonFileSize).object();
}

} // namespace warplight
