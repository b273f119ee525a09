#pragma once

#include <QRegularExpression>

namespace warplight {

// "void ns::f<a::b>" gives "f".
inline QString bareName(const QString& function) {
    return function.section('<', 0, 0).section("::", -1).section(' ', -1);
}

// The debugger leaves out namespaces and template arguments in some places, and not in others.
inline bool isSameFunction(const QString& one, const QString& other) {
    return bareName(one) == bareName(other);
}

// A library's function can have a name of a thousand characters. Such a one keeps only its last parts, as in
// "static_kernel<…>" or "map<…>::at".
inline QString shortName(const QString& function) {
    constexpr qsizetype longest = 48;
    static const QRegularExpression member(R"(>\s?(::(operator\W+|~?\w+))$)");
    if (function.size() <= longest)
        return function;
    return bareName(function) + (function.contains('<') ? "<…>" : "") + member.match(function).captured(1);
}

} // namespace warplight
