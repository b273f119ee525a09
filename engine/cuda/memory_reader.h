#pragma once

#include "engine/cuda/device_pointers.h"

namespace warplight {

// Raw bytes in any address space, and what an expression says about the buffer behind it.
class MemoryReader {
public:
    MemoryReader(Debuggee& debuggee, DevicePointers& pointers) : debuggee_(debuggee), pointers_(pointers) {}

    BufferInfo describe(const BufferRequest& request);
    Memory read(const ReadMemoryRequest& request);
    void write(const WriteMemoryRequest& request);

    Result<QByteArray> readExactly(MemoryAddress start, qint64 size);
    qint64 wholeNumber(const QString& expression);

private:
    BufferInfo describeArray(QString buffer, const QString& written);

    Debuggee& debuggee_;
    DevicePointers& pointers_;
};

} // namespace warplight
