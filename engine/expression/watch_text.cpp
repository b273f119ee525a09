#include "engine/expression/watch_text.h"

#include "engine/api/text.h"
#include "engine/expression/expression.h"

#include <QHash>
#include <QRegularExpression>

namespace warplight {
namespace {

QStringList splitAtOuterCommas(const QString& text) {
    static const QRegularExpression templateArguments(R"(\w<.*>\s*(\(|::))");
    const QRegularExpressionMatch arguments = templateArguments.match(text);
    QStringList parts;
    qsizetype start = 0;
    int depth = 0;
    for (const Token& token : tokenize(text)) {
        depth += int(token.text == "(" || token.text == "[" || token.text == "{");
        depth -= int(token.text == ")" || token.text == "]" || token.text == "}");
        const bool isInTemplate =
            token.position > arguments.capturedStart() && token.position < arguments.capturedEnd();
        if (token.kind == Token::Kind::End || (token.text == "," && depth == 0 && !isInTemplate)) {
            parts << text.sliced(start, token.position - start).trimmed();
            start = token.position + 1;
        }
    }
    return parts;
}

} // namespace

FormattedWatch FormattedWatch::read(const QString& text) {
    static const QRegularExpression specifier(R"(^(?:(0x[\da-fA-F]+|[1-9]\d*)|\[(.+)\])?\s*([xXhHdo])?$)");
    static const QHash<QString, int> radixes{{"x", 16}, {"h", 16}, {"d", 10}, {"o", 8}};
    if (!text.contains(',') || text.size() > Expression::maxLength)
        return {text};
    const QStringList parts = splitAtOuterCommas(text);
    FormattedWatch watch{parts.first()};
    for (const QString& part : parts.sliced(1)) {
        const QRegularExpressionMatch match = specifier.match(part);
        if (!match.hasMatch() || part.isEmpty())
            throw Failure(Tr::tr("“%1” after the comma is not a format. Write a number of elements, an expression for "
                                 "it in [ ], or x, d or o for the base.")
                              .arg(part));
        if (match.hasCaptured(1) || match.hasCaptured(2))
            watch.count = match.captured(1) + match.captured(2);
        watch.radix = radixes.value(match.captured(3).toLower(), watch.radix);
    }
    return watch;
}

// The text is searched as it is, since the debugger also finds names inside quotes. Its functions all begin with "$_".
void requireHarmless(const QString& text) {
    static const QRegularExpression debuggersOwn(R"(\$_\w+)");
    static const QRegularExpression startsProgram(R"((?<![.>\w])(system|popen|exec[lv]p?e?|posix_spawnp?)[\s)']*\()");
    static const QStringList harmless{"$_siginfo",
                                      "$_exitcode",
                                      "$_thread",
                                      "$_gthread",
                                      "$_streq",
                                      "$_strlen",
                                      "$_memeq",
                                      "$_regex",
                                      "$_isvoid",
                                      "$_cimag",
                                      "$_creal",
                                      "$_exception",
                                      "$_as_string",
                                      "$_caller_is",
                                      "$_any_caller_is",
                                      "$_caller_matches",
                                      "$_any_caller_matches"};
    QString offender = startsProgram.match(text).captured(1);
    for (const QRegularExpressionMatch& match : debuggersOwn.globalMatch(text))
        if (!harmless.contains(match.captured()))
            offender = match.captured();
    if (!offender.isEmpty())
        throw Failure(Tr::tr("%1 could run a command, and only the Console may do that.").arg(offender));
}

} // namespace warplight
