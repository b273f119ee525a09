#include "engine/api/log.h"

#include "engine/api/text.h"

#include <QRegularExpression>

namespace warplight {
namespace {

// The same length, with blanks for what is inside quotes, so that a position in one is a position in the other.
QString withoutLiterals(QString text) {
    static const QRegularExpression literal(R"("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])')");
    for (const QRegularExpressionMatch& match : literal.globalMatch(QString(text)))
        text.replace(match.capturedStart(), match.capturedLength(), QString(match.capturedLength(), ' '));
    return text;
}

} // namespace

void Log::add(const LogRow& row) {
    if (rows.size() < mostRows)
        rows << row;
    else
        ++dropped;
}

QStringList loggedExpressions(const QString& text) {
    QStringList expressions;
    qsizetype start = 0;
    for (const QString& part : withoutLiterals(text).split(';')) {
        expressions << text.mid(start, part.size()).trimmed();
        start += part.size() + 1;
    }
    expressions.removeAll(QString());
    expressions.removeDuplicates();
    return expressions;
}

Result<Breakpoint> parseLogpoint(const QString& text) {
    // A file's name may have spaces, and a function's may not.
    static const QRegularExpression location(R"(^\s*([^"]+?\.\w+:\s?\d\S*|\S+))");
    static const QRegularExpression keyword(R"(\sif(?=[\s(@]|$))");
    const QString where = location.match(text).captured();
    const QString rest = text.sliced(where.size());
    const qsizetype split = withoutLiterals(rest).indexOf(keyword);
    const QStringList logged = loggedExpressions(split < 0 ? rest : rest.first(split));
    if (logged.isEmpty())
        return Error{Tr::tr("“%1” needs a place, and after it an expression to log.").arg(text)};
    Result<Breakpoint> parsed = Breakpoint::parse(where + (split < 0 ? QString() : rest.sliced(split)));
    if (!parsed)
        return parsed;
    Breakpoint logpoint = *parsed;
    logpoint.logged = logged;
    return logpoint;
}

} // namespace warplight
