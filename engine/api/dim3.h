#pragma once

#include <QString>
#include <optional>

namespace warplight {

constexpr int warpSize = 32;

// A position in a grid or block, or its extent.
struct Dim3 {
    quint32 x = 0;
    quint32 y = 0;
    quint32 z = 0;

    quint64 volume() const { return quint64(x) * y * z; }
    bool within(Dim3 extent) const { return x < extent.x && y < extent.y && z < extent.z; }
    quint64 flatIn(Dim3 extent) const { return x + extent.x * (y + quint64(extent.y) * z); }
    static Dim3 fromFlat(quint64 flat, Dim3 extent);

    // "(1,2,0)"
    QString toString() const;
    // "4×2": an extent, without its trailing ones.
    QString toExtentString() const;
    // One to three numbers, with or without parentheses. Missing ones are zero.
    static std::optional<Dim3> parse(QStringView text);

    bool operator==(const Dim3&) const = default;
};

} // namespace warplight
