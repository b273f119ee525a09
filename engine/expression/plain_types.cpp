#include "engine/expression/plain_types.h"

#include "engine/api/buffer.h"

#include <QHash>
#include <QRegularExpression>

namespace warplight {
namespace {

using Kind = Expression::Kind;

struct VectorType {
    QString element;
    int length = 0;
};

QString withoutQualifiers(QString type) {
    static const QRegularExpression qualifier(R"(\b(const|volatile|__restrict__|__restrict)\b|\bstd::)");
    return type.remove(qualifier).simplified();
}

std::optional<VectorType> vectorTypeOf(const QString& type) {
    static const QRegularExpression form("^(u?)(char|short|int|long|longlong|float|double)([1-4])$");
    const QRegularExpressionMatch match = form.match(type);
    const QString base = match.captured(2).replace("longlong", "long");
    const QString sign = !match.captured(1).isEmpty() ? "unsigned " : base == "char" ? "signed " : "";
    return match.hasMatch() ? std::optional(VectorType{sign + base, match.captured(3).toInt()}) : std::nullopt;
}

Expression numberOf(qsizetype number) {
    return {Kind::Number, QString::number(number)};
}

// For "*(float4*)p" and "((float4*)p)[i]": that element of the vector, or with a field of -1 all of them.
std::optional<Expression> elementOfVector(const Expression& access, qsizetype field) {
    const bool isAccess = access.readsThroughPointer() && access.operands[0].kind == Kind::Cast;
    const QString pointer = isAccess ? access.operands[0].text : QString();
    const std::optional<VectorType> vector = pointer.endsWith('*') ? vectorTypeOf(pointer.chopped(1)) : std::nullopt;
    if (!vector || field >= vector->length)
        return std::nullopt;
    const Expression elements{Kind::Cast, vector->element + '*', access.operands[0].operands};
    const Expression index = access.kind == Kind::Index ? access.operands[1] : numberOf(0);
    const Expression first{Kind::Binary, "*", {{Kind::Cast, "long", {index}}, numberOf(vector->length)}};
    const Expression offset{Kind::Binary, "+", {first, numberOf(std::max<qsizetype>(0, field))}};
    const Expression element{Kind::Index, {}, {elements, offset}};
    return field >= 0 ? element : Expression{Kind::Binary, "@", {element, numberOf(vector->length)}};
}

QString spelled(const QString& type, const TypeLookup& lookUp) {
    const QString bare = withoutQualifiers(type);
    const QString name = withoutQualifiers(lookUp(bare.section('*', 0, 0).trimmed()));
    const QString stars(bare.count('*'), '*');
    if (const QString plain = plainScalarType(name); !plain.isEmpty() && !bare.contains('('))
        return plain + stars;
    return vectorTypeOf(name) || !bare.startsWith(name) ? name + stars : type;
}

void spellCasts(Expression& node, const TypeLookup& lookUp) {
    if (node.kind == Kind::Call && node.operands.size() == 2 && node.operands[0].kind == Kind::Name)
        if (const QString type = plainScalarType(lookUp(node.operands[0].text)); !type.isEmpty())
            node = {Kind::Cast, type, {node.operands[1]}};
    if (node.kind == Kind::Cast)
        node.text = spelled(node.text, lookUp);
    if (node.kind == Kind::SizeOf) {
        const QString type = spelled(node.text.section('(', 1).chopped(1), lookUp);
        const VectorType vector = vectorTypeOf(type).value_or(VectorType{plainScalarType(type), 1});
        if (!vector.element.isEmpty())
            node = {Kind::Number, QString("%1ul").arg(vector.length * sizeOfScalar(vector.element))};
    }
    for (Expression& operand : node.operands)
        spellCasts(operand, lookUp);
}

// From the outside in, since a field is one element where the vector alone would be all of them.
void spellVectors(Expression& node) {
    const qsizetype field = node.text.size() == 1 ? QString("xyzw").indexOf(node.text) : -1;
    std::optional<Expression> plain;
    if (node.kind == Kind::Member && field >= 0)
        plain = elementOfVector(node.operands[0], field);
    else if (node.kind == Kind::Arrow && field >= 0)
        plain = elementOfVector(node, field);
    else if (node.kind != Kind::Arrow)
        plain = elementOfVector(node, -1);
    if (plain)
        node = *plain;
    for (Expression& operand : node.operands)
        spellVectors(operand);
}

} // namespace

QString plainScalarType(const QString& type) {
    static const QHash<QString, QString> others{
        {"int8_t", "signed char"},      {"uint8_t", "unsigned char"}, {"int16_t", "short"},
        {"uint16_t", "unsigned short"}, {"int32_t", "int"},           {"uint32_t", "unsigned int"},
        {"unsigned", "unsigned int"},   {"uint", "unsigned int"},     {"int64_t", "long"},
        {"uint64_t", "unsigned long"},  {"size_t", "unsigned long"},  {"uintptr_t", "unsigned long"},
        {"ptrdiff_t", "long"}};
    static const QRegularExpression own(
        "^(bool|float|double|signed char|(unsigned )?(char|short|int|long|long long))$");
    const QString bare = withoutQualifiers(type);
    return bare.contains(own) ? bare : others.value(bare);
}

int sizeOfScalar(const QString& plainType) {
    const auto element = elementOfType(plainType);
    return element ? sizeOf(element->first) : 0;
}

Expression withPlainTypes(Expression expression, const TypeLookup& lookUp) {
    spellCasts(expression, lookUp);
    spellVectors(expression);
    return expression;
}

} // namespace warplight
