#pragma once

#include "engine/api/buffer.h"

#include <QBitArray>

namespace warplight {

// A value agrees with its reference if they are no further apart than absolute + relative × |reference|.
struct Tolerance {
    double relative = 0;
    double absolute = 0;

    // What rounding in the coarser of the two types can explain.
    static double usualFor(Element one, Element other);
};

// Values against a reference, element by element. Two NaNs agree.
struct Comparison {
    Matrix reference;
    Matrix distances; // Floats: 0 where they agree, and NaN where only one is a NaN.
    Statistics ofDistances;
    QBitArray disagreeing; // Row by row.
    qint64 count = 0;
    qint64 tolerated = 0; // Not equal, but within the tolerance.
    qint64 referenceNans = 0;
    // Among the finite values. The second leaves out those whose reference is 0.
    double largestDistance = 0;
    double largestRelative = 0;
    qint64 worst = -1; // The first that is not finite on one side only, or else the furthest that disagrees.

    // The two have the same rows and columns.
    static Comparison of(const Matrix& values, const Matrix& reference, Tolerance tolerance);
};

} // namespace warplight
