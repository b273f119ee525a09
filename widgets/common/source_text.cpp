#include "widgets/common/source_text.h"

#include <QStringDecoder>

namespace warplight {

SourceText SourceText::from(const MachineFile& file, const QString& encoding) {
    QStringDecoder unicode(QStringConverter::encodingForData(file.contents).value_or(QStringConverter::Utf8));
    QString text = unicode(file.contents);
    SourceText source{{}, {}, file.modified, !unicode.hasError()};
    if (QStringDecoder chosen(encoding); !source.isUnicode && !encoding.isEmpty() && chosen.isValid())
        text = chosen(file.contents);
    text.replace("\r\n", "\n").replace('\r', '\n');
    // Qt would begin a line at each of these, and a compiler does not.
    for (const char16_t separator : {u'\u2028', u'\u2029', u'\ufdd0', u'\ufdd1'})
        text.replace(QChar(separator), u'¶');
    source.lines = text.split('\n');
    for (QString& line : source.lines)
        if (line.size() > longestLine)
            line = line.first(longestLine) + u'…';
    source.text = source.lines.join('\n');
    return source;
}

QList<qsizetype> matchesIn(const QString& text, const QString& sought) {
    QList<qsizetype> matches;
    qsizetype found = sought.isEmpty() ? -1 : text.indexOf(sought, 0, Qt::CaseInsensitive);
    while (found >= 0) {
        matches << found;
        found = text.indexOf(sought, found + sought.size(), Qt::CaseInsensitive);
    }
    return matches;
}

} // namespace warplight
