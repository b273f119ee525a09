#include "widgets/common/code_words.h"

#include "engine/api/function_names.h"

#include <QRegularExpression>

namespace warplight {
namespace {

bool isNameLetter(QChar letter) {
    return letter.isLetterOrNumber() || letter == '_';
}

// Where the operand that ends this text begins.
qsizetype startOfOperand(const QString& text) {
    int depth = 0;
    qsizetype start = text.size();
    for (; start > 0; --start) {
        const QChar letter = text[start - 1];
        if (letter == ']' || letter == ')')
            ++depth;
        else if (depth > 0 && (letter == '[' || letter == '('))
            --depth;
        else if (depth == 0 && QStringView(text).first(start).endsWith(u"->"))
            --start;
        else if (depth == 0 && !isNameLetter(letter) && letter != '.' && letter != ':')
            break;
    }
    return start;
}

} // namespace

QString codeOf(const QString& line) {
    static const QRegularExpression noCode(R"("(\\.|[^"\\])*"|'(\\.|[^'\\])'|//.*|/\*.*?(\*/|$)|^\s*(\* |\*/|#).*)");
    return QString(line).replace(noCode, " ");
}

QStringList namesIn(const QString& code) {
    static const QRegularExpression name(R"((?<![\w.])(?<!->)(?<!::)[A-Za-z_]\w*+(?!::))");
    static const QRegularExpression keyword(
        "^(auto|bool|break|case|char|const|constexpr|continue|do|double|else|float|for|if|int|long|return|short|"
        "static|struct|switch|template|typename|unsigned|void|volatile|while|__\\w+__)$");
    QStringList names;
    for (const QRegularExpressionMatch& match : name.globalMatch(code))
        if (!match.captured().contains(keyword))
            names << match.captured();
    names.removeDuplicates();
    return names;
}

int firstLineAround(const QStringList& lines, const Place& place, int reach) {
    static const QRegularExpression lambda(R"(\[[^\]]*\]\s*(__\w+__\s*)*[({])");
    const QString name = bareName(place.function);
    const bool isLambda = name.startsWith("operator") || place.function.contains("lambda");
    const QRegularExpression signature(R"((?<![\w.>]))" + QRegularExpression::escape(name) + R"(\s*\()");
    const int highest = std::max(1, place.line - reach);
    for (int line = place.line; line > highest; --line) {
        const QString code = codeOf(lines.value(line - 1));
        const bool isAtMargin = !code.isEmpty() && isNameLetter(code[0]);
        if (isAtMargin || (!name.isEmpty() && code.contains(isLambda ? lambda : signature)))
            return line;
        if (lines.value(line - 2).startsWith('}'))
            return line;
    }
    return highest;
}

UnfinishedName UnfinishedName::atEndOf(const QString& text) {
    qsizetype start = text.size();
    while (start > 0 && isNameLetter(text[start - 1]))
        --start;
    const QString before = text.first(start);
    for (const QString& access : QStringList{".", "->"}) {
        if (!before.endsWith(access))
            continue;
        const QString rest = before.chopped(access.size());
        return {rest.sliced(startOfOperand(rest)), access, text.sliced(start)};
    }
    return {{}, {}, text.sliced(start)};
}

} // namespace warplight
