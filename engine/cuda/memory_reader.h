#pragma once

#include "engine/cuda/dense_tensor.h"
#include "engine/cuda/device_pointers.h"
#include "engine/gdb/debuggee.h"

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
    // Throws a Failure if that is the GPU's, and cannot be read.
    AddressSpace spaceOf(const DenseTensor& tensor);

private:
    BufferInfo describeTensor(const QString& expression, bool needsShape);
    BufferInfo describeArray(QString buffer, const QString& written);

    Debuggee& debuggee_;
    DevicePointers& pointers_;
};

// Whether this names PyTorch's tensor class or a reference to it, or begins its definition.
bool isTensorType(const QString& type);

} // namespace warplight
