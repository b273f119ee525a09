#pragma once

#include <QStringList>

namespace warplight {

// Whether they are equal, or one is the other's last part.
inline bool isSameSource(const QString& one, const QString& other) {
    return one == other || one.endsWith('/' + other) || other.endsWith('/' + one);
}

inline bool isCppSource(const QString& path) {
    static const QStringList suffixes{"cu", "cuh", "c", "cc", "cpp", "cxx", "h", "hh", "hpp", "inl"};
    return path.contains('.') && suffixes.contains(path.section('.', -1));
}

inline bool isCudaSource(const QString& path) {
    return path.endsWith(".cu") || path.endsWith(".cuh");
}

} // namespace warplight
