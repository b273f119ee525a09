#include "engine/expression/expression.h"

#include <QHash>
#include <QRegularExpression>

namespace warplight {
namespace {

// Operands are written out more than once, so deeper nesting would multiply the work.
constexpr int maxCallNesting = 4;

Expression substituted(Expression pattern, const Expression& call) {
    if (pattern.kind == Expression::Kind::Name)
        return call.operands[pattern.text == "a" ? 1 : 2];
    for (Expression& operand : pattern.operands)
        operand = substituted(operand, call);
    return pattern;
}

Expression lowered(Expression node, int nesting) {
    // On the GPU, min and max are fminf and fmaxf, which give the other operand for a NaN.
    static const QHash<QString, QString> patterns{
        {"isnan", "a != a"},           {"isinf", "a == a && a - a != 0"},  {"isfinite", "a - a == 0"},
        {"abs", "a < 0 ? -a : a"},     {"min", "b < a || a != a ? b : a"}, {"max", "a < b || a != a ? b : a"},
        {"std::min", "b < a ? b : a"}, {"std::max", "a < b ? b : a"}};
    static const QRegularExpression floatForm("^f(abs|min|max)f?$");
    const QString name = node.kind == Expression::Kind::Call ? node.operands[0].toString() : QString();
    const QString plainName = QString(name).remove("std::").replace(floatForm, "\\1");
    const QString pattern = patterns.value(name, patterns.value(plainName));
    const bool applies =
        !pattern.isEmpty() && node.operands.size() == (pattern.contains('b') ? 3U : 2U) && nesting < maxCallNesting;
    for (Expression& operand : node.operands)
        operand = lowered(std::move(operand), nesting + applies);
    return applies ? substituted(*Expression::parse(pattern), node) : node;
}

} // namespace

Expression withoutMathCalls(const Expression& expression) {
    return lowered(expression, 0);
}

} // namespace warplight
