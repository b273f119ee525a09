#pragma once

#include "engine/ptx/ir/origins.h"

#include <QHash>

namespace warplight::ptx {

// A sum of products of whole numbers. The factors are the kernel's arguments, the addresses of variables, and these.
struct Polynomial {
    static constexpr const char* thread = "%tid.x";
    static constexpr const char* threadsRow = "%tid.y";
    static constexpr const char* block = "%ctaid.x";
    static constexpr const char* blockSize = "%ntid.x";
    static constexpr const char* gridSize = "%nctaid.x";

    QMap<QByteArrayList, qint64> terms; // The factors of each are sorted. No coefficient is 0.

    static Polynomial of(qint64 coefficient, QByteArrayList factors = {});
    // Removes the term, and returns its coefficient.
    qint64 take(QByteArrayList factors);

    bool operator==(const Polynomial&) const = default;
};

Polynomial operator+(Polynomial one, const Polynomial& other);
Polynomial operator*(const Polynomial& one, const Polynomial& other);

// What a register always holds: the base, plus any multiple of each stride. A stride is a multiple of the grid's size,
// as in a loop with which the grid steps through an array.
struct IndexFormula {
    Polynomial base;
    QList<Polynomial> strides;

    bool operator==(const IndexFormula&) const = default;
};

// For those of a kernel's registers that have one. They hold as long as nothing overflows 32 bits.
QHash<QByteArray, IndexFormula> indexFormulasOf(const Function& kernel, const Origins& origins);

} // namespace warplight::ptx
