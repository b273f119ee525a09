#pragma once

#include "engine/ptx/ir/module.h"

namespace warplight::ptx {

// A matrix that a wgmma reads from shared memory.
struct SharedMatrix {
    QByteArray descriptor;
    int rows = 0; // M or N.
    QByteArray isTransposed;

    // As the routines of engine/checks/wgmma.cuh take it.
    QByteArrayList arguments() const { return {descriptor, QByteArray::number(rows), isTransposed}; }
};

// B, and before it A unless that is in registers. Empty for any other instruction.
QList<SharedMatrix> sharedMatricesOf(const Statement& instruction);

} // namespace warplight::ptx
