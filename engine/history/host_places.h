#pragma once

#include "engine/api/stop.h"
#include "engine/gdb/run_context.h"

namespace warplight {

// Where these addresses of a living process are in the source, without a debugger. A place is empty where it is not
// known.
QList<Place> hostPlacesOf(RunContext& context, qint64 pid, const QList<quint64>& addresses);

} // namespace warplight
