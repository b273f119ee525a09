#pragma once

#include "engine/ptx/ir/registers.h"

namespace warplight::ptx {

// Statements of a function that are to become one of their own, as outline_pass.cpp tells.
struct Piece {
    qsizetype first = 0;
    qsizetype end = 0;
};

// The code that hands registers to a piece and back. Both sides have the address of the slots in %wl_slots.
struct PieceFrame {
    QByteArray entry; // With the piece's declarations.
    QByteArray exit;
    QByteArray beforeCall;
    QByteArray afterCall;
};

struct PieceFrames {
    QList<PieceFrame> frames;
    qsizetype slotsSize = 0; // In bytes.
};

// The pieces are in their order.
PieceFrames framesOf(const QList<Piece>& pieces, const Function& function, const Registers& registers);

} // namespace warplight::ptx
