#pragma once

#include "engine/api/machine_requests.h"

#include <QVersionNumber>

namespace warplight {

// Before it, cuda-gdb lists a warp's address as an offset into its function.
inline const QVersionNumber oldestCudaGdb(12, 3);

Checkup runCheckup(const CheckupRequest& request);
// The driver, a GPU and the driver's debugging library, in the order that they depend on each other.
QList<Check> checkGpu();
// Whether the driver is there without its part for debuggers, as in many containers.
bool lacksDebuggingLibrary();
Check checkTracing();
Check checkCudaGdbRelease(const QVersionNumber& release, const QString& path);
// From the first line of /proc/driver/nvidia/version.
Check checkDriverRelease(const QString& description);
Check missingCudaGdb(const QString& debugger);

} // namespace warplight
