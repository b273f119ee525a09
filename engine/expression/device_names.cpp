#include "engine/expression/device_names.h"

#include "engine/expression/plain_types.h"

#include <QRegularExpression>
#include <algorithm>

// Or libiberty declares basename() again, differently from the C library.
#define HAVE_DECL_BASENAME 1
#include <demangle.h>

namespace warplight {
namespace {

using Kind = Expression::Kind;

Expression memberOf(const Expression& object, const QString& name) {
    return {Kind::Member, name, {object}};
}

// Nothing if the object has it itself, or not at all.
std::optional<Expression> inherited(const Expression& object, const QString& name, DeviceScope& scope) {
    constexpr size_t mostBases = 64;
    std::vector<Expression> classes{object};
    for (size_t i = 0; i < std::min(classes.size(), mostBases); ++i) {
        const QStringList members = scope.membersOf(classes[i]);
        if (members.contains(name))
            return i == 0 ? std::nullopt : std::optional(memberOf(classes[i], name));
        for (const QString& member : members)
            if (isBaseClassMember(member))
                classes.push_back(memberOf(classes[i], member));
    }
    return std::nullopt;
}

// "a[i][j]" gives "a.data_[i * a.strides_[0] + j * a.strides_[1]]", if `a` is an accessor of two dimensions.
std::optional<Expression> accessorElement(const Expression& subscripted, DeviceScope& scope) {
    static const QRegularExpression rank(R"(^__b_.*?TensorAccessorBaseI.*?Lm(\d+)E)");
    std::vector<Expression> indices;
    const Expression* root = &subscripted;
    for (; root->kind == Kind::Index; root = root->operands.data())
        indices.insert(indices.begin(), root->operands[1]);
    const QString base = scope.membersOf(*root).value(0);
    if (rank.match(base).captured(1).toULong() != indices.size())
        return std::nullopt;
    const Expression accessor = memberOf(*root, base);
    Expression offset{Kind::Number, "0"};
    for (size_t axis = 0; axis < indices.size(); ++axis) {
        const Expression stride{
            Kind::Index, {}, {memberOf(accessor, "strides_"), {Kind::Number, QString::number(axis)}}};
        offset = {Kind::Binary, "+", {offset, {Kind::Binary, "*", {{Kind::Cast, "long", {indices[axis]}}, stride}}}};
    }
    return Expression{Kind::Index, {}, {memberOf(accessor, "data_"), offset}};
}

Expression withDeviceNames(Expression expression, DeviceScope& scope) {
    std::vector<Expression>& operands = expression.operands;
    for (size_t i = expression.kind == Kind::Call ? 1 : 0; i < operands.size(); ++i)
        operands[i] = withDeviceNames(std::move(operands[i]), scope);
    const auto pointee = [](const Expression& pointer) { return Expression{Kind::Unary, "*", {pointer}}; };
    std::optional<Expression> spelled;
    if (expression.kind == Kind::Name) {
        spelled = inherited(pointee({Kind::Name, "this"}), expression.text, scope);
        spelled = spelled && scope.isLocal(expression.text) ? std::nullopt : spelled;
        if (!spelled)
            spelled = scope.constantNamed(expression.text);
    } else if (expression.kind == Kind::Member) {
        spelled = inherited(operands[0], expression.text, scope);
    } else if (expression.kind == Kind::Arrow) {
        spelled = inherited(pointee(operands[0]), expression.text, scope);
    } else if (expression.kind == Kind::Index) {
        spelled = accessorElement(expression, scope);
    } else if (expression.kind == Kind::Binary &&
               QStringList{"==", "!=", "<", "<=", ">", ">="}.contains(expression.text)) {
        operands[1] = asEnumerator(operands[1], operands[0], scope);
        operands[0] = asEnumerator(operands[0], operands[1], scope);
    }
    return spelled ? std::move(*spelled) : expression;
}

} // namespace

bool isBaseClassMember(const QString& member) {
    return member.startsWith("__b_");
}

Expression asEnumerator(const Expression& written, const Expression& value, DeviceScope& scope) {
    if (written.kind != Kind::Name)
        return written;
    const QHash<QString, qint64> enumerators = scope.enumeratorsOf(value);
    for (const auto& [symbol, number] : enumerators.asKeyValueRange())
        if (("::" + demangledWhole(symbol)).endsWith("::" + written.text) && !scope.isLocal(written.text))
            return *Expression::parse(QString::number(number));
    return written;
}

Expression inDeviceTerms(const Expression& expression, DeviceScope& scope) {
    const auto typeNamed = [&scope](const QString& name) { return scope.typeNamed(name); };
    return withoutMathCalls(withDeviceNames(withPlainTypes(expression, typeNamed), scope));
}

QString inSourceTerms(const QString& text) {
    static const QRegularExpression piece(R"re("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|\b_Z\w+|(\b__b_\w+ = )?\{|\})re");
    QString plain;
    QList<bool> openBases;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : piece.globalMatch(text)) {
        plain += QStringView(text).sliced(copied, match.capturedStart() - copied);
        copied = match.capturedEnd();
        const QString found = match.captured();
        const bool enclosesBase = found.endsWith('{')                    ? openBases.emplace_back(match.hasCaptured(1))
                                  : found == "}" && !openBases.isEmpty() ? openBases.takeLast()
                                                                         : false;
        if (!enclosesBase)
            plain += demangledWhole(found);
    }
    return plain + text.sliced(copied);
}

