#pragma once

#include "engine/api/writers.h"
#include "engine/cuda/memory_reader.h"
#include "engine/gdb/navigator.h"

namespace warplight {

// Finds where in GPU memory a value is.
class CellReader : public GpuLocator {
public:
    CellReader(Debuggee& debuggee, Navigator& navigator, DevicePointers& pointers, MemoryReader& memory)
        : debuggee_(debuggee), navigator_(navigator), pointers_(pointers), memory_(memory) {}

    // Throws a Failure unless it is a number in global or shared memory, or an array of numbers there.
    GpuCell locate(const LocateRequest& request);
    // From before the held launch.
    std::optional<quint64> savedValueOf(const GpuCell& cell);
    std::optional<GpuCell> locateOnGpu(const QString& expression) override;

private:
    MemoryAddress describe(GpuCell& cell);
    MemoryAddress resolved(MemoryAddress start);

    Debuggee& debuggee_;
    Navigator& navigator_;
    DevicePointers& pointers_;
    MemoryReader& memory_;
};

} // namespace warplight
