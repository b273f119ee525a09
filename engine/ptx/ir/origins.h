#pragma once

#include "engine/ptx/ir/module.h"

#include <QHash>

namespace warplight::ptx {

// A variable of the module or in shared memory, or a function's frame in local memory.
struct Extent {
    QByteArray symbol;
    Space space = Space::Local;
    qint64 size = 0; // 0 for dynamic shared memory.

    bool isShared() const { return space == Space::Shared; }
    bool isOfModule() const { return space == Space::Global || space == Space::Constant; }
    // As an operand.
    QByteArray length() const { return size > 0 ? QByteArray::number(size) : "%dynamic_smem_size"; }
};

// Which registers of a function always hold an address that was computed from one such variable's.
class Origins {
public:
    Origins(const Module& module, const Function& function);

    // Null if it is not sure.
    const Extent* of(const QByteArray& registerOrSymbol) const;
    bool isVariable(const QByteArray& name) const { return extents_.contains(name); }

private:
    void declare(const QByteArray& declaration);
    // Returns whether that has changed anything.
    bool follow(const Statement& instruction);
    // Nothing while an input has not been seen.
    std::optional<QByteArray> originOfResult(const Statement& instruction) const;
    std::optional<QByteArray> originOfOperand(const QByteArray& operand) const;

    QHash<QByteArray, Extent> extents_;
    QSet<QByteArray> assigned_;
    QHash<QByteArray, QByteArray> origins_; // A symbol, or one of the two marks in origins.cpp.
};

} // namespace warplight::ptx
