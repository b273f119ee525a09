// Stands in for NVML: two GPUs, of which the second drives a display, with the clients that the environment names.
#include <cstdint>
#include <cstdlib>

struct Process {
    unsigned pid;
    unsigned long long memory;
    unsigned gpuInstance;
    unsigned computeInstance;
};

static int report(const char* variable, unsigned* count, Process* processes) {
    *count = getenv(variable) != nullptr;
    processes[0] = {*count ? unsigned(atoi(getenv(variable))) : 0, 3 << 20, 0, 0};
    return 0;
}

extern "C" {
int nvmlInit_v2() {
    return 0;
}
int nvmlDeviceGetCount_v2(unsigned* count) {
    return *count = 2, 0;
}
int nvmlDeviceGetHandleByIndex_v2(unsigned index, uintptr_t* gpu) {
    return *gpu = index, 0;
}
int nvmlDeviceGetDisplayActive(uintptr_t gpu, int* active) {
    return *active = int(gpu), 0;
}
int nvmlDeviceGetComputeRunningProcesses_v3(uintptr_t gpu, unsigned* count, Process* processes) {
    return report(gpu ? "DISPLAY_CLIENT" : "PLAIN_CLIENT", count, processes);
}
int nvmlDeviceGetMPSComputeRunningProcesses_v3(uintptr_t gpu, unsigned* count, Process* processes) {
    return report(gpu ? "NO_CLIENT" : "MPS_CLIENT", count, processes);
}
}
