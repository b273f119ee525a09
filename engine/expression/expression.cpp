#include "engine/expression/expression.h"

#include "engine/api/text.h"

#include <QHash>
#include <QScopedValueRollback>

namespace warplight {
namespace {

int precedenceOf(const Token& token) {
    static const QHash<QString, int> levels{{"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6}, {"!=", 6},
                                            {"<", 7},  {">", 7},  {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"@", 9},
                                            {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};
    return token.kind == Token::Kind::Symbol ? levels.value(token.text) : 0;
}

bool isTypeWord(const QString& word) {
    static const QStringList words{"bool",     "char",   "short", "int",      "long",   "float", "double",
                                   "unsigned", "signed", "const", "volatile", "struct", "void"};
    return words.contains(word) || word.endsWith("_t");
}

class ExpressionParser {
public:
    explicit ExpressionParser(const QString& source) : source_(source), tokens_(tokenize(source)) {
        static const QHash<QString, QString> operators{{"and", "&&"}, {"or", "||"}};
        for (Token& token : tokens_)
            if (token.kind == Token::Kind::Name && operators.contains(token.text))
                token = {Token::Kind::Symbol, operators[token.text], token.position};
    }

    Expression whole() {
        Expression expression = conditional();
        if (peek().text == "=")
            throw Failure(Tr::tr("“=” assigns. To compare, write “==”."));
        if (peek().kind != Token::Kind::End)
            unexpected();
        return expression;
    }

private:
    using Kind = Expression::Kind;

    const Token& peek(qsizetype ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
    QString take() { return peek().kind == Token::Kind::End ? QString() : tokens_[next_++].text; }
    bool accept(const char* symbol) { return peek().text == symbol && ++next_; }

    void expect(const char* symbol) {
        if (!accept(symbol))
            unexpected();
    }

    [[noreturn]] void unexpected() const {
        if (peek().kind == Token::Kind::End)
            throw Failure(Tr::tr("The expression ends too soon."));
        throw Failure(Tr::tr("Unexpected “%1” at column %2.").arg(peek().text, QString::number(peek().position + 1)));
    }

    static void checkDepth(int depth) {
        if (depth > Expression::maxDepth)
            throw Failure(Tr::tr("The expression is nested more than %1 deep.").arg(Expression::maxDepth));
    }

    template <typename... Operands>
    static Expression node(Kind kind, const QString& text, Operands&&... operands) {
        Expression expression{kind, text, {}};
        (append(expression, std::forward<Operands>(operands)), ...);
        return expression;
    }

    static void append(Expression& parent, Expression operand) {
        parent.depth = std::max(parent.depth, operand.depth + 1);
        checkDepth(parent.depth);
        parent.operands.push_back(std::move(operand));
    }

    Expression conditional() {
        Expression test = binary(1);
        if (!accept("?"))
            return test;
        const QScopedValueRollback nested(nesting_, nesting_ + 1);
        Expression whenTrue = conditional();
        expect(":");
        return node(Kind::Conditional, "?", std::move(test), std::move(whenTrue), conditional());
    }

    Expression binary(int lowest) {
        Expression left = unary();
        while (precedenceOf(peek()) >= lowest) {
            const int level = precedenceOf(peek());
            const QString symbol = take();
            left = node(Kind::Binary, symbol, std::move(left), binary(level + 1));
        }
        return left;
    }

    // Without a symbol table, "(a) - b" could be either. It is a cast only if the words or what follows say so.
    qsizetype castLength() const {
        qsizetype end = 1;
        bool surelyType = false;
        bool starred = false;
        for (; peek(end).text != ")"; ++end) {
            const Token& token = peek(end);
            if (token.text == "(" && peek(end + 1).text == "*" && peek(end + 2).text == ")" && end > 1) {
                for (end += 3; peek(end).text == "[" && peek(end + 2).text == "]";)
                    end += 3;
                return peek(end).text == ")" ? end + 1 : 0;
            }
            if (token.kind == Token::Kind::Name && (!starred || isTypeWord(token.text)))
                surelyType |= isTypeWord(token.text);
            else if (token.text == "*" && end > 1)
                starred = true;
            else if (token.text != "@" || (end > 1 && !isTypeWord(peek(end - 1).text)))
                return 0;
        }
        const Token& after = peek(end + 1);
        const bool operandFollows = after.kind < Token::Kind::Symbol || after.text == "(";
        const bool unaryFollows = after.text.size() == 1 && QString("+-!~*&").contains(after.text);
        return end > 1 && (operandFollows || ((surelyType || starred) && unaryFollows)) ? end + 1 : 0;
    }

    QString textUpTo(qsizetype from, qsizetype to) const {
        return source_.sliced(peek(from).position, peek(to).position - peek(from).position).simplified();
    }

    Expression unary() {
        const QScopedValueRollback nested(nesting_, nesting_ + 1);
        checkDepth(nesting_);
        if (peek().kind == Token::Kind::Symbol && peek().text.size() == 1 && QString("+-!~*&").contains(peek().text)) {
            const QString symbol = take();
            return node(Kind::Unary, symbol, unary());
        }
        if (const qsizetype length = peek().text == "(" ? castLength() : 0) {
            const QString type = textUpTo(1, length - 1);
            next_ += length;
            return node(Kind::Cast, type, unary());
        }
        return postfix(primary());
    }

    Expression postfix(Expression base) {
        while (true) {
            if (accept("[")) {
                do
                    base = node(Kind::Index, {}, std::move(base), conditional());
                while (accept(","));
                expect("]");
            } else if (accept("(")) {
                base = node(Kind::Call, {}, std::move(base));
                while (!accept(")")) {
                    if (base.operands.size() > 1)
                        expect(",");
                    append(base, conditional());
                }
                base = withoutTritonCall(std::move(base));
            } else if (peek().text == "." || peek().text == "->") {
                const Kind kind = take() == "." ? Kind::Member : Kind::Arrow;
                if (peek().kind != Token::Kind::Name)
                    unexpected();
                base = node(kind, take(), std::move(base));
            } else {
                return base;
            }
        }
    }

    // `tl.program_id(0)` is `blockIdx.x`.
    static Expression withoutTritonCall(Expression call) {
        static const QHash<QString, QString> variables{{"tl.program_id", "blockIdx"}, {"tl.num_programs", "gridDim"}};
        static const QHash<QString, QString> axes{{"0", "x"}, {"1", "y"}, {"2", "z"}};
        if (call.operands.size() != 2 || !axes.contains(call.operands[1].text) || call.operands[0].depth != 2)
            return call;
        const QString variable = variables.value(call.operands[0].toString());
        return variable.isEmpty() ? call : node(Kind::Member, axes[call.operands[1].text], node(Kind::Name, variable));
    }

    // The distance to the token that closes the bracket at `open`.
    qsizetype closer(qsizetype open, const char* opening, const char* closing) {
        int depth = 0;
        for (qsizetype i = open; peek(i).kind != Token::Kind::End; ++i) {
            depth += (peek(i).text == opening) - (peek(i).text == closing);
            if (depth == 0)
                return i;
        }
        next_ = tokens_.size() - 1;
        unexpected();
    }

    Expression primary() {
        if (accept("(")) {
            Expression inner = conditional();
            expect(")");
            return inner;
        }
        if (peek().text == "@" && (peek(1).text == "blockIdx" || peek(1).text == "threadIdx"))
            return coordinates();
        if (peek().text == "sizeof" && peek(1).text == "(") {
            const qsizetype length = closer(1, "(", ")") + 1;
            const QString text = textUpTo(0, length);
            next_ += length;
            return node(Kind::SizeOf, text);
        }
        if ((peek().text == "static_cast" || peek().text == "reinterpret_cast") && peek(1).text == "<") {
            const qsizetype end = closer(1, "<", ">");
            const QString type = textUpTo(2, end);
            next_ += end + 1;
            expect("(");
            Expression cast = node(Kind::Cast, type, conditional());
            expect(")");
            return cast;
        }
        if (peek().kind >= Token::Kind::Symbol)
            unexpected();
        const Token::Kind kind = peek().kind;
        return node(kind == Token::Kind::Name     ? Kind::Name
                    : kind == Token::Kind::Number ? Kind::Number
                                                  : Kind::Literal,
                    take());
    }

    Expression coordinates() {
        expect("@");
        const QString variable = take();
        expect("(");
        Expression all;
        bool more = true;
        for (const char* axis : {"x", "y", "z"}) {
            Expression equal = node(Kind::Binary, "==", node(Kind::Member, axis, node(Kind::Name, variable)),
                                    more ? conditional() : node(Kind::Number, "0"));
            all = *axis == 'x' ? std::move(equal) : node(Kind::Binary, "&&", std::move(all), std::move(equal));
            more = more && *axis != 'z' && accept(",");
        }
        expect(")");
        return all;
    }

    QString source_;
    QList<Token> tokens_;
    qsizetype next_ = 0;
    int nesting_ = 0;
};

} // namespace

Result<Expression> Expression::parse(const QString& source) {
    if (source.size() > maxLength)
        return Error{Tr::tr("The expression is longer than %1 characters.").arg(maxLength)};
    return attempt([&] { return ExpressionParser(source).whole(); });
}

QString Expression::toString() const {
    const auto operand = [this](size_t index) { return operands[index].toString(); };
    switch (kind) {
    case Kind::Unary:
        return '(' + text + operand(0) + ')';
    case Kind::Binary:
        return '(' + operand(0) + ' ' + text + ' ' + operand(1) + ')';
    case Kind::Conditional:
        return '(' + operand(0) + " ? " + operand(1) + " : " + operand(2) + ')';
    case Kind::Cast:
        return "((" + text + ")(" + operand(0) + "))";
    case Kind::Index:
        return operand(0) + '[' + operand(1) + ']';
    case Kind::Member:
        return operand(0) + '.' + text;
    case Kind::Arrow:
        return operand(0) + "->" + text;
    case Kind::Call: {
        QStringList arguments;
        for (size_t i = 1; i < operands.size(); ++i)
            arguments << operand(i);
        return operand(0) + '(' + arguments.join(", ") + ')';
    }
    default:
        return text;
    }
}

bool Expression::isPlainC() const {
    static const QStringList keywords{"true", "false", "nullptr", "this"};
    if (kind == Kind::Cast || kind == Kind::Call || kind == Kind::SizeOf)
        return false;
    return !text.contains("::") && !keywords.contains(text) && std::ranges::all_of(operands, &Expression::isPlainC);
}

bool Expression::readsThroughPointer() const {
    return kind == Kind::Index || kind == Kind::Arrow || (kind == Kind::Unary && text == "*");
}

} // namespace warplight
