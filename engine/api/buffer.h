#pragma once

#include "engine/api/result.h"

#include <QList>
#include <cmath>
#include <limits>

namespace warplight {

enum class Element { I8, U8, I16, U16, I32, U32, I64, U64, Half, BFloat16, Fp8E4M3, Fp8E5M2, Float, Double };

QStringList elementNames();
int sizeOf(Element element);
// The element of a C type, and how many of them it holds: "float3" gives Float and 3.
std::optional<std::pair<Element, int>> elementOfType(const QString& type);
double decode(Element element, const char* bytes);
// Exact for integers; the shortest text that reads back for the rest.
QString format(Element element, const char* bytes);
// The same for a value that has been decoded.
QString formatDecoded(Element element, double value);
Result<QByteArray> encode(Element element, const QString& text);

// Of the finite values.
struct Statistics {
    double minimum = std::numeric_limits<double>::infinity();
    double maximum = -std::numeric_limits<double>::infinity();
    double sum = 0;
    qint64 finite = 0;
    qint64 nans = 0;
    qint64 firstNan = -1;

    void add(double value, qint64 index) {
        if (std::isfinite(value)) {
            minimum = std::min(minimum, value);
            maximum = std::max(maximum, value);
            sum += value;
            ++finite;
        } else if (std::isnan(value) && nans++ == 0) {
            firstNan = index;
        }
    }
    // Those of values that come after these.
    void add(const Statistics& later) {
        minimum = std::min(minimum, later.minimum);
        maximum = std::max(maximum, later.maximum);
        sum += later.sum;
        finite += later.finite;
        if (nans == 0)
            firstNan = later.firstNan;
        nans += later.nans;
    }
    // Where a finite value lies between the extremes, from 0 to 1.
    double fraction(double value) const {
        return maximum > minimum ? (value / 2 - minimum / 2) / (maximum / 2 - minimum / 2) : 0.5;
    }
};

// Bytes seen as rows and columns. Strides count elements.
struct Matrix {
    QByteArray bytes;
    Element element = Element::Float;
    qint64 rows = 0;
    qint64 columns = 0;
    qint64 rowStride = 0;
    qint64 columnStride = 1;

    qint64 offsetOf(qint64 row, qint64 column) const {
        return (row * rowStride + column * columnStride) * sizeOf(element);
    }
    // Null past the end of the bytes, where a last row may be short.
    const char* at(qint64 row, qint64 column) const;
    Statistics statistics() const;
    QByteArray toNpy() const;
    QByteArray toCsv() const;
};

// The element must be one that NumPy has.
QByteArray npyHeader(Element element, const QList<qint64>& shape);

// Quoted as needed, and kept from being taken as a formula by a spreadsheet.
QString csvField(QString text);

} // namespace warplight
