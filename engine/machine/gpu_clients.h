#pragma once

#include <QHash>
#include <QString>

namespace warplight {

struct GpuClient {
    QList<int> gpus;
    qint64 memory = 0; // 0 if the driver does not say.
    bool usesMps = false;
    bool onDisplayGpu = false;
};

// By process number, from NVML; empty without it. In a container the numbers may be those of the host.
QHash<qint64, GpuClient> listGpuClients();
// It does under MPS, under WSL, and for a GPU that drives a display.
bool driverMayRefuseAttaching();

// nvcc writes each byte of a path that is not ASCII as an octal escape, and ptxas keeps the escape as it is. So GPU
// code knows "Söurces" as "S\303\266urces", and so does the debugger. In a file's own name, ptxas takes the
// last backslash for the end of a folder, so "ö.cu" becomes "\303/266.cu".
QString escapedGpuPath(const QString& path);
QString unescapedGpuPath(const QString& path);

} // namespace warplight
