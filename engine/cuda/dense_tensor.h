#pragma once

#include "engine/api/requests.h"

namespace warplight {

// Where the elements of a tensor or an array lie.
struct DenseTensor {
    QString dtype;
    QString elementType; // In C.
    QString device;
    quint64 address = 0;
    QList<qint64> shape;
    QList<qint64> strides; // In elements.

    // From an answer of resources/helper/tensors.py.
    static std::optional<DenseTensor> from(const QByteArray& json);

    // The offsets of its lowest and highest elements, and how many it has that no expanded dimension repeats. As
    // doubles, which no damaged shape overflows.
    struct Reach {
        double lowest = 0;
        double highest = 0;
        double count = 1;
    };

    Reach reach() const;
    // With its dimensions in the order in which they lie in memory.
    DenseTensor inMemoryOrder() const;
    bool isOnGpu() const { return device.startsWith("cuda"); }
    bool isContiguous() const;
    QString toString() const;
    // All but the address space. Throws a Failure if its elements cannot be shown.
    BufferInfo asBuffer(bool needsShape) const;
};

// "[3, 64]"
QString listText(const QList<qint64>& numbers);

} // namespace warplight
