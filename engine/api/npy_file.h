#pragma once

#include "engine/api/buffer.h"

namespace warplight {

// An array that NumPy has saved. Reading waits for the disk.
struct NpyFile {
    static constexpr qint64 largestInFortranOrder = qint64(1) << 30;

    QString path;
    Element element = Element::Float;
    QList<qint64> shape;   // A complex number counts as a last dimension of two.
    QList<qint64> strides; // In elements.
    bool isInFortranOrder = false;
    bool isBigEndian = false;
    qint64 dataOffset = 0;

    // Reads the header, and checks that the elements are all there.
    static Result<NpyFile> open(const QString& path);

    qint64 count() const;
    QString shapeText() const;
    // `length` elements from the `first` on, with the last index counting fastest, whatever order the file has.
    Result<QByteArray> read(qint64 first, qint64 length) const;
};

} // namespace warplight
