#pragma once

#include "engine/api/machine_requests.h"

namespace warplight {

// Nothing if there is no such process.
std::optional<ProcessInfo> describeProcess(qint64 pid);
ProcessList listProcesses();
// What the system's settings have to say about an attach that was refused.
QString explainRefusedAttach();

} // namespace warplight
