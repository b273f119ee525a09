#pragma once

#include "engine/ptx/debug_info/dwarf.h"

#include <QMap>

namespace warplight::ptx {

struct LineRow {
    quint64 address = 0;
    int file = 0;
    int line = 0;
    quint64 caller = 0; // For inlined code: the row of its call in the same sequence, counted from 1.
};

// The rows of one function, in the order of their addresses.
struct LineSequence {
    QByteArray function; // Empty once the driver has put the addresses in.
    QList<LineRow> rows;
    quint64 end = 0; // The address behind its last instruction.

    // The row with this number, counted from 1, after those of the calls that it was inlined through.
    QList<LineRow> withCallers(qsizetype number) const;
};

// What one compilation unit has in a DWARF 2 line section.
struct LineTable {
    qsizetype offset = 0;
    QMap<int, QByteArray> files;
    QList<LineSequence> sequences;
};

// Throws a Failure if the section is damaged.
QList<LineTable> readLineTables(const Data& section);

} // namespace warplight::ptx
