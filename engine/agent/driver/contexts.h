#pragma once

#include "engine/agent/driver/driver.h"
#include "engine/agent/process/mailbox.h"

#include <chrono>

// Whether the GPUs have work in flight, found out without ever blocking in the driver: a kernel may be waiting for the
// very thread that asks.
namespace warplight::agent {

using Clock = std::chrono::steady_clock;

// Repeats the query until it gives another result than CUDA_ERROR_NOT_READY, or the limit has passed. Time at a stop in
// the debugger does not count, and the wait begins anew after each.
CUresult poll(const std::function<CUresult()>& query, const std::function<Clock::duration()>& limit);
// The same for a condition.
bool comesTrue(const std::function<bool()>& condition, const std::function<Clock::duration()>& limit);

CUcontext currentContext();
// 0 if there is none. Unlike a handle, it is never used again. A green context shares its memory and modules with its
// device's primary context, and counts as that.
uint64_t currentContextId();
uint64_t contextIdOf(CUstream stream);
// Whether the context that had this id is still there.
bool isAlive(CUcontext context, uint64_t id);
void noteGreenContext(CUgreenCtx green, CUdevice device);
CUdevice currentDevice();
// Of that device.
int deviceAttribute(CUdevice_attribute attribute);
// 90 for sm_90.
int currentArchitecture();
bool driverHasMemoryAt(uint64_t address);
// Whether it is pinned or managed.
bool hostMayWrite(uint64_t address);
// Comes when the work that is now in the stream has ended. Null if the driver refuses.
CUevent eventAfter(CUstream stream);

// The program uses it.
void noteCurrentContext();
void forgetContext(CUcontext context);
bool awaitCurrentContext(Clock::duration limit);
bool awaitOtherContexts(Clock::duration limit);

void noteCaptureBegun();
void noteCaptureEnded();
// Of any stream. Freeing memory or waiting for the context would spoil the capture.
bool isCapturing();

// Whether work in this stream goes into a graph, and does not run.
bool isCaptured(CUstream stream);
// The same, from outside the agent's work. It asks the driver nothing while no capture is open.
inline bool goesIntoGraph(CUstream stream) {
    return isCapturing() && asAgent([stream] { return isCaptured(stream); });
}

// While one lives, this thread may wait and allocate without spoiling another thread's capture.
class RelaxedCapture : NotCopyable {
public:
    RelaxedCapture() { DRIVER(cuThreadExchangeStreamCaptureMode)(&mode_); }
    ~RelaxedCapture() { DRIVER(cuThreadExchangeStreamCaptureMode)(&mode_); }

private:
    CUstreamCaptureMode mode_ = CU_STREAM_CAPTURE_MODE_RELAXED;
};

// 12050 for CUDA 12.5.
uint32_t driverVersion();

// The GPU memory that the agent takes for itself. To the driver it is like the program's, but no kernel of the program
// has any business there.
// 0 if the GPU has no room.
CUdeviceptr allocateOwnMemory(uint64_t size);
void freeOwnMemory(CUdeviceptr address);
bool isOwnMemory(uint64_t address);
// After a context has ended.
void forgetDeadOwnMemory();

// The kernels of engine/protocol/inspection.h, in the current context. Null if the driver does not load them.
struct OwnKernels {
    CUfunction inspect = nullptr;
    CUfunction mark = nullptr;
};
OwnKernels ownKernels();

// The thread takes no signals, since those are for the program's own.
void startAgentThread(const std::function<void()>& work);

// While one lives, a thread of the agent's repeats the work in the caller's context. There is one such thread for the
// whole run, since a debugger halts the program for each new one. Only one task may live at a time.
class SideTask : NotCopyable {
public:
    explicit SideTask(std::function<void()> work);
    ~SideTask();
};

} // namespace warplight::agent
