#pragma once

#include "engine/ptx/ir/module.h"

#include <QBitArray>
#include <QHash>

namespace warplight::ptx {

// The ways through one function, by its basic blocks.
class Flow {
public:
    explicit Flow(const Function& function);

    // Whether every way to the position writes the register first.
    bool isAlwaysWritten(const QByteArray& name, Position position);
    // The last instructions of the blocks from which one can come to the position's.
    QList<Position> branchesInto(Position position) const;

private:
    struct Block {
        Position first = 0;
        Position last = 0;
        QList<qsizetype> next;
        QList<qsizetype> previous;
        QHash<QByteArray, Position> firstWrites;
    };

    qsizetype blockAt(Position position) const;
    QBitArray blocksEnteredWithout(const QByteArray& name) const;

    QList<Block> blocks_;
    bool isKnown_ = true; // It has no jump through a table.
    QHash<QByteArray, QBitArray> enteredWithout_;
};

} // namespace warplight::ptx
