#include "widgets/source/inline_values.h"

#include "widgets/common/code_words.h"

#include <QRegularExpression>

namespace warplight {
namespace {

constexpr const char* separator = "   ";

qsizetype indentOf(const QString& line) {
    return std::ranges::find_if_not(line, [](QChar letter) { return letter.isSpace(); }) - line.begin();
}

bool declares(const QString& code, const QString& name) {
    return code.contains(QRegularExpression(R"((\w\s+|[\w>][*&]+\s+|>\s+|\w\s+[*&]+)(?<!return )(?<!else ))" + name +
                                            R"(\s*[=;:,({\[])"));
}

QHash<QString, int> lastMentions(const QStringList& lines, const Place& here) {
    constexpr int reach = 12;
    static const QRegularExpression blockHead(R"(^\s*(for|if|while|switch|else)\b|^\s*[{}])");
    const int first = firstLineAround(lines, here, reach);
    QHash<QString, int> lineOf;
    qsizetype outermost = indentOf(lines.value(here.line - 1));
    for (int line = here.line - 1; line >= first; --line) {
        const QString code = codeOf(lines.value(line - 1));
        if (code.trimmed().isEmpty())
            continue;
        // A block that has ended may have had a variable of its own, with the name of one that is still there.
        const qsizetype indent = indentOf(code);
        const bool hasEnded = line > first && (indent > outermost || (indent == outermost && code.contains(blockHead)));
        outermost = std::min(outermost, indent);
        for (const QString& name : namesIn(code)) {
            if (!lineOf.contains(name))
                lineOf[name] = line;
            if (hasEnded && declares(code, name))
                lineOf.remove(name);
        }
    }
    for (const QString& name : namesIn(codeOf(lines.value(here.line - 1))))
        if (!lineOf.contains(name))
            lineOf[name] = here.line;
    return lineOf;
}

// Of a container, the elements say more than its kind and capacity.
QString shortened(QString value) {
    constexpr qsizetype longest = 40;
    if (value.startsWith("std::") && value.contains(" = {"))
        value = value.section(" = ", 1);
    return value.size() > longest ? value.first(longest) + u'…' : value;
}

} // namespace

QHash<int, QString> inlineValues(const QStringList& lines, const Place& here, QList<Variable> locals) {
    // A long array would push the plain numbers out of sight.
    std::stable_partition(locals.begin(), locals.end(), [](const Variable& local) { return !local.hasChildren; });
    const QHash<QString, int> lineOf = lastMentions(lines, here);
    QHash<int, QString> texts;
    for (const Variable& local : std::as_const(locals)) {
        const bool isReturned = local.name != local.expression;
        const int line = isReturned ? here.line : lineOf.value(local.name);
        const bool showsLibrarysInsides = local.value.startsWith("{<std::");
        const bool showsOnlyType = local.value == '<' + local.type + '>';
        if (line == 0 || local.value.isEmpty() || !local.error.isEmpty() || showsLibrarysInsides || showsOnlyType)
            continue;
        QString& text = texts[line];
        text += (text.isEmpty() ? "" : separator) + local.name + ": " + shortened(local.value.simplified());
    }
    return texts;
}

QString fittedValues(const QString& values, const QFontMetrics& metrics, int width) {
    QStringList parts = values.split(separator);
    QString text = values;
    while (!parts.isEmpty() && metrics.horizontalAdvance(text) > width) {
        parts.removeLast();
        text = (parts + QStringList{"…"}).join(separator);
    }
    return metrics.horizontalAdvance(text) <= width ? text : QString();
}

} // namespace warplight
