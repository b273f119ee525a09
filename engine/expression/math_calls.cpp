#include "engine/expression/expression.h"

#include <QHash>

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
    static const QHash<QString, QString> patterns{{"isnan", "a != a"},        {"isinf", "a == a && a - a != 0"},
                                                  {"isfinite", "a - a == 0"}, {"abs", "a < 0 ? -a : a"},
                                                  {"min", "b < a ? b : a"},   {"max", "a < b ? b : a"}};
    const QString name = node.kind == Expression::Kind::Call ? node.operands[0].toString().remove("std::") : QString();
    const QString pattern = patterns.value(name == "fabs" || name == "fabsf" ? "abs" : name);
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
