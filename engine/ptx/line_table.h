#pragma once

#include <QByteArray>
#include <QMap>

namespace warplight {

// The lowest address of each line in a DWARF 2 line program.
QMap<int, quint64> addressesByLine(const QByteArray& section);

} // namespace warplight
