#include "engine/cuda/debugger_scope.h"

#include "engine/gdb/prose.h"
#include <QJsonArray>

namespace warplight {

// "info address" would be shorter, but it crashes cuda-gdb 13.0 for some variables in registers.
bool DebuggerScope::isLocal(const QString& name) {
    if (!locals_) {
        locals_.emplace();
        const Reply listed = gdb_.tryRun("-stack-list-variables --no-values");
        for (const mi::Value& variable : listed["variables"])
            locals_->append(variable["name"].text);
    }
    return locals_->contains(name);
}

QString DebuggerScope::declaredTypeOf(const QString& name) {
    if (!declaredTypes_.contains(name) && isLocal(name))
        declaredTypes_[name] = prose::typeOf(gdb_, name).valueOr({});
    return declaredTypes_.value(name);
}

QString DebuggerScope::definitionOf(const Expression& expression) {
    const QString text = expression.toString();
    if (!definitions_.contains(text))
        definitions_[text] = prose::definitionOf(gdb_, text).valueOr({});
    return definitions_[text];
}

QStringList DebuggerScope::membersOf(const Expression& object) {
    return prose::membersIn(definitionOf(object));
}

QHash<QString, qint64> DebuggerScope::enumeratorsOf(const Expression& value) {
    return prose::enumeratorsIn(definitionOf(value));
}

const QString& DebuggerScope::symbol() {
    return function_ ? *function_ : function_.emplace(prose::symbolAt(gdb_, "$pc").gpuSymbol());
}

const SourceConstants& DebuggerScope::constants() {
    if (constants_)
        return *constants_;
    // Only the symbol has the arguments of a method's class. In inlined code it is another function's.
    const QString whole = withoutParameters(demangledWhole(symbol()));
    const bool isOwnSymbol = whole.endsWith("::" + place_.function);
    return constants_.emplace(place_.file, place_.line, isOwnSymbol ? whole : place_.function);
}

std::optional<Expression> DebuggerScope::constantNamed(const QString& name) {
    if (!constants().valueOf(name, false) || membersOf({Expression::Kind::Unary, "*", {{{}, "this"}}}).contains(name))
        return std::nullopt;
    const bool hasOwnValue = isLocal(name) && !gdb_.tryRun(evaluation(name))["value"].text.startsWith('<');
    return hasOwnValue ? std::nullopt : constants().valueOf(name, isLocal(name));
}

// With -rdc, a shared variable of an inner scope is known only by its symbol.
QString DebuggerScope::inFunction(const QString& name) {
    if (!hasPython_ || isLocal(name) || !definitionOf({Expression::Kind::Name, name}).isEmpty())
        return {};
    const QString mangled = mangledLocalName(symbol(), name);
    return gdb_.callHelper("count_variables", {mangled}) == "1" ? mangled : QString();
}

QString DebuggerScope::inNamespace(const QString& name) {
    if (QString mangled = inFunction(name); !mangled.isEmpty())
        return mangled;
    const QStringList candidates = namesSeenFrom(symbol(), name);
    if (candidates.size() < 2 || isLocal(name) ||
        membersOf({Expression::Kind::Unary, "*", {{{}, "this"}}}).contains(name))
        return name;
    QJsonArray symbols;
    for (const QString& candidate : candidates.first(candidates.size() - 1)) {
        // Only the type of a GPU variable names an address space.
        if (prose::typeOf(gdb_, candidate).valueOr({}).contains('@'))
            return candidate;
        symbols << mangledVariableName(candidate);
    }
    const QString found = hasPython_ ? QString::fromUtf8(gdb_.callHelper("gpu_variable", {QJsonValue(symbols)})) : "";
    return found.isEmpty() ? name : found;
}

} // namespace warplight
