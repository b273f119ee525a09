#pragma once

#include <QString>

namespace warplight {

// "void ns::f<a::b>" gives "f".
inline QString bareName(const QString& function) {
    return function.section('<', 0, 0).section("::", -1).section(' ', -1);
}

// The debugger leaves out namespaces and template arguments in some places, and not in others.
inline bool isSameFunction(const QString& one, const QString& other) {
    return bareName(one) == bareName(other);
}

// A library's kernel can have a name of a thousand characters. Such a one keeps only its last part: "static_kernel<…>".
inline QString shortName(const QString& function) {
    constexpr qsizetype longest = 48;
    return function.size() <= longest ? function : bareName(function) + (function.contains('<') ? "<…>" : "");
}

} // namespace warplight
