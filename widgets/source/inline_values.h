#pragma once

#include "engine/api/requests.h"

#include <QHash>

namespace warplight {

// By line, the text for its end. Each local is shown once, on the last line above `here` that names it, or else on
// that line itself. All values are those of the present moment.
QHash<int, QString> inlineValues(const QStringList& lines, const Place& here, QList<Variable> locals);

} // namespace warplight
