#include "engine/api/source_text.h"
#include "engine/expression/expression.h"

#include <QRegularExpression>
#include <algorithm>

namespace warplight {
namespace {

bool assigns(const Token& token) {
    static const QStringList operators{"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"};
    return token.kind == Token::Kind::Symbol && operators.contains(token.text);
}

// The token after the bracket that closes the one at `open`, or -1.
qsizetype afterSubscript(const QList<Token>& tokens, qsizetype open) {
    int depth = 0;
    for (qsizetype i = open; i < tokens.size() && !assigns(tokens[i]); ++i) {
        depth += (tokens[i].text == "[") - (tokens[i].text == "]");
        if (depth == 0)
            return i + 1;
    }
    return -1;
}

} // namespace

QList<Token> tokenize(const QString& source) {
    static const QRegularExpression pattern(R"re(//.*|/\*.*?\*/)re"
                                            R"re(|((?:::)?[\p{L}_$][\p{L}\d_$]*(?:::[\p{L}_][\p{L}\d_]*)*))re"
                                            R"re(|(0[xX](?:[pP][-+]|[\w.])*|\.?\d(?:[eE][-+]|'\d|[\w.])*))re"
                                            R"re(|("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'))re"
                                            R"re(|(<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^=!<>]=|\S))re");
    QList<Token> tokens;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(source))
        if (match.lastCapturedIndex() > 0)
            tokens << Token{Token::Kind(match.lastCapturedIndex() - 1), match.captured(), match.capturedStart()};
    return tokens << Token{Token::Kind::End, {}, source.size()};
}

bool changesValues(const QString& source) {
    return std::ranges::any_of(tokenize(source), assigns);
}

QStringList mentionedValues(const QString& line) {
    const QList<Token> tokens = tokenize(line.left(Expression::maxLength));
    QStringList values;
    for (qsizetype i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind != Token::Kind::Name || (i > 0 && (tokens[i - 1].text == "." || tokens[i - 1].text == "->")))
            continue;
        qsizetype end = i + 1;
        while (true) {
            const bool member = tokens[end].text == "." || tokens[end].text == "->";
            if (member && tokens[end + 1].kind == Token::Kind::Name)
                end += 2;
            else if (const qsizetype after = tokens[end].text == "[" ? afterSubscript(tokens, end) : -1; after > 0)
                end = after;
            else
                break;
        }
        const qsizetype stop = tokens[end - 1].position + tokens[end - 1].text.size();
        if (tokens[end].text != "(" && tokens[end].kind != Token::Kind::Name)
            values << line.sliced(tokens[i].position, stop - tokens[i].position);
    }
    values.removeDuplicates();
    return values;
}

QString valueAtColumn(const QString& line, qsizetype column) {
    const QList<Token> tokens = tokenize(line.left(Expression::maxLength));
    const auto under =
        std::ranges::find_if(tokens, [&](const Token& token) { return token.position + token.text.size() > column; });
    if (under == tokens.end() || under->kind != Token::Kind::Name || under->position > column)
        return {};
    qsizetype first = under - tokens.begin();
    qsizetype end = first + 1;
    while (tokens[end].text == "[" && afterSubscript(tokens, end) > 0)
        end = afterSubscript(tokens, end);
    while (first >= 2 && (tokens[first - 1].text == "." || tokens[first - 1].text == "->")) {
        first -= 2;
        for (int depth = 0; first > 0 && (depth > 0 || tokens[first].text == "]"); --first)
            depth += (tokens[first].text == "]") - (tokens[first].text == "[");
    }
    if (tokens[first].kind != Token::Kind::Name || tokens[end].text == "(")
        return {};
    return line.sliced(tokens[first].position,
                       tokens[end - 1].position + tokens[end - 1].text.size() - tokens[first].position);
}

} // namespace warplight
