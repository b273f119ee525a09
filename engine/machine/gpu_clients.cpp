#include "engine/machine/gpu_clients.h"

#include <QFileInfo>
#include <QLibrary>
#include <QMap>

namespace warplight {
namespace {

struct NvmlProcess {
    unsigned pid;
    unsigned long long memory;
    unsigned gpuInstance;
    unsigned computeInstance;
};

template <typename... Arguments>
bool callNvml(const char* name, Arguments... arguments) {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(QLibrary::resolve("nvidia-ml", 1, name));
    return function && function(arguments...) == 0;
}

QList<NvmlProcess> processesOn(void* gpu, const char* query) {
    unsigned count = 1024;
    QList<NvmlProcess> processes(count);
    return callNvml(query, gpu, &count, processes.data()) ? processes.mid(0, count) : QList<NvmlProcess>();
}

// By their numbers.
QMap<int, void*> listGpus() {
    static std::atomic<bool> isReady;
    if (!isReady)
        isReady = callNvml("nvmlInit_v2");
    unsigned count = 0;
    if (isReady)
        callNvml("nvmlDeviceGetCount_v2", &count);
    QMap<int, void*> gpus;
    for (unsigned index = 0; index < count; ++index) {
        void* gpu = nullptr;
        const bool isKnown = callNvml("nvmlDeviceGetHandleByIndex_v2", index, &gpu);
        if (isKnown)
            gpus[int(index)] = gpu;
    }
    return gpus;
}

bool drivesDisplay(void* gpu) {
    int isActive = 0;
    callNvml("nvmlDeviceGetDisplayActive", gpu, &isActive);
    return isActive != 0;
}

} // namespace

bool driverMayRefuseAttaching() {
    const QString mpsFolder = qEnvironmentVariable("CUDA_MPS_PIPE_DIRECTORY", "/tmp/nvidia-mps");
    const bool isWsl = QFileInfo::exists("/dev/dxg");
    return isWsl || QFileInfo::exists(mpsFolder + "/control") || std::ranges::any_of(listGpus(), drivesDisplay);
}

QHash<qint64, GpuClient> listGpuClients() {
    const QMap<int, void*> gpus = listGpus();
    QHash<qint64, GpuClient> clients;
    for (const auto& [index, gpu] : gpus.asKeyValueRange()) {
        const bool isDisplays = drivesDisplay(gpu);
        for (const bool mps : {false, true}) {
            for (const NvmlProcess& process : processesOn(gpu, mps ? "nvmlDeviceGetMPSComputeRunningProcesses_v3"
                                                                   : "nvmlDeviceGetComputeRunningProcesses_v3")) {
                GpuClient& client = clients[process.pid];
                if (!client.gpus.contains(index)) {
                    client.gpus << index;
                    client.memory += std::max<qint64>(0, qint64(process.memory));
                }
                client.usesMps |= mps;
                client.onDisplayGpu |= isDisplays;
            }
        }
    }
    return clients;
}

} // namespace warplight
