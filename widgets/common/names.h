#pragma once

#include <QString>

namespace warplight {

// A library's kernel can have a name of a thousand characters. Such a one keeps only its last part: "static_kernel<…>".
inline QString shortName(const QString& function) {
    constexpr qsizetype longest = 48;
    return function.size() <= longest
               ? function
               : function.section('<', 0, 0).section("::", -1) + (function.contains('<') ? "<…>" : "");
}

} // namespace warplight
