#pragma once

#include <QString>

namespace warplight {

// The name at this column of a line of source, with what leads up to it and the subscripts after it.
QString valueAtColumn(const QString& line, qsizetype column);

} // namespace warplight
