#pragma once

#include "engine/agent/mailbox.h"

#include <chrono>

// Whether the GPUs have work in flight, found out without ever blocking in the driver: a kernel may be waiting for the
// very thread that asks.
namespace warplight::agent {

using Clock = std::chrono::steady_clock;

// Repeats the query until it gives another result than CUDA_ERROR_NOT_READY, or the limit has passed. Time at a stop in
// the debugger does not count, and the wait begins anew after each.
CUresult poll(const std::function<CUresult()>& query, const std::function<Clock::duration()>& limit);

// The program uses it.
void noteCurrentContext();
void forgetContext(CUcontext context);
bool awaitCurrentContext(Clock::duration limit);
bool awaitOtherContexts(Clock::duration limit);

void noteCaptureBegun();
void noteCaptureEnded();
// Of any stream. Freeing memory or waiting for the context would spoil the capture.
bool isCapturing();

// 12050 for CUDA 12.5.
uint32_t driverVersion();

} // namespace warplight::agent
