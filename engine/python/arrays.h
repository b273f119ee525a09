#pragma once

#include "engine/cuda/memory_reader.h"
#include "engine/python/objects.h"

namespace warplight::python {

// PyTorch's tensors and NumPy's arrays among Python's objects.
class Arrays {
public:
    Arrays(Debuggee& debuggee, const Objects& objects, MemoryReader& memory)
        : debuggee_(debuggee), objects_(objects), memory_(memory) {}

    // Nothing for any other object, and for a sparse or quantized tensor.
    std::optional<DenseTensor> read(Object object);
    // Of those, and of NumPy's scalars.
    std::optional<QString> textOf(Object object);
    // These throw a Failure.
    QString elementAt(const DenseTensor& tensor, const QList<qint64>& indices);
    QString rangeOf(const DenseTensor& tensor);

private:
    std::optional<DenseTensor> readNumpy(Object array) const;
    QByteArray bytesAt(const DenseTensor& tensor, qint64 offset, qint64 size);

    Debuggee& debuggee_;
    const Objects& objects_;
    MemoryReader& memory_;
    QHash<Object, std::optional<DenseTensor>> tensors_;
};

} // namespace warplight::python
