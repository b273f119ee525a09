#pragma once

#include "engine/api/machine_requests.h"

namespace warplight {

Checkup runCheckup(const CheckupRequest& request);
// The driver, a GPU and the driver's debugging library, in the order that they depend on each other.
QList<Check> checkGpu();
Check checkTracing();
Check missingCudaGdb(const QString& debugger);

} // namespace warplight
