#include "engine/project/imports.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"

#include <QRegularExpression>

namespace warplight {
namespace {

qsizetype endOfLine(const QString& text, qsizetype from) {
    const qsizetype end = text.indexOf('\n', from);
    return end < 0 ? text.size() : end;
}

// In double quotes a backslash begins an escape of C's, and in single ones it protects only a quote or a backslash.
std::optional<QChar> escaped(QChar letter, QChar quote) {
    static const QHash<QChar, QChar> controls{{'a', '\a'}, {'b', '\b'}, {'f', '\f'}, {'n', '\n'},
                                              {'r', '\r'}, {'t', '\t'}, {'v', '\v'}, {'\'', '\''}};
    if (letter == quote || letter == '\\')
        return letter;
    return quote == '"' && controls.contains(letter) ? std::optional(controls[letter]) : std::nullopt;
}

struct Value {
    QString text;
    qsizetype end = 0;
};

// Nothing unless the quote that stands there is closed, and only a comment follows on that line.
std::optional<Value> quotedValueAt(const QString& text, qsizetype start) {
    const QChar quote = text[start];
    QString value;
    for (qsizetype at = start + 1; at < text.size(); ++at) {
        if (text[at] == quote) {
            const qsizetype end = endOfLine(text, at);
            const QStringView rest = QStringView(text).sliced(at + 1, end - at - 1).trimmed();
            return rest.isEmpty() || rest.startsWith('#') ? std::optional(Value{value, end}) : std::nullopt;
        }
        const std::optional<QChar> letter =
            text[at] == '\\' && at + 1 < text.size() ? escaped(text[at + 1], quote) : std::nullopt;
        value += letter.value_or(text[at]);
        if (letter)
            ++at;
    }
    return std::nullopt;
}

// A comment begins at a # that follows a space.
Value plainValueAt(const QString& text, qsizetype start) {
    static const QRegularExpression comment(R"(\s#)");
    const qsizetype end = endOfLine(text, start);
    const QString line = text.sliced(start, end - start);
    return {line.left(line.indexOf(comment)).trimmed(), end};
}

} // namespace

QStringList parseEnvironment(QString text) {
    static const QRegularExpression assignment(R"(^\s*+(?:export\s++)?(\w++)\s*+=(\s*+["'])?)");
    text.replace("\r\n", "\n").replace('\r', '\n');
    QStringList variables;
    for (qsizetype start = 0; start < text.size();) {
        qsizetype end = endOfLine(text, start);
        const QRegularExpressionMatch match = assignment.match(text.sliced(start, end - start));
        if (match.hasMatch()) {
            const qsizetype behind = start + match.capturedEnd();
            const std::optional<Value> quoted = match.hasCaptured(2) ? quotedValueAt(text, behind - 1) : std::nullopt;
            const Value value = quoted ? *quoted : plainValueAt(text, behind - match.capturedLength(2));
            variables << match.captured(1) + '=' + value.text;
            end = value.end;
        }
        start = end + 1;
    }
    return variables;
}

QStringList readEnvironmentFile(const QString& path) {
    const QByteArray bytes = readFile({path}).contents;
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar::Null))
        throw Failure(Tr::tr("%1 is neither UTF-8, nor UTF-16 with a byte order mark.").arg(path));
    return parseEnvironment(text);
}

} // namespace warplight
