#pragma once

#include "engine/api/stop.h"
#include "engine/api/text.h"

namespace warplight {

inline Stop exitWithStatus(int status) {
    return {StopReason::Exited, false, {}, Tr::tr("Exited with status %1").arg(status), status};
}

// With the status that a shell would give.
inline Stop exitBySignal(int number, const QString& name, const QString& meaning) {
    return {StopReason::Exited, false, {}, Tr::tr("Ended by %1 (%2)").arg(name, meaning), 128 + number};
}

} // namespace warplight