// The C++ library's demangler refuses names of more than about a thousand characters, which CUTLASS has many of. This
// one takes stack in proportion to the name.
QString demangledWhole(const QString& symbol) {
    constexpr qsizetype longest = 1 << 14;
    if (!symbol.startsWith("_Z") || symbol.size() > longest)
        return symbol;
    const std::unique_ptr<char, decltype(&free)> text(
        cplus_demangle_v3(symbol.toUtf8(), DMGL_PARAMS | DMGL_TYPES | DMGL_NO_RECURSE_LIMIT), free);
    return text ? QString::fromUtf8(text.get()) : symbol;
}

QString withoutParameters(const QString& function) {
    int depth = 0;
    for (qsizetype i = 0; i < function.size(); ++i) {
        const QStringView rest = QStringView(function).sliced(i);
        const bool partOfName = rest.startsWith(u"(anonymous") || QStringView(function).first(i).endsWith(u"operator");
        if (rest[0] == '(' && depth == 0 && !partOfName)
            return function.first(i);
        if ((rest[0] == '<' && !partOfName) || rest[0] == '{')
            ++depth;
        else if ((rest[0] == '>' || rest[0] == '}') && depth > 0)
            --depth;
    }
    return function;
}

QString sourceNameOf(const QString& symbol) {
    static const QRegularExpression staticInLinkedCode(R"(^__nv_static_(\d+)_)");
    static const QRegularExpression hiddenScope(R"((\(anonymous namespace\)|\b_INTERNAL_?\w+|\b_GLOBAL__N_\w+)::)");
    // The number is the length of the file's tag, which follows it.
    const QRegularExpressionMatch prefix = staticInLinkedCode.match(symbol);
    const qsizetype start = prefix.hasMatch() ? prefix.capturedEnd() + prefix.captured(1).toInt() + 1 : 0;
    return withoutParameters(demangledWhole(symbol.mid(start)).remove(hiddenScope));
}

QString mangledVariableName(const QString& qualified) {
    QString symbol = "_ZN";
    for (const QString& part : qualified.split("::"))
        symbol += QString::number(part.size()) + part;
    return symbol + 'E';
}

QString mangledLocalName(const QString& function, const QString& name) {
    const QString encoded = function.startsWith("_Z") ? function.mid(2) : QString::number(function.size()) + function;
    return "_ZZ" + encoded + 'E' + QString::number(name.size()) + name;
}

QStringList namesSeenFrom(const QString& function, const QString& name) {
    if (name.startsWith("::"))
        return {name.sliced(2)};
    // A template's name comes after its result type, and before its arguments.
    int depth = 0;
    QString outermost;
    for (const QChar letter : sourceNameOf(function)) {
        depth += int(letter == '<');
        if (depth == 0)
            outermost += letter;
        depth -= int(letter == '>' && depth > 0);
    }
    QStringList scopes = outermost.section(' ', -1).split("::");
    QStringList names;
    while (!scopes.isEmpty()) {
        scopes.removeLast();
        names << (scopes + QStringList{name}).join("::");
    }
    return names;
}

} // namespace warplight
