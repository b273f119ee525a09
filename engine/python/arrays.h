#pragma once

#include "engine/cuda/memory_reader.h"
#include "engine/python/objects.h"

namespace warplight::python {

// The dicts in which torch.nn.Module's __getattr__ looks.
inline constexpr std::array tablesOfModule{"_parameters", "_buffers", "_modules"};

// Throws a Failure for complex numbers and the like.
Element plainElementOf(const DenseTensor& tensor);

// PyTorch's tensors, and NumPy's and CuPy's arrays, among Python's objects.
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
    QString rangeOf(const DenseTensor& tensor, qint64 mostBytes = ReadMemoryRequest::maxSize);

private:
    // Where NumPy's and CuPy's arrays have what they share. The sizes and the strides, in bytes, are lists in memory.
    struct ArrayParts {
        Object dtype = 0;
        QString device;
        quint64 address = 0;
        quint64 dimensions = 0;
        quint64 sizes = 0;
        quint64 strides = 0;
    };

    std::optional<DenseTensor> readNumpy(Object array) const;
    std::optional<DenseTensor> readCupy(Object array) const;
    std::optional<DenseTensor> assemble(const ArrayParts& parts) const;
    QByteArray bytesAt(const DenseTensor& tensor, qint64 offset, qint64 size);

    Debuggee& debuggee_;
    const Objects& objects_;
    MemoryReader& memory_;
    QHash<Object, std::optional<DenseTensor>> tensors_;
};

} // namespace warplight::python
