#pragma once

#include <QHash>

namespace warplight {

struct GpuClient {
    QList<int> gpus;
    qint64 memory = 0; // 0 if the driver does not say.
    bool usesMps = false;
    bool onDisplayGpu = false;
};

// By process number, from NVML; empty without it. In a container the numbers may be those of the host.
QHash<qint64, GpuClient> listGpuClients();

} // namespace warplight
