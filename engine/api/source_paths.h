#pragma once

#include <QString>

namespace warplight {

// Whether they are equal, or one is the other's last part.
inline bool isSameSource(const QString& one, const QString& other) {
    return one == other || one.endsWith('/' + other) || other.endsWith('/' + one);
}

inline bool isCudaSource(const QString& path) {
    return path.endsWith(".cu") || path.endsWith(".cuh");
}

} // namespace warplight
