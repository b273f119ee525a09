#pragma once

#include "engine/api/requests.h"

#include <QHash>

#include <QFontMetrics>

namespace warplight {

// By line, the text for its end. Each local is shown once, on the last line above `here` that names it, or else on
// that line itself. All values are those of the present moment.
QHash<int, QString> inlineValues(const QStringList& lines, const Place& here, QList<Variable> locals);

// Leaves out whole values from the end, since a number that is cut off would read as another.
QString fittedValues(const QString& values, const QFontMetrics& metrics, int width);

} // namespace warplight
