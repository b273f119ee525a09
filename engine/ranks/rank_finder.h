#pragma once

#include "engine/api/process_state.h"

#include <QHash>

namespace warplight {

using Environment = QHash<QByteArray, QByteArray>;

// This user's processes on standby that were started with these variables. Left out are the scripts and launchers
// around a rank, and the helpers that a rank has started.
QList<ProcessState> findRanks(const Environment& marks);
// As the process was started.
Environment environmentOf(qint64 pid);

} // namespace warplight
