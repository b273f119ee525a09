#include "engine/machine/gpu_clients.h"

#include <QLibrary>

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

} // namespace

QHash<qint64, GpuClient> listGpuClients() {
    static std::atomic<bool> ready;
    unsigned count = 0;
    if (!(ready = ready || callNvml("nvmlInit_v2")) || !callNvml("nvmlDeviceGetCount_v2", &count))
        return {};
    QHash<qint64, GpuClient> clients;
    for (unsigned index = 0; index < count; ++index) {
        void* gpu = nullptr;
        int displayActive = 0;
        if (!callNvml("nvmlDeviceGetHandleByIndex_v2", index, &gpu))
            continue;
        callNvml("nvmlDeviceGetDisplayActive", gpu, &displayActive);
        for (const bool mps : {false, true}) {
            for (const NvmlProcess& process : processesOn(gpu, mps ? "nvmlDeviceGetMPSComputeRunningProcesses_v3"
                                                                   : "nvmlDeviceGetComputeRunningProcesses_v3")) {
                GpuClient& client = clients[process.pid];
                if (!client.gpus.contains(int(index))) {
                    client.gpus << int(index);
                    client.memory += std::max<qint64>(0, qint64(process.memory));
                }
                client.usesMps |= mps;
                client.onDisplayGpu |= displayActive != 0;
            }
        }
    }
    return clients;
}

} // namespace warplight
