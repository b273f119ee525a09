#pragma once

#include <cuda.h>

// Brings an absent debugger for each call of the driver or the runtime at whose failure it would have stopped.
namespace warplight::agent {

// Returns whether the driver can tell of its failures. It can from CUDA 12.9 on.
bool listenToDriverLog();
bool isInRuntimeCall();
// What to give the caller of cuGetExportTable() in place of the driver's table.
const void* watchedExportTable(const void* table, const CUuuid& id);

} // namespace warplight::agent
