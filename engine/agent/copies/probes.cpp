#include "engine/agent/copies/copies.h"

#include "engine/agent/driver/contexts.h"
#include "engine/protocol/control_block.h"

#include <sys/mman.h>
#include <unistd.h>

namespace warplight::agent {
namespace {

// One context at a time has the log, since its counters are in that context's memory.
struct LogConnection {
    GpuLog* log = nullptr;
    uint64_t context = 0;
    CUdeviceptr counters = 0;
    bool hasRows = false;
};

LogConnection connection;

GpuLog* makeLog() {
    const int file = memfd_create("warplight-log", MFD_CLOEXEC);
    const bool hasSize = ftruncate(file, sizeof(GpuLog)) == 0;
    void* memory = hasSize ? mmap(nullptr, sizeof(GpuLog), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    if (memory == MAP_FAILED) {
        close(file);
        return nullptr;
    }
    mailbox()->probes.logDescriptor = file;
    return static_cast<GpuLog*>(memory);
}

bool openToGpu(void* start, size_t size) {
    return DRIVER(cuMemHostRegister)(start, size, unsigned(CU_MEMHOSTREGISTER_DEVICEMAP)) == CUDA_SUCCESS;
}

bool moveLogTo(uint64_t context) {
    if (!connection.log)
        connection.log = makeLog();
    GpuLog* log = connection.log;
    const bool isInUse = connection.context != 0 && driverHasMemoryAt(reinterpret_cast<uint64_t>(log));
    if (!log || isInUse || !openToGpu(log, offsetof(GpuLog, rows)))
        return false;
    connection = {log, context};
    if (DRIVER(cuMemAlloc)(&connection.counters, sizeof log->counters) != CUDA_SUCCESS)
        return false;
    DRIVER(cuMemcpyHtoDAsync)(connection.counters, &log->counters, sizeof log->counters, CU_STREAM_PER_THREAD);
    return true;
}

} // namespace

bool connectToLog(const Copy& copy) {
    if ((copy.probes & (LogsWrites | LogsRows)) == 0)
        return true;
    const RelaxedCapture relaxed;
    const bool isHere = connection.context == copy.context ? true : moveLogTo(copy.context);
    if (!isHere || !connection.counters)
        return false;
    if (copy.probes & LogsRows && !connection.hasRows)
        connection.hasRows = openToGpu(&connection.log->rows, sizeof connection.log->rows);
    if (copy.probes & LogsRows && !connection.hasRows)
        return false;
    const LogControl control{reinterpret_cast<uint64_t>(connection.log), connection.counters};
    DRIVER(cuMemcpyHtoDAsync)
    (copy.control + offsetof(ControlBlock, log), &control, sizeof control, CU_STREAM_PER_THREAD);
    return DRIVER(cuStreamSynchronize)(CU_STREAM_PER_THREAD) == CUDA_SUCCESS;
}

void prepareProbes(Copy& copy, uint64_t number, uint64_t ordinal, CUstream stream) {
    if (copy.probes == 0)
        return;
    const std::lock_guard locked(mailboxMutex());
    const RelaxedCapture relaxed;
    if (copy.watches != mailbox()->probes.watches) {
        copy.watches = mailbox()->probes.watches;
        DRIVER(cuMemcpyHtoDAsync)
        (copy.control + offsetof(ControlBlock, watches), &copy.watches, sizeof copy.watches, stream);
    }
    if ((copy.probes & (LogsWrites | LogsRows)) == 0)
        return;
    // Launches in two streams may overlap, and then share the control block.
    const bool isCertain = !copy.mixesStreams || mailbox()->probes.writerQueryEnd != 0;
    const std::array numbers{uint32_t(number), uint32_t(isCertain ? ordinal : 0)};
    constexpr size_t field = offsetof(ControlBlock, log) + offsetof(LogControl, launch);
    DRIVER(cuMemcpyHtoDAsync)(copy.control + field, &numbers, sizeof numbers, stream);
}

void finishProbes(const Copy& copy, CUstream stream) {
    if (copy.probes & (LogsWrites | LogsRows))
        DRIVER(cuMemcpyDtoHAsync)(&connection.log->counters, connection.counters, sizeof(GpuLog::Counters), stream);
}

} // namespace warplight::agent
